#include "backend/mc/print.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <iterator>
#include <ranges>

#include "backend/mc/printer.hpp"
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

/// Appends many short parts to a string, which is longer than its text until `finish`.
class Writer {
 public:
  Writer(const TargetTables& tables, std::string& out) : strings_(tables.strings), out_(out) { resume(); }

  void put(tables::Text text) {
    if (text.length <= short_part && text.offset + short_part <= strings_.size() && end_ <= last_start_) [[likely]] {
      // A copy of a fixed size has no branch to mispredict.
      std::memcpy(end_, strings_.data() + text.offset, short_part);
      end_ += text.length;
    } else {
      finish().append(strings_.data() + text.offset, text.length);
      resume();
    }
  }

  void put(char character, bool is_wanted = true) {
    make_room();
    *end_ = character;
    end_ += static_cast<size_t>(is_wanted);
  }

  void put_decimal(int64_t value) {
    constexpr uint64_t group = 100'000'000;
    put('-', value < 0);
    const uint64_t ones_if_negative = value >> 63;
    const uint64_t size = (value ^ ones_if_negative) - ones_if_negative;
    if (size < group) [[likely]]
      return put_digits(size, false);
    if (size >= group * group) put_digits(size / group / group, false);
    put_digits(size / group % group, size >= group * group);
    put_digits(size % group, true);
  }

  std::string& finish() { return out_.erase(end_ - out_.data()); }

  /// After `finish`, and whatever was then appended to the string.
  void resume() {
    static constexpr std::array<char, 4 * short_part> blanks = {};
    out_.append(blanks.data(), blanks.size());
    end_ = out_.data() + out_.size() - blanks.size();
    last_start_ = end_ + blanks.size() - short_part;
  }

 private:
  static constexpr size_t short_part = 16;

  void make_room() {
    if (end_ <= last_start_) [[likely]]
      return;
    finish();
    resume();
  }

  /// Up to eight digits, with no branch on how many: lanes of one word are halved until each byte has a digit.
  void put_digits(uint64_t value, bool with_leading_zeros) {
    static_assert(std::endian::native == std::endian::little);
    const uint64_t fours = value / 10000 | value % 10000 << 32;
    const uint64_t hundreds = fours * 5243 >> 19 & 0x0000007f'0000007f;
    const uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = pairs * 103 >> 10 & 0x000f'000f'000f'000f;
    const uint64_t digits = tens | (pairs - 10 * tens) << 8;
    const unsigned zeros = with_leading_zeros ? 0 : std::countr_zero(digits | uint64_t{1} << 56) / 8;
    const uint64_t text = (digits | 0x3030303030303030) >> 8 * zeros;
    make_room();
    std::memcpy(end_, &text, sizeof text);
    end_ += sizeof text - zeros;
  }

  std::span<const char> strings_;
  std::string& out_;
  char* end_ = nullptr;
  const char* last_start_ = nullptr;
};

/// "<3>" in the pattern stands for the next three bits, from the top.
void print_fields(std::string_view pattern, uint64_t value, std::string& out) {
  unsigned below = 0;
  for (size_t at = pattern.find('<'); at != std::string_view::npos; at = pattern.find('<', at + 1)) {
    below += pattern[at + 1] - '0';
  }
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '<') {
      out += pattern[at];
      continue;
    }
    const unsigned width = pattern[at + 1] - '0';
    below -= width;
    out += std::to_string(extract_bits(value, below, width));
    at += 2;
  }
}

void print_hexadecimal(const CodecRow& codec, uint64_t bits, std::string& out) {
  const std::string_view prefix = bits == 0 && codec.style == NumberStyle::HexUnlessZero ? "" : "0x";
  std::array<char, 16> digits;
  const size_t count = std::to_chars(digits.data(), digits.data() + digits.size(), bits, 16).ptr - digits.data();
  out += prefix;
  // As in C, the width counts the prefix.
  if (codec.digits > prefix.size() + count) out.append(codec.digits - prefix.size() - count, '0');
  out.append(digits.data(), count);
}

