// On mixed words, decoding costs little but its mispredicted branches. So a form's rows are first boiled down to one
// formula for each operand, the same for registers, numbers, tied operands and constants, which runs with no branch.
// `decode` does that for each word, and a Decoder once for each form.

#include "backend/mc/decode.hpp"

#include <algorithm>
#include <bit>

#include "backend/mc/decoder.hpp"
#include "backend/mc/encode.hpp"
#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"

namespace lockstep::mc {
namespace {

using tables::CodecEntry;
using tables::CodecRow;
using tables::DecoderNode;
using tables::OperandRow;
using tables::TargetTables;

/// Up to this many operands, it is cheaper to read them all than to ask how many there are.
constexpr size_t usual_operands = 4;

/// An operand's faults are zero if its field is canonical, and have this bit if the field is reserved.
constexpr uint32_t reserved = uint32_t{1} << 31;
constexpr uint32_t not_canonical = 1;
static_assert((tables::reserved_field & reserved) != 0);

constexpr CodecEntry zero_entry;

}  // namespace

/// value = entries[field & index_mask].value + (field ^ sign) * scale + bias. The default gives zero.
struct OperandFormula {
  std::array<uint32_t, 2> masks = {};
  std::array<uint8_t, 2> rotations = {};
  uint16_t index_mask = 0;
  uint32_t sign = 0;
  const CodecEntry* entries = &zero_entry;
  int64_t scale = 0;
  int64_t bias = 0;

  int64_t read(uint32_t word, uint32_t& faults) const {
    const uint32_t field = (std::rotr(word, rotations[0]) & masks[0]) | (std::rotr(word, rotations[1]) & masks[1]);
    const uint32_t index = field & index_mask;
    faults |= entries[index].field ^ index;
    return entries[index].value + (field ^ sign) * scale + bias;
  }
};

namespace {

/// False, with the formula as it was, if none can say what the operand's codec does.
bool derive(const TargetTables& tables, const OperandRow& operand, OperandFormula& formula) {
  const CodecRow& codec = tables[operand.codec];
  const std::span<const tables::Segment> segments = operand.segments.of(tables.segments);
  if (segments.empty()) {
    formula.bias = tables::legal_value(tables, codec, 0);
    return true;
  }
  if (segments.size() > formula.masks.size() || codec.decoder_method.length != 0) return false;
  // A lone segment is read twice.
  const auto mask = [](tables::Segment part) { return static_cast<uint32_t>(low_mask(part.width) << part.field_bit); };
  const auto rotation = [](tables::Segment part) { return static_cast<uint8_t>(part.word_bit - part.field_bit); };
  const uint32_t greatest_field = mask(segments.front()) | mask(segments.back());
  if (greatest_field < codec.by_field.count && fits_unsigned(greatest_field, 16)) {
    formula.index_mask = greatest_field;
    formula.entries = &tables.codec_entries[codec.by_field.first];
  } else if (codec.kind == tables::CodecKind::Linear && !codec.valid) {
    const uint32_t sign = uint64_t{codec.signed_field} << codec.field_bits >> 1;
    const int64_t one_end = tables::linear_value(codec, sign);
    const int64_t other_end = one_end + int64_t{greatest_field | sign} * codec.scale;
    if (std::min(one_end, other_end) < codec.minimum || std::max(one_end, other_end) > codec.maximum) return false;
    formula.sign = sign;
    formula.scale = codec.scale;
    formula.bias = one_end;
  } else {
    return false;
  }
  formula.masks = {mask(segments.front()), mask(segments.back())};
  formula.rotations = {rotation(segments.front()), rotation(segments.back())};
  return true;
}

int64_t read_by_codec(const InstructionSet& set, const OperandRow& operand, uint32_t word, uint32_t& faults) {
  const CodecRow& codec = set.tables[operand.codec];
  const uint32_t field = tables::extract_field(set.tables, operand, word);
  const bool has_hook = codec.decoder_method.length != 0;
  const std::optional<int64_t> value =
      has_hook ? set.hook(codec.decoder_method, &Hook::decode)(field) : tables::decode_field(set.tables, codec, field);
  if (!value) {
    faults |= reserved;
  } else if (codec.value && !has_hook && tables::encode_value(set.tables, codec, *value) != field) {
    faults |= not_canonical;
  }
  return value.value_or(0);
}

/// The operand whose field gives this one's value: itself, or the one that it is tied to.
const OperandRow& holder_of(std::span<const OperandRow> operands, size_t index) {
  const OperandRow& operand = operands[index];
  return operand.segments.count == 0 && operand.tied_to >= 0 ? operands[operand.tied_to] : operand;
}

DecoderNode find_leaf(const DecoderNode* nodes, DecoderNode node, uint32_t word) {
  while (node.mask != 0) node = nodes[node.first + (word >> node.shift & node.mask)];
  return node;
}

/// Offers `decode_candidate` each row of decoder_candidates whose fixed bits the word has, until it takes one.
template <typename DecodeCandidate>
DecodeStatus search(const TargetTables& tables, unsigned size, uint32_t word, DecodeCandidate decode_candidate) {
  for (const tables::DecoderRoot& root : tables.decoder_roots) {
    if (root.size != size) continue;
    const DecoderNode leaf = find_leaf(tables.decoder_nodes.data(), tables.decoder_nodes[root.node], word);
    for (uint32_t row = leaf.first; row < leaf.first + leaf.count; ++row) {
      const tables::DecoderCandidate& candidate = tables.decoder_candidates[row];
      if ((word & candidate.mask) != candidate.bits) continue;
      if (const DecodeStatus status = decode_candidate(row); status != DecodeStatus::Invalid) return status;
    }
  }
  return DecodeStatus::Invalid;
}

}  // namespace

class FormDecoder {
 public:
  FormDecoder(const InstructionSet& set, tables::Opcode opcode) : opcode_(opcode) {
    const tables::InstructionRow& row = set.tables[opcode];
    const std::span<const OperandRow> operands = set.tables.operands_of(opcode);
    for (size_t index = 0; index < operands.size(); ++index) {
      if (!derive(set.tables, holder_of(operands, index), formulas_[index])) without_formula_ |= 1U << index;
    }
    fixed_mask_ = row.fixed_mask;
    fixed_bits_ = row.bits & row.fixed_mask;
    count_ = operands.size();
    needs_row_ = without_formula_ != 0 || !set.has(row.features) || row.decoder_method.length != 0 ||
                 (row.ignored_mask | row.soft_fail_mask) != 0 || row.unpredictable.count != 0;
  }

