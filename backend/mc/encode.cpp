#include "backend/mc/encode.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "backend/mc/print.hpp"
#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"

namespace lockstep::mc {
namespace {

bool place_operand(const InstructionSet& set, const tables::OperandRow& operand, const Inst& inst, int64_t value,
                   uint32_t& word) {
  if (operand.tied_to >= 0 && inst.operands[operand.tied_to] != value) return false;
  if (operand.tied_to >= 0 && operand.segments.count == 0) return true;
  const tables::CodecRow& codec = set.tables[operand.codec];
  std::optional<uint32_t> field;
  if (codec.encoder_method.length != 0) {
    field = set.hook(codec.encoder_method, &Hook::encode)(value);
  } else if (codec.kind != tables::CodecKind::Opaque || fits_unsigned(value, 32)) {
    field = tables::encode_value(set.tables, codec, value);
  }
  if (!field) return false;

  uint32_t unplaced = *field;
  for (const tables::Segment& segment : operand.segments.of(set.tables.segments)) {
    const uint32_t mask = low_mask(segment.width);
    word |= (*field >> segment.field_bit & mask) << segment.word_bit;
    unplaced &= ~(mask << segment.field_bit);
  }
  // A register that the word does not hold is the only one of its class, whatever its number.
  return unplaced == 0 || (operand.segments.count == 0 && operand.register_class);
}

/// How many operands were placed before one failed.
size_t place_operands(const InstructionSet& set, const Inst& inst, uint32_t& word) {
  const std::span<const tables::OperandRow> operands = set.tables.operands_of(inst.opcode);
  size_t index = 0;
  while (index < operands.size() && place_operand(set, operands[index], inst, inst.operands[index], word)) ++index;
  return index;
}

}  // namespace

std::optional<uint32_t> try_encode(const InstructionSet& set, const Inst& inst) {
  const tables::InstructionRow& row = set.tables[inst.opcode];
  uint32_t word = row.bits;
  if (row.size == 0 || place_operands(set, inst, word) != row.operands.count) return std::nullopt;
  return word;
}

uint32_t encode(const InstructionSet& set, const Inst& inst) {
  if (const std::optional<uint32_t> word = try_encode(set, inst)) return *word;
  const tables::TargetTables& tables = set.tables;
  if (tables[inst.opcode].size == 0)
    throw std::logic_error(fmt::format("{} has no encoding", tables.name(inst.opcode)));
  uint32_t word = 0;
  const tables::OperandRow& operand = tables.operands_of(inst.opcode)[place_operands(set, inst, word)];
  throw std::logic_error(fmt::format("cannot encode {}: ${} must be {}{}", describe(tables, inst), tables[operand.name],
                                     tables::describe_values(tables, tables[operand.codec]),
                                     operand.tied_to >= 0 ? ", the same as the operand tied to it" : ""));
}

const tables::UnpredictableCase* find_unpredictable(const tables::TargetTables& tables, tables::Opcode opcode,
                                                    uint32_t word) {
  const tables::Range cases = tables[opcode].unpredictable;
  if (cases.count == 0) return nullptr;
  std::array<int64_t, tables::max_operands> fields = {};
  const std::span<const tables::OperandRow> operands = tables.operands_of(opcode);
  for (size_t index = 0; index < operands.size(); ++index)
    fields[index] = tables::extract_field(tables, operands[index], word);
  for (const tables::UnpredictableCase& candidate : cases.of(tables.unpredictable_cases)) {
    if (tables.evaluate(candidate.condition, fields) != 0) return &candidate;
  }
  return nullptr;
}

}  // namespace lockstep::mc