[[gnu::noinline]] void print_not_decimal(const TargetTables& tables, const CodecRow& codec, uint64_t bits,
                                         std::string& out) {
  if (codec.style == NumberStyle::Fields) return print_fields(tables[codec.pattern], bits, out);
  if (codec.style != NumberStyle::Float) return print_hexadecimal(codec, bits, out);
  const double number =
      codec.value_bits == 32 ? std::bit_cast<float>(static_cast<uint32_t>(bits)) : std::bit_cast<double>(bits);
  fmt::format_to(std::back_inserter(out), "{:.{}f}", number, codec.digits);
}

void print_number(const TargetTables& tables, const CodecRow& codec, int64_t value, Writer& out) {
  out.put('#', codec.prints_hash);
  if (codec.style != NumberStyle::Decimal && codec.style != NumberStyle::None) {
    print_not_decimal(tables, codec, value & low_mask(codec.value_bits), out.finish());
    return out.resume();
  }
  if (codec.value_bits != 64) {
    const bool is_signed = codec.kind == tables::CodecKind::Opaque || codec.minimum < 0;
    value = is_signed ? sign_extend(value, codec.value_bits) : static_cast<int64_t>(value & low_mask(codec.value_bits));
  }
  out.put_decimal(value);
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

[[gnu::noinline]] void print_list(const TargetTables& tables, const CodecRow& codec, int64_t value,
                                  tables::WordId suffix, std::string& text) {
  const std::span<const tables::CodecEntry> by_number = codec.by_field.of(tables.codec_entries);
  const unsigned first = tables[tables::Register(value)].encoding;
  Writer out(tables, text);
  for (unsigned member = 0; member < codec.list_length; ++member) {
    out.put(member == 0 ? '{' : ',');
    out.put(' ');
    print_single(tables, codec, by_number[(first + member) % by_number.size()].value, suffix, out);
  }
  out.put(' ');
  out.put('}');
  out.finish();
}

/// All is inlined, so that the writer stays in registers.
[[gnu::flatten]] void print_pieces(const InstructionSet& set, tables::Text mnemonic, tables::Range pieces,
                                   const int64_t* variables, const PrintOptions& options, std::string& text) {
  const TargetTables& tables = set.tables;
  const size_t symbolic = options.symbolic_text.empty() ? tables::max_variables : options.symbolic_operand;
  Writer out(tables, text);
  out.put(mnemonic);
  for (const Piece& piece : pieces.of(tables.pieces)) {
    out.put(piece.text);
    if (piece.kind != PieceKind::Variable) continue;
    const CodecRow& codec = tables[piece.codec];
    const int64_t value = variables[piece.variable];
    if (piece.variable != symbolic && codec.print_method.length == 0 && codec.list_length == 0) [[likely]] {
      print_single(tables, codec, value, piece.word, out);
      continue;
    }
    out.finish();
    if (piece.variable == symbolic) {
      text += options.symbolic_text;
    } else if (codec.print_method.length != 0) {
      set.hook(codec.print_method, &Hook::print)(value, text);
    } else {
      print_list(tables, codec, value, piece.word, text);
    }
    out.resume();
  }
  out.finish();
}

bool shows_operand(const TargetTables& tables, const tables::SyntaxRow& syntax, uint8_t operand) {
  return std::ranges::any_of(syntax.pieces.of(tables.pieces), [&](const Piece& piece) {
    return piece.kind == PieceKind::Variable && piece.variable == operand;
  });
}

}  // namespace

/// The simplest of a syntax's bindings, which can be tested with no branch, and which settle most choices.
struct SyntaxSummary {
  struct Constant {
    int64_t value = 0;
    /// Zero if there is nothing to test.
    int8_t mask = 0;
    uint8_t operand = 0;
  };

  SyntaxSummary(const TargetTables& tables, const tables::SyntaxRow& syntax)
      : row(&syntax), mnemonic(syntax.mnemonic), pieces(syntax.pieces) {
    const size_t operands = tables[syntax.opcode].operands.count;
    size_t constant_count = 0;
    is_complete = !syntax.is_alias && syntax.views.count == 0;
    for (const tables::Assignment& binding : syntax.bindings.of(tables.assignments)) {
      const expr::Node& node = tables.expression_nodes[binding.value.first];
      const bool is_simple = binding.value.count == 1 && binding.variable < operands;
      if (is_simple && node.operation == expr::Operation::Constant && constant_count < constants.size()) {
        constants[constant_count++] = {static_cast<int64_t>(node.constant), -1, binding.variable};
      } else if (is_simple && node.operation == expr::Operation::Input && node.constant < operands &&
                 equal[0] == equal[1]) {
        equal = {binding.variable, static_cast<uint8_t>(node.constant)};
      } else {
        is_complete = false;
      }
    }
  }

