#include "backend/mc/print.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <iterator>
#include <utility>

#include "backend/mc/spelling.hpp"
#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"

namespace lockstep::mc {
namespace {

using tables::CodecRow;
using tables::NumberStyle;
using tables::Piece;
using tables::PieceKind;
using tables::TargetTables;

const tables::CodecName* find_name(const TargetTables& tables, const CodecRow& codec, int64_t value) {
  const std::span<const tables::CodecName> names = codec.names.of(tables.codec_names);
  if (names.empty()) return nullptr;
  // Most sets of names have no gaps.
  const uint64_t guess = static_cast<uint64_t>(value) - names.front().value;
  if (guess < names.size() && names[guess].value == value) return &names[guess];
  const auto found = std::ranges::lower_bound(names, value, {}, &tables::CodecName::value);
  return found != names.end() && found->value == value ? &*found : nullptr;
}

/// Gathers a line's many short parts, to append them to the string at once.
class Writer {
 public:
  Writer(const TargetTables& tables, std::string& out) : tables_(tables), out_(out) {}

  void put(char character) {
    *room() = character;
    ++size_;
  }

  void put(tables::Text text) {
    // A copy of a fixed size has no branch to mispredict.
    if (text.length <= short_part && text.offset + short_part <= tables_.strings.size()) {
      std::memcpy(room(), tables_.strings.data() + text.offset, short_part);
      size_ += text.length;
    } else {
      flush() += tables_[text];
    }
  }

  template <typename Integer>
  void put(Integer value, int radix, size_t least_digits = 0) {
    if (least_digits > 1) {
      char* scratch = room();
      const size_t digits = std::to_chars(scratch, scratch + short_part, value, radix).ptr - scratch;
      for (size_t count = digits; count < least_digits; ++count) put('0');
    }
    char* start = room();
    size_ += std::to_chars(start, start + short_part, value, radix).ptr - start;
  }

  /// The string, with all that was put.
  std::string& flush() { return out_.append(buffer_.data(), std::exchange(size_, 0)); }

 private:
  static constexpr size_t short_part = 32;

  char* room() {
    if (size_ + short_part > buffer_.size()) flush();
    return buffer_.data() + size_;
  }

  const TargetTables& tables_;
  std::string& out_;
  std::array<char, 4 * short_part> buffer_;
  size_t size_ = 0;
};

/// "<3>" in the pattern stands for the next three bits, from the top.
void print_fields(std::string_view pattern, uint64_t value, Writer& out) {
  unsigned below = 0;
  for (size_t at = pattern.find('<'); at != std::string_view::npos; at = pattern.find('<', at + 1)) {
    below += pattern[at + 1] - '0';
  }
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '<') {
      out.put(pattern[at]);
      continue;
    }
    const unsigned width = pattern[at + 1] - '0';
    below -= width;
    out.put(extract_bits(value, below, width), 10);
    at += 2;
  }
}

void print_number(const TargetTables& tables, const CodecRow& codec, int64_t value, Writer& out) {
  const uint64_t bits = value & low_mask(codec.value_bits);
  if (codec.prints_hash) out.put('#');
  switch (codec.style) {
    case NumberStyle::None:
    case NumberStyle::Decimal: {
      const bool is_signed = codec.kind == tables::CodecKind::Opaque || codec.minimum < 0 || codec.value_bits == 64;
      return out.put(is_signed ? sign_extend(bits, codec.value_bits) : static_cast<int64_t>(bits), 10);
    }
    case NumberStyle::Hex:
    case NumberStyle::HexUnlessZero: {
      // As in C, the width counts the prefix.
      if (bits == 0 && codec.style == NumberStyle::HexUnlessZero) return out.put(bits, 16, codec.digits);
      out.put('0');
      out.put('x');
      return out.put(bits, 16, std::max<size_t>(codec.digits, 2) - 2);
    }
    case NumberStyle::Float: {
      const double number =
          codec.value_bits == 32 ? std::bit_cast<float>(static_cast<uint32_t>(bits)) : std::bit_cast<double>(bits);
      fmt::format_to(std::back_inserter(out.flush()), "{:.{}f}", number, codec.digits);
      return;
    }
    case NumberStyle::Fields: return print_fields(tables[codec.pattern], bits, out);
  }
}

void print_single(const TargetTables& tables, const CodecRow& codec, int64_t value, tables::WordId suffix,
                  Writer& out) {
  if (const tables::CodecName* name = find_name(tables, codec, value)) {
    out.put(name->text);
  } else {
    print_number(tables, codec, value, out);
  }
  if (suffix) {
    out.put('.');
    out.put(tables[suffix].text);
  }
}

void print_value(const InstructionSet& set, const CodecRow& codec, int64_t value, tables::WordId suffix, Writer& out) {
  const TargetTables& tables = set.tables;
  if (codec.print_method.length != 0) return set.hook(codec.print_method, &Hook::print)(value, out.flush());
  if (codec.list_length == 0) return print_single(tables, codec, value, suffix, out);

  const std::span<const tables::CodecEntry> by_number = codec.by_field.of(tables.codec_entries);
  const unsigned first = tables[tables::Register(value)].encoding;
  for (unsigned member = 0; member < codec.list_length; ++member) {
    out.put(member == 0 ? '{' : ',');
    out.put(' ');
    print_single(tables, codec, by_number[(first + member) % by_number.size()].value, suffix, out);
  }
  out.put(' ');
  out.put('}');
}

