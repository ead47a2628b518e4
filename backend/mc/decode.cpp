#include "backend/mc/decode.hpp"

#include "backend/mc/encode.hpp"
#include "backend/tables/codec.hpp"

namespace lockstep::mc {
namespace {

/// False if the field is reserved. Clears `canonical` if another field is preferred for its value.
inline bool decode_operand(const InstructionSet& set, const tables::CodecRow& codec, uint32_t field, int64_t& value,
                           bool& canonical) {
  const bool has_hook = codec.decoder_method.length != 0;
  if (field < codec.by_field.count && !has_hook) {
    const tables::CodecEntry& entry = set.tables.codec_entries[codec.by_field.first + field];
    value = entry.value;
    canonical &= entry.field == field;
    return entry.field != tables::reserved_field;
  }
  if (codec.kind == tables::CodecKind::Linear && !codec.valid && !has_hook) {
    value = tables::linear_value(codec, field);
    return value >= codec.minimum && value <= codec.maximum;
  }
  const std::optional<int64_t> decoded =
      has_hook ? set.hook(codec.decoder_method, &Hook::decode)(field) : tables::decode_field(set.tables, codec, field);
  if (!decoded) return false;
  value = *decoded;
  if (codec.value && !has_hook) canonical &= tables::encode_value(set.tables, codec, value) == field;
  return true;
}

}  // namespace

DecodeStatus decode_as(const InstructionSet& set, tables::Opcode opcode, uint32_t word, Inst& inst) {
  const tables::TargetTables& tables = set.tables;
  const tables::InstructionRow& row = tables[opcode];
  if (!set.has(row.features)) return DecodeStatus::Invalid;

  inst = {opcode};
  bool canonical = ((word ^ row.bits) & row.ignored_mask) == 0;
  int64_t* value = inst.operands.data();
  for (const tables::OperandRow& operand : row.operands.of(tables.operands)) {
    if (operand.segments.count != 0) {
      const uint32_t field = tables::extract_field(tables, operand, word);
      if (!decode_operand(set, tables[operand.codec], field, *value, canonical)) return DecodeStatus::Invalid;
      if (operand.tied_to >= 0) inst.operands[operand.tied_to] = *value;
    } else if (operand.tied_to < 0) {
      *value = tables::legal_value(tables, tables[operand.codec], 0);
    }
    ++value;
  }
  if (row.decoder_method.length != 0 && !set.hook(row.decoder_method, &Hook::decode_instruction)(word, inst)) {
    return DecodeStatus::Invalid;
  }
  if (((word ^ row.bits) & row.soft_fail_mask) != 0) return DecodeStatus::Unpredictable;
  if (row.unpredictable.count != 0 && find_unpredictable(tables, opcode, word)) return DecodeStatus::Unpredictable;
  return canonical ? DecodeStatus::Canonical : DecodeStatus::NonCanonical;
}

DecodeStatus decode(const InstructionSet& set, uint32_t word, Inst& inst, unsigned size) {
  const tables::TargetTables& tables = set.tables;
  for (const tables::DecoderRoot& root : tables.decoder_roots) {
    if (root.size != size) continue;
    tables::DecoderNode node = tables.decoder_nodes[root.node];
    while (node.mask != 0) node = tables.decoder_nodes[node.first + (word >> node.shift & node.mask)];
    for (const tables::DecoderCandidate& candidate : tables.decoder_candidates.subspan(node.first, node.count)) {
      if ((word & candidate.mask) != candidate.bits) continue;
      const DecodeStatus status = decode_as(set, candidate.opcode, word, inst);
      if (status != DecodeStatus::Invalid) return status;
    }
  }
  return DecodeStatus::Invalid;
}

}  // namespace lockstep::mc