  bool admits(const Inst& inst) const {
    const auto excess = [&](const Constant& needed) {
      return (inst.operands[needed.operand] ^ needed.value) & needed.mask;
    };
    return (excess(constants[0]) | excess(constants[1]) | (inst.operands[equal[0]] ^ inst.operands[equal[1]])) == 0;
  }

  const tables::SyntaxRow* row;
  tables::Text mnemonic;
  tables::Range pieces;
  std::array<Constant, 2> constants = {};
  /// Two operands that must be the same.
  std::array<uint8_t, 2> equal = {};
  /// The syntax fits all that this admits, and its variables are the operands.
  bool is_complete = false;
};

namespace {

auto summaries_of(const TargetTables& tables, tables::Opcode opcode) {
  return tables[opcode].syntaxes.of(tables.printed_syntaxes) |
         std::views::transform([&](uint32_t index) { return SyntaxSummary(tables, tables.syntaxes[index]); });
}

/// False if no syntax fits.
template <typename Summaries>
bool print_first_fit(const InstructionSet& set, const Summaries& summaries, const Inst& inst, bool aliases,
                     const PrintOptions& options, std::string& out) {
  Variables variables;
  for (const SyntaxSummary& summary : summaries) {
    if (!summary.admits(inst)) continue;
    const tables::SyntaxRow& syntax = *summary.row;
    if (!aliases && syntax.is_alias) continue;
    if (!options.symbolic_text.empty() && !shows_operand(set.tables, syntax, options.symbolic_operand)) continue;
    if (!summary.is_complete && fit_syntax(set, syntax, inst, variables).kind != Misfit::Kind::None) continue;
    const int64_t* values = summary.is_complete ? inst.operands.data() : variables.data();
    print_pieces(set, summary.mnemonic, summary.pieces, values, options, out);
    if (options.comment != nullptr && syntax.comment.count != 0 && options.symbolic_text.empty()) {
      options.comment->clear();
      print_pieces(set, {}, syntax.comment, values, options, *options.comment);
    }
    return true;
  }
  return false;
}

template <typename Summaries>
void print_among(const InstructionSet& set, const Summaries& summaries, const Inst& inst, const PrintOptions& options,
                 std::string& out) {
  // A few operand values have no spelling but an alias.
  for (const bool aliases : {options.aliases, true}) {
    if (print_first_fit(set, summaries, inst, aliases, options, out)) return;
  }
  out += describe(set.tables, inst);
}

}  // namespace

Misfit fit_syntax(const InstructionSet& set, const tables::SyntaxRow& syntax, const Inst& inst, Variables& variables) {
  const TargetTables& tables = set.tables;
  if (syntax.is_alias && !set.has(syntax.features)) return {Misfit::Kind::Feature};
  std::memcpy(variables.data(), inst.operands.data(), sizeof inst.operands);
  std::fill(variables.begin() + inst.operands.size(), variables.end(), 0);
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
  print_among(set, summaries_of(set.tables, inst.opcode), inst, options, out);
}

Printer::Printer(const InstructionSet& set) : set_(set), summaries_(set.tables.instructions.size()) {}

Printer::~Printer() = default;

void Printer::print(const Inst& inst, std::string& out, const PrintOptions& options) {
  std::vector<SyntaxSummary>& summaries = summaries_[inst.opcode.index];
  if (summaries.empty()) [[unlikely]]
    std::ranges::copy(summaries_of(set_.tables, inst.opcode), std::back_inserter(summaries));
  print_among(set_, summaries, inst, options, out);
}

std::string spell(const InstructionSet& set, const tables::SyntaxRow& syntax, const Variables& variables) {
  std::string text;
  print_pieces(set, syntax.mnemonic, syntax.pieces, variables.data(), {}, text);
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