void print_pieces(const InstructionSet& set, tables::Range pieces, const Variables& variables,
                  const PrintOptions& options, Writer& out) {
  for (const Piece& piece : pieces.of(set.tables.pieces)) {
    out.put(piece.text);
    if (piece.kind != PieceKind::Variable) continue;
    if (!options.symbolic_text.empty() && piece.variable == options.symbolic_operand) {
      out.flush() += options.symbolic_text;
    } else {
      print_value(set, set.tables[piece.codec], variables[piece.variable], piece.word, out);
    }
  }
}

bool shows_operand(const TargetTables& tables, const tables::SyntaxRow& syntax, uint8_t operand) {
  return std::ranges::any_of(syntax.pieces.of(tables.pieces), [&](const Piece& piece) {
    return piece.kind == PieceKind::Variable && piece.variable == operand;
  });
}

const tables::SyntaxRow* choose_syntax(const InstructionSet& set, const Inst& inst, const PrintOptions& options,
                                       bool aliases, Variables& variables) {
  for (const uint32_t index : set.tables[inst.opcode].syntaxes.of(set.tables.printed_syntaxes)) {
    const tables::SyntaxRow& syntax = set.tables.syntaxes[index];
    if (syntax.is_alias && !aliases) continue;
    if (!options.symbolic_text.empty() && !shows_operand(set.tables, syntax, options.symbolic_operand)) continue;
    if (fit_syntax(set, syntax, inst, variables).kind == Misfit::Kind::None) return &syntax;
  }
  return nullptr;
}

}  // namespace

Misfit fit_syntax(const InstructionSet& set, const tables::SyntaxRow& syntax, const Inst& inst, Variables& variables) {
  const TargetTables& tables = set.tables;
  if (syntax.is_alias && !set.has(syntax.features)) return {Misfit::Kind::Feature};
  std::ranges::copy(inst.operands, variables.begin());
  for (const tables::Assignment& view : syntax.views.of(tables.assignments)) {
    variables[view.variable] = evaluate(tables, view.value, variables);
  }
  for (const tables::Assignment& binding : syntax.bindings.of(tables.assignments)) {
    const int64_t needed = evaluate(tables, binding.value, variables);
    if (variables[binding.variable] != needed) return {Misfit::Kind::Binding, binding.variable, needed};
  }
  if (!syntax.is_alias) return {};
  for (const expr::Expr guard : {syntax.guard, syntax.print_guard}) {
    if (guard && evaluate(tables, guard, variables) == 0) return {Misfit::Kind::Guard};
  }
  const std::span<const tables::OperandRow> operands = tables.operands_of(inst.opcode);
  for (const Piece& piece : syntax.pieces.of(tables.pieces)) {
    if (piece.kind != PieceKind::Variable) continue;
    std::optional<int64_t> value = variables[piece.variable];
    if (piece.variable < operands.size()) {
      if (operands[piece.variable].codec == piece.codec) continue;
      value = convert_register(tables, tables[operands[piece.variable].codec], tables[piece.codec], *value);
    }
    if (!value || !tables::can_encode(tables, piece.codec, *value)) return {Misfit::Kind::Piece, piece.variable};
    variables[piece.variable] = *value;
  }
  return {};
}

void print(const InstructionSet& set, const Inst& inst, std::string& out, const PrintOptions& options) {
  Variables variables = {};
  const tables::SyntaxRow* syntax = choose_syntax(set, inst, options, options.aliases, variables);
  // A few operand values have no spelling but an alias.
  if (syntax == nullptr) syntax = choose_syntax(set, inst, options, true, variables);
  if (syntax == nullptr) {
    out += describe(set.tables, inst);
    return;
  }
  Writer line(set.tables, out);
  line.put(syntax->mnemonic);
  print_pieces(set, syntax->pieces, variables, options, line);
  line.flush();
  if (options.comment != nullptr && syntax->comment.count != 0 && options.symbolic_text.empty()) {
    options.comment->clear();
    Writer comment(set.tables, *options.comment);
    print_pieces(set, syntax->comment, variables, options, comment);
    comment.flush();
  }
}

std::string spell(const InstructionSet& set, const tables::SyntaxRow& syntax, const Variables& variables) {
  std::string text;
  Writer line(set.tables, text);
  line.put(syntax.mnemonic);
  print_pieces(set, syntax.pieces, variables, {}, line);
  line.flush();
  return text;
}

std::string to_text(const InstructionSet& set, const Inst& inst) {
  std::string text;
  print(set, inst, text);
  return text;
}

std::string describe(const TargetTables& tables, const Inst& inst) {
  std::string text(tables.name(inst.opcode));
  const std::span<const tables::OperandRow> operands = tables.operands_of(inst.opcode);
  for (size_t index = 0; index < std::min(operands.size(), inst.operands.size()); ++index) {
    text += index == 0 ? " " : ", ";
    const int64_t value = inst.operands[index];
    if (operands[index].register_class && static_cast<uint64_t>(value) < tables.registers.size()) {
      text += tables.name(tables::Register(value));
    } else {
      text += std::to_string(value);
    }
  }
  return text;
}

std::string outline(const TargetTables& tables, const tables::SyntaxRow& syntax) {
  std::string text(tables[syntax.mnemonic]);
  for (const Piece& piece : syntax.pieces.of(tables.pieces)) {
    text += tables[piece.text];
    if (piece.kind != PieceKind::Variable) continue;
    text += tables.name(piece.codec);
    if (piece.word) text += fmt::format(".{}", tables[tables[piece.word].text]);
  }
  std::ranges::replace(text, '\t', ' ');
  return text;
}

}  // namespace lockstep::mc