  /// Invalid too if the word lacks the form's fixed bits.
  DecodeStatus decode(const InstructionSet& set, uint32_t word, Inst& inst) const {
    if ((word & fixed_mask_) != fixed_bits_) return DecodeStatus::Invalid;
    uint32_t faults = 0;
    inst.opcode = opcode_;
    std::fill(inst.operands.begin() + usual_operands, inst.operands.end(), 0);
#pragma GCC unroll usual_operands
    for (size_t index = 0; index < usual_operands; ++index) inst.operands[index] = formulas_[index].read(word, faults);
    for (size_t index = usual_operands; index < count_; ++index) {
      inst.operands[index] = formulas_[index].read(word, faults);
    }
    return needs_row_ ? finish_by_row(set, word, inst, faults) : status_of(faults);
  }

 private:
  static DecodeStatus status_of(uint32_t faults) {
    using enum DecodeStatus;
    static constexpr std::array statuses = {Canonical, NonCanonical, Invalid};
    return statuses[static_cast<size_t>(faults != 0) + faults / reserved];
  }

  [[gnu::noinline]] DecodeStatus finish_by_row(const InstructionSet& set, uint32_t word, Inst& inst,
                                               uint32_t faults) const {
    const tables::InstructionRow& row = set.tables[opcode_];
    if (!set.has(row.features)) return DecodeStatus::Invalid;
    for (unsigned left = without_formula_; left != 0; left &= left - 1) {
      const size_t index = std::countr_zero(left);
      inst.operands[index] = read_by_codec(set, holder_of(set.tables.operands_of(opcode_), index), word, faults);
    }
    if ((faults & reserved) != 0) return DecodeStatus::Invalid;
    if (row.decoder_method.length != 0 && !set.hook(row.decoder_method, &Hook::decode_instruction)(word, inst)) {
      return DecodeStatus::Invalid;
    }
    if (((word ^ row.bits) & row.soft_fail_mask) != 0 || find_unpredictable(set.tables, opcode_, word) != nullptr) {
      return DecodeStatus::Unpredictable;
    }
    return status_of(((word ^ row.bits) & row.ignored_mask) != 0 ? not_canonical : faults);
  }

  uint32_t fixed_mask_ = 0;
  uint32_t fixed_bits_ = 0;
  tables::Opcode opcode_;
  uint8_t count_ = 0;
  /// A bit for each operand.
  uint8_t without_formula_ = 0;
  bool needs_row_ = false;
  std::array<OperandFormula, tables::max_operands> formulas_;
};

DecodeStatus decode_as(const InstructionSet& set, tables::Opcode opcode, uint32_t word, Inst& inst) {
  return FormDecoder(set, opcode).decode(set, word, inst);
}

DecodeStatus decode(const InstructionSet& set, uint32_t word, Inst& inst, unsigned size) {
  return search(set.tables, size, word,
                [&](uint32_t row) { return decode_as(set, set.tables.decoder_candidates[row].opcode, word, inst); });
}

Decoder::Decoder(const InstructionSet& set, unsigned size)
    : set_(set), size_(size), nodes_(set.tables.decoder_nodes.data()), forms_(set.tables.decoder_candidates.size()) {
  const std::span<const tables::DecoderRoot> roots = set.tables.decoder_roots;
  if (std::ranges::count(roots, size, &tables::DecoderRoot::size) == 1) {
    only_root_ = nodes_[std::ranges::find(roots, size, &tables::DecoderRoot::size)->node];
  }
}

Decoder::~Decoder() = default;

DecodeStatus Decoder::decode(uint32_t word, Inst& inst) {
  // Nearly every word is settled by a leaf with one candidate or none.
  const DecoderNode leaf = find_leaf(nodes_, only_root_, word);
  if (leaf.count == 0) return DecodeStatus::Invalid;
  if (leaf.count > 1 || !forms_[leaf.first]) [[unlikely]]
    return decode_by_search(word, inst);
  return forms_[leaf.first]->decode(set_, word, inst);
}

[[gnu::noinline]] DecodeStatus Decoder::decode_by_search(uint32_t word, Inst& inst) {
  return search(set_.tables, size_, word, [&](uint32_t row) {
    if (!forms_[row]) forms_[row] = std::make_unique<FormDecoder>(set_, set_.tables.decoder_candidates[row].opcode);
    return forms_[row]->decode(set_, word, inst);
  });
}

}  // namespace lockstep::mc
