#include "backend/mc/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "backend/mc/decode.hpp"
#include "backend/mc/encode.hpp"
#include "backend/mc/parse.hpp"
#include "backend/mc/print.hpp"
#include "backend/mc/spelling.hpp"
#include "backend/support/bits.hpp"
#include "backend/support/source.hpp"
#include "backend/tables/codec.hpp"
#include "backend/tables/semantics.hpp"

namespace lockstep::mc {
namespace {

using tables::Opcode;
using tables::TargetTables;

constexpr size_t max_candidates = 6;

std::string place(const TargetTables& tables, const tables::Origin& origin) {
  return fmt::format("{}:{}", tables[origin.file], origin.line);
}

std::string bit_range(unsigned low, unsigned width) {
  return width == 1 ? std::to_string(low) : fmt::format("{}-{}", low + width - 1, low);
}

std::string list_bits(uint32_t mask) {
  std::string text;
  for (unsigned bit = 32; bit-- > 0;) {
    if ((mask >> bit & 1) != 0) text += fmt::format("{}{}", text.empty() ? "" : ", ", bit);
  }
  return (std::has_single_bit(mask) ? "bit " : "bits ") + text;
}

std::string flat_text(const InstructionSet& set, const Inst& inst) {
  std::string text = to_text(set, inst);
  std::ranges::replace(text, '\t', ' ');
  return text;
}

std::string value_text(const TargetTables& tables, const tables::CodecRow& codec, int64_t value) {
  if (codec.register_class) return std::string(tables.name(tables::Register(value)));
  std::string text = std::to_string(value);
  if (value > 9) text += fmt::format(" = {:#x}", value);
  for (const tables::CodecName& name : codec.names.of(tables.codec_names)) {
    if (name.value == value) text += fmt::format(" = {}", tables[name.text]);
  }
  return text;
}

/// Empty for a fixed bit.
std::string_view role_of_bit(const TargetTables& tables, Opcode opcode, unsigned bit) {
  for (const tables::OperandRow& operand : tables.operands_of(opcode)) {
    for (const tables::Segment& segment : operand.segments.of(tables.segments)) {
      if (bit >= segment.word_bit && bit < segment.word_bit + segment.width) return tables[operand.name];
    }
  }
  if ((tables[opcode].soft_fail_mask >> bit & 1) != 0) return "should be";
  return (tables[opcode].ignored_mask >> bit & 1) != 0 ? "ignored" : "";
}

std::string draw_fields(const TargetTables& tables, Opcode opcode, uint32_t word) {
  std::string positions = "  |";
  std::string values = positions;
  std::string roles = positions;
  for (unsigned end = tables[opcode].size * 8; end > 0;) {
    const std::string_view role = role_of_bit(tables, opcode, end - 1);
    unsigned low = end - 1;
    while (low > 0 && role_of_bit(tables, opcode, low - 1) == role) --low;
    const unsigned width = end - low;
    const std::string range = bit_range(low, width);
    const std::string_view label = role.empty() ? "fixed" : role;
    const size_t column = std::max({range.size(), label.size(), size_t{width}});
    positions += fmt::format(" {:^{}} |", range, column);
    values += fmt::format(" {:^{}} |", fmt::format("{:0{}b}", extract_bits(word, low, width), width), column);
    roles += fmt::format(" {:^{}} |", label, column);
    end = low;
  }
  return fmt::format("\nFields:\n{}\n{}\n{}\n", positions, values, roles);
}

std::string list_operands(const TargetTables& tables, const Inst& inst, uint32_t word) {
  const std::span<const tables::OperandRow> operands = tables.operands_of(inst.opcode);
  std::string text = operands.empty() ? "" : "\nOperands:\n";
  for (size_t index = 0; index < operands.size(); ++index) {
    const tables::OperandRow& operand = operands[index];
    const std::string source =
        operand.segments.count != 0 ? fmt::format("field {}", tables::extract_field(tables, operand, word))
        : operand.tied_to >= 0      ? fmt::format("tied to {}", tables[operands[operand.tied_to].name])
                                    : "implied";
    text += fmt::format("  {:<8} {:<18} {} -> {}\n", tables[operand.name], tables.name(operand.codec), source,
                        value_text(tables, tables[operand.codec], inst.operands[index]));
  }
  return text;
}

/// Empty if the word is this instruction.
std::string why_not(const InstructionSet& set, Opcode opcode, uint32_t word) {
  const TargetTables& tables = set.tables;
  const tables::InstructionRow& row = tables[opcode];
  if (const uint32_t wrong = (word ^ row.bits) & row.fixed_mask) {
    return fmt::format("differs in fixed {}, as in {:#0{}x}", list_bits(wrong), word ^ wrong, 2 + row.size * 2);
  }
  if (!set.has(row.features)) return "needs a feature that is off";
  Inst inst;
  if (decode_as(set, opcode, word, inst) != DecodeStatus::Invalid) return "";
  for (const tables::OperandRow& operand : tables.operands_of(opcode)) {
    const uint32_t field = tables::extract_field(tables, operand, word);
    if (operand.segments.count == 0 || tables::decode_field(tables, tables[operand.codec], field)) continue;
    return fmt::format("{} has the field {}, which {} reserves", tables[operand.name], field,
                       tables.name(operand.codec));
  }
  return "its DecoderMethod refuses the word";
}

std::string trace_decoder(const InstructionSet& set, uint32_t word, unsigned size) {
  const TargetTables& tables = set.tables;
  std::string text = "\nDecoder table:\n";
  for (const tables::DecoderRoot& root : tables.decoder_roots) {
    if (root.size != size) continue;
    if (root.name.length != 0) text += fmt::format("  namespace {}\n", tables[root.name]);
    uint32_t index = root.node;
    for (tables::DecoderNode node; (node = tables.decoder_nodes[index]).mask != 0;) {
      const unsigned width = std::bit_width(node.mask);
      const uint32_t choice = word >> node.shift & node.mask;
      text += fmt::format("  node {}: bits {} are {:0{}b}\n", index, bit_range(node.shift, width), choice, width);
      index = node.first + choice;
    }
    const tables::DecoderNode& leaf = tables.decoder_nodes[index];
    if (leaf.count == 0) text += fmt::format("  node {}: no instruction\n", index);
    for (const tables::DecoderCandidate& candidate : tables.decoder_candidates.subspan(leaf.first, leaf.count)) {
      const std::string reason = why_not(set, candidate.opcode, word);
      text += fmt::format("  node {}: {} {}\n", index, tables.name(candidate.opcode),
                          reason.empty() ? "matches" : "fails: " + reason);
      if (reason.empty()) return text;
    }
  }
  return text;
}

std::string describe_misfit(const TargetTables& tables, const Inst& inst, const Misfit& misfit) {
  const std::span<const tables::OperandRow> operands = tables.operands_of(inst.opcode);
  const tables::OperandRow* operand = misfit.variable < operands.size() ? &operands[misfit.variable] : nullptr;
  switch (misfit.kind) {
    case Misfit::Kind::None: return "chosen";
    case Misfit::Kind::Feature: return "needs a feature that is off";
    case Misfit::Kind::Guard: return "its guard is false";
    case Misfit::Kind::Piece:
      return fmt::format("cannot spell {}", operand != nullptr ? tables[operand->name] : "a value");
    case Misfit::Kind::Binding: break;
  }
  if (operand == nullptr) return "leaves out a value that is not the default";
  return fmt::format("needs {} to be {}", tables[operand->name],
                     value_text(tables, tables[operand->codec], misfit.needed));
}

std::string trace_printer(const InstructionSet& set, const Inst& inst) {
  const TargetTables& tables = set.tables;
  std::string text = "\nAliases and spellings tried:\n";
  for (const uint32_t index : tables[inst.opcode].syntaxes.of(tables.printed_syntaxes)) {
    const tables::SyntaxRow& syntax = tables.syntaxes[index];
    Variables variables = {};
    const Misfit misfit = fit_syntax(set, syntax, inst, variables);
    text += fmt::format("  {} {} ({}): {}\n", syntax.is_alias ? "alias" : "own  ", outline(tables, syntax),
                        place(tables, syntax.origin), describe_misfit(tables, inst, misfit));
    if (misfit.kind == Misfit::Kind::None) break;
  }
  return text;
}

std::string describe_status(const InstructionSet& set, const Inst& inst, uint32_t word, DecodeStatus status) {
  const tables::InstructionRow& row = set.tables[inst.opcode];
  if (status == DecodeStatus::Canonical) return "canonical";
  if (status == DecodeStatus::NonCanonical)
    return fmt::format("not canonical: it is encoded as {:#010x}", encode(set, inst));
  if (const tables::UnpredictableCase* found = find_unpredictable(set.tables, inst.opcode, word)) {
    return fmt::format("unpredictable: {}", set.tables[found->reason]);
  }
  return fmt::format("unpredictable: {} should be flipped", list_bits((word ^ row.bits) & row.soft_fail_mask));
}

std::string list_nearest(const InstructionSet& set, uint32_t word, unsigned size) {
  const TargetTables& tables = set.tables;
  std::vector<std::pair<int, Opcode>> distances;
  for (const tables::DecoderCandidate& candidate : tables.decoder_candidates) {
    if (tables[candidate.opcode].size != size) continue;
    distances.emplace_back(std::popcount((word ^ candidate.bits) & candidate.mask), candidate.opcode);
  }
  std::ranges::sort(distances);
  distances.erase(std::ranges::unique(distances).begin(), distances.end());
  distances.resize(std::min(distances.size(), max_candidates));
  std::string text = "\nNearest candidates:\n";
  for (const auto& [distance, opcode] : distances) {
    text += fmt::format("  {} ({}): {}\n", tables.name(opcode), place(tables, tables[opcode].origin),
                        why_not(set, opcode, word));
  }
  return text;
}

/// Takes every name for a symbol that is defined elsewhere.
class UnknownSymbols : public SymbolScope {
  Value symbol(const Token& /*token*/) override { return {Term(0)}; }
  Value combine(BinaryOperator /*operation*/, Value /*left*/, Value /*right*/) override { return {Term(0)}; }
};

std::string explain_refusal(const TargetTables& tables, InstParser& parser, std::string_view line) {
  const SourceFile source("<line>", std::string(line));
  const ParseError error = parser.error();
  std::string text = render(source.diagnose(std::min<size_t>(error.offset, source.text().size()), error.message));
  const std::vector<Rejection> rejections = parser.rejections();
  if (!rejections.empty()) text += fmt::format("\nNearest candidates, of {} spellings:\n", rejections.size());
  for (const Rejection& rejection : std::span(rejections).first(std::min(rejections.size(), max_candidates))) {
    const tables::SyntaxRow& syntax = tables.syntaxes[rejection.syntax];
    text += fmt::format("  {} ({}): {}\n    column {}: {}\n", tables.name(syntax.opcode), place(tables, syntax.origin),
                        outline(tables, syntax), rejection.error.offset + 1, rejection.error.message);
  }
  return text;
}

}  // namespace

std::string explain_word(const InstructionSet& set, uint32_t word, unsigned size) {
  const TargetTables& tables = set.tables;
  const std::string hex = fmt::format("{:#0{}x}", word, 2 + size * 2);
  Inst inst;
  const DecodeStatus status = decode(set, word, inst, size);
  if (status == DecodeStatus::Invalid) {
    return hex + " is no instruction of this description\n" + trace_decoder(set, word, size) +
           list_nearest(set, word, size);
  }
  const std::string semantics = tables::describe_semantics(tables, inst.opcode);
  return fmt::format("{}: {}\nRecord: {} ({})\nStatus: {}\n", hex, flat_text(set, inst), tables.name(inst.opcode),
                     place(tables, tables[inst.opcode].origin), describe_status(set, inst, word, status)) +
         draw_fields(tables, inst.opcode, word) + list_operands(tables, inst, word) + trace_decoder(set, word, size) +
         trace_printer(set, inst) + (semantics.empty() ? "" : "\n" + semantics);
}

std::string explain_line(const InstructionSet& set, std::string_view line) {
  const TargetTables& tables = set.tables;
  UnknownSymbols symbols;
  InstParser parser(set);
  const std::optional<ParsedInst> parsed = parser.parse(line, {.scope = &symbols});
  if (!parsed) return explain_refusal(tables, parser, line);

  const tables::SyntaxRow& syntax = tables.syntaxes[parsed->syntax];
  std::string text = fmt::format("Read as {}{} ({})\n", syntax.is_alias ? "the alias " : "", outline(tables, syntax),
                                 place(tables, syntax.origin));
  if (const std::optional<ParsedSymbol>& symbol = parsed->symbolic) {
    const tables::OperandRow& operand = tables.operands_of(syntax.opcode)[symbol->operand];
    text += fmt::format("{} is left zero, for a fixup of kind {} against {}\n", tables[operand.name],
                        tables[tables[operand.codec].fixup], line.substr(symbol->offset, symbol->length));
  }
  return text + explain_word(set, parsed->word, tables[syntax.opcode].size);
}

}  // namespace lockstep::mc
