// Faults in encodings, codecs, aliases and declared effects. What the generators derive from a changed row, such as the
// decoder's tree, is made again, so that the tables are those that the faulty description would give.

#include <fmt/core.h>

#include <algorithm>

#include "backend/mc/spelling.hpp"
#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"
#include "backend/tables/generic_opcodes.hpp"
#include "backend/tblgen/model/decoder.hpp"
#include "fuzz/mutation/mutant.hpp"

namespace lockstep::fuzz {
namespace {

using tables::CodecRow;
using tables::InstructionFlag;
using tables::Opcode;
using tables::TargetTables;

Opcode any_opcode(const TargetTables& tables, Random& random) {
  return Opcode(random.below(tables.instructions.size()));
}

tables::InstructionRow& edit_instruction(Mutant& mutant, Opcode opcode, std::string_view change) {
  mutant.origin = mutant.tables[opcode].origin;
  mutant.change = fmt::format("{}: {}", mutant.tables.name(opcode), change);
  if (mutant.tables[opcode].size != 0) mutant.forms = {opcode};
  return mutant.edit(mutant.tables.instructions)[opcode.index];
}

void collect_opcodes(const TargetTables& tables, tables::DecoderNode node, std::vector<bool>& seen) {
  for (const tables::DecoderCandidate& candidate :
       tables.decoder_candidates.subspan(node.mask == 0 ? node.first : 0, node.count)) {
    seen[candidate.opcode.index] = true;
  }
  for (uint32_t child = 0; node.mask != 0 && child <= node.mask; ++child)
    collect_opcodes(tables, tables.decoder_nodes[node.first + child], seen);
}

void rebuild_decoder(Mutant& mutant) {
  TargetTables& tables = mutant.tables;
  std::vector<tables::DecoderNode> nodes;
  std::vector<tables::DecoderCandidate> leaves;
  for (tables::DecoderRoot& root : mutant.edit(tables.decoder_roots)) {
    std::vector<bool> seen(tables.instructions.size());
    collect_opcodes(tables, tables.decoder_nodes[root.node], seen);
    std::vector<tables::DecoderCandidate> encodings;
    for (const Opcode opcode : IdRange<Opcode>{0, seen.size()}) {
      if (seen[opcode.index])
        encodings.push_back({tables[opcode].fixed_mask, tables[opcode].bits & tables[opcode].fixed_mask, opcode});
    }
    root.node = tblgen::build_decoder_tree(std::move(encodings), nodes, leaves);
  }
  tables.decoder_nodes = mutant.arena.copy<tables::DecoderNode>(nodes);
  tables.decoder_candidates = mutant.arena.copy<tables::DecoderCandidate>(leaves);
}

/// Puts the changed row in place of a codec that some instruction or alias has. False if none does.
bool replace_codec(Mutant& mutant, tables::CodecId id, const CodecRow& changed, std::string_view change) {
  TargetTables& tables = mutant.tables;
  for (uint32_t number = 0; number < tables.syntaxes.size(); ++number) {
    const tables::SyntaxRow& syntax = tables.syntaxes[number];
    const auto has_it = [&](const tables::Piece& piece) {
      return piece.kind == tables::PieceKind::Variable && piece.codec == id;
    };
    if (std::ranges::none_of(syntax.pieces.of(tables.pieces), has_it)) continue;
    mutant.syntaxes.push_back(number);
    if (std::ranges::count(mutant.forms, syntax.opcode) == 0) mutant.forms.push_back(syntax.opcode);
  }
  if (mutant.forms.empty()) return false;
  const auto asks_it = [&](const tables::PatternNode& row) {
    return std::ranges::count(row.conditions.of(tables.selection.pattern_conditions),
                              tables::PatternCondition{tables::Test::Encodable, id.index}) != 0;
  };
  for (const tables::RuleId rule : IdRange<tables::RuleId>{0, tables.selection.rules.size()}) {
    if (std::ranges::any_of(tables.selection[rule].pattern.of(tables.selection.pattern_nodes), asks_it))
      mutant.rules.push_back(rule);
  }
  mutant.codec = id;
  mutant.origin = changed.origin;
  mutant.change = fmt::format("{}: {}", tables.name(id), change);
  mutant.edit(tables.codecs)[id.index] = changed;
  return true;
}

/// The least and the greatest value that a linear codec's field can hold.
std::pair<int64_t, int64_t> field_range(const CodecRow& codec) {
  const uint32_t ones = low_mask(codec.field_bits);
  const int64_t one_end = linear_value(codec, codec.signed_field ? ones / 2 + 1 : 0);
  const int64_t other_end = linear_value(codec, codec.signed_field ? ones / 2 : ones);
  return {std::min(one_end, other_end), std::max(one_end, other_end)};
}

/// The operation that a slip would put in place of this one; itself if there is none.
expr::Operation confusable(expr::Operation operation) {
  using enum expr::Operation;
  constexpr std::array pairs = {std::pair{And, Or}, std::pair{Add, Subtract}, std::pair{ShiftLeft, ShiftRight},
                                std::pair{Equal, UnsignedLess}, std::pair{CountTrailingZeros, CountLeadingZeros}};
  for (const auto& [one, other] : pairs) {
    if (operation == one || operation == other) return operation == one ? other : one;
  }
  return operation;
}

}  // namespace

bool flip_encoding_bit(Mutant& mutant, Random& random) {
  const Opcode opcode = any_opcode(mutant.tables, random);
  const unsigned bit = random.below(32);
  if ((mutant.tables[opcode].fixed_mask >> bit & 1) == 0) return false;
  edit_instruction(mutant, opcode, fmt::format("bit {} is flipped", bit)).bits ^= 1U << bit;
  rebuild_decoder(mutant);
  return true;
}

bool swap_encoded_operands(Mutant& mutant, Random& random) {
  TargetTables& tables = mutant.tables;
  const Opcode opcode = any_opcode(tables, random);
  const tables::Range range = tables[opcode].operands;
  if (range.count == 0 || tables[opcode].size == 0) return false;
  const size_t first = range.first + random.below(range.count);
  const size_t second = range.first + random.below(range.count);
  const auto held_bits = [&](size_t operand) {
    unsigned bits = 0;
    for (const tables::Segment& segment : tables.operands[operand].segments.of(tables.segments)) bits += segment.width;
    return bits;
  };
  if (first >= second || held_bits(first) == 0 || held_bits(first) != held_bits(second)) return false;
  const std::span<tables::OperandRow> operands = mutant.edit(tables.operands);
  std::swap(operands[first].segments, operands[second].segments);
  edit_instruction(mutant, opcode,
                   fmt::format("the fields of ${} and ${} are swapped", tables[operands[first].name],
                               tables[operands[second].name]));
  return true;
}

bool change_immediate_range(Mutant& mutant, Random& random) {
  const tables::CodecId id(random.below(mutant.tables.codecs.size()));
  CodecRow codec = mutant.tables[id];
  if (codec.kind != tables::CodecKind::Linear || codec.valid) return false;
  const bool is_upper = random.one_in(2);
  (is_upper ? codec.maximum : codec.minimum) += random.one_in(2) ? codec.scale : -codec.scale;
  const auto [lowest, highest] = field_range(codec);
  if (codec.minimum < lowest || codec.maximum > highest || codec.minimum > codec.maximum) return false;
  return replace_codec(mutant, id, codec,
                       fmt::format("its {} is {}", is_upper ? "Max" : "Min", is_upper ? codec.maximum : codec.minimum));
}

bool change_immediate_scale(Mutant& mutant, Random& random) {
  const tables::CodecId id(random.below(mutant.tables.codecs.size()));
  CodecRow codec = mutant.tables[id];
  if (codec.kind != tables::CodecKind::Linear || codec.minimum == codec.maximum) return false;
  const int32_t scale = codec.scale % 2 == 0 && random.one_in(2) ? codec.scale / 2 : codec.scale * 2;
  for (int64_t* end : {&codec.minimum, &codec.maximum}) *end = (*end - codec.bias) / codec.scale * scale + codec.bias;
  codec.scale = scale;
  return replace_codec(mutant, id, codec, fmt::format("its Scale is {}", scale));
}

// One record gives a row for each choice of its optional groups, and all of them change.
bool spoil_alias_guard(Mutant& mutant, Random& random) {
  TargetTables& tables = mutant.tables;
  if (tables.syntaxes.empty()) return false;
  const tables::SyntaxRow chosen = random.pick(tables.syntaxes);
  const bool is_for_printing = random.one_in(2);
  const auto member = is_for_printing ? &tables::SyntaxRow::print_guard : &tables::SyntaxRow::guard;
  const expr::Expr guard = chosen.*member;
  if (!guard) return false;
  std::vector<expr::Node> nodes(&tables.expression_nodes[guard.first],
                                &tables.expression_nodes[guard.first] + guard.count);
  const size_t place = random.below(nodes.size() + 1);
  std::string change = "is dropped";
  if (place == nodes.size()) {
    nodes.clear();
  } else if (expr::Node& node = nodes[place]; node.operation == expr::Operation::Constant) {
    const uint64_t number = (node.constant + (random.one_in(2) ? 1 : -1)) & low_mask(node.width);
    change = fmt::format("has {} for {}", number, std::exchange(node.constant, number));
  } else if (confusable(node.operation) != node.operation) {
    node.operation = confusable(node.operation);
    change = fmt::format("has another operator, as its term {}", place + 1);
  } else {
    return false;
  }
  const tables::Range added = mutant.append<expr::Node>(tables.expression_nodes, nodes);
  for (uint32_t number = 0; tables::SyntaxRow& syntax : mutant.edit(tables.syntaxes)) {
    if (syntax.origin == chosen.origin && syntax.opcode == chosen.opcode && syntax.*member == guard) {
      syntax.*member = {added.first, added.count};
      mutant.syntaxes.push_back(number);
    }
    ++number;
  }
  mutant.origin = chosen.origin;
  mutant.forms = {chosen.opcode};
  mutant.change =
      fmt::format("{}: its {} {}", mc::outline(tables, chosen), is_for_printing ? "PrintGuard" : "Guard", change);
  return true;
}

bool drop_flag_definition(Mutant& mutant, Random& random) {
  const Opcode opcode = any_opcode(mutant.tables, random);
  const std::span<const tables::Register> defined = mutant.tables.implicit_defs(opcode);
  std::vector<tables::Register> kept(defined.begin(), defined.end());
  if (std::erase_if(kept, [&](tables::Register each) { return mutant.tables.name(each) == "NZCV"; }) == 0) return false;
  edit_instruction(mutant, opcode, "its Defs lack NZCV").implicit_defs =
      mutant.append<tables::Register>(mutant.tables.register_lists, kept);
  return true;
}

bool drop_memory_effect(Mutant& mutant, Random& random) {
  const Opcode opcode = any_opcode(mutant.tables, random);
  const InstructionFlag flag = random.one_in(2) ? InstructionFlag::MayLoad : InstructionFlag::MayStore;
  if (is_generic(opcode) || !mutant.tables[opcode].has(flag)) return false;
  edit_instruction(mutant, opcode, flag == InstructionFlag::MayLoad ? "it lacks mayLoad" : "it lacks mayStore").flags ^=
      1U << static_cast<unsigned>(flag);
  return true;
}

}  // namespace lockstep::fuzz
