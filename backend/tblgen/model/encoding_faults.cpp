// Two encodings that match one word are in order when one has all the fixed bits of the other and more, as the decoder
// prefers it, or when their codecs reserve the words that they share. Otherwise a word that both accept is searched
// for. Encodings that overlap always share a leaf of the decoder tree, so only the pairs within leaves are tried.

#include "backend/tblgen/model/encoding_faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <set>

#include "backend/support/bits.hpp"
#include "backend/support/random.hpp"
#include "backend/tables/codec.hpp"
#include "backend/tblgen/model/steps.hpp"

namespace lockstep::tblgen {
namespace {

using tables::DecoderCandidate;
using tables::Opcode;
using tables::TargetTables;

// With at most this many open bits every shared word is tried; with more, that many are drawn.
constexpr unsigned searched_bits = 16;

Diagnostic remedy(std::string text) { return {.severity = Severity::Note, .message = std::move(text)}; }

bool accepts(const TargetTables& tables, const DecoderCandidate& candidate, uint32_t word) {
  if ((word & candidate.mask) != candidate.bits) return false;
  return std::ranges::all_of(tables.operands_of(candidate.opcode), [&](const tables::OperandRow& operand) {
    const tables::CodecRow& codec = tables[operand.codec];
    return operand.segments.count == 0 || codec.decoder_method.length != 0 ||
           tables::decode_field(tables, codec, tables::extract_field(tables, operand, word));
  });
}

bool has_decoder_hook(const TargetTables& tables, Opcode opcode) {
  return tables[opcode].decoder_method.length != 0 ||
         std::ranges::any_of(tables.operands_of(opcode), [&](const tables::OperandRow& operand) {
           return tables[operand.codec].decoder_method.length != 0;
         });
}

std::optional<uint32_t> find_shared_word(const TargetTables& tables, std::span<const DecoderCandidate> leaf,
                                         const DecoderCandidate& first, const DecoderCandidate& second) {
  const uint32_t fixed = first.mask | second.mask;
  const uint32_t open = ~fixed & low_mask(tables[first.opcode].size * 8);
  const bool is_exhaustive = std::popcount(open) <= static_cast<int>(searched_bits);
  Random random(first.bits);
  uint32_t choice = 0;
  for (uint32_t tries = 0; tries >> std::min<unsigned>(std::popcount(open), searched_bits) == 0; ++tries) {
    const uint32_t word = first.bits | second.bits | choice;
    const auto is_preferred = [&](const DecoderCandidate& other) {
      return (other.mask & fixed) == fixed && other.mask != first.mask && other.mask != second.mask &&
             accepts(tables, other, word);
    };
    if (accepts(tables, first, word) && accepts(tables, second, word) && std::ranges::none_of(leaf, is_preferred))
      return word;
    choice = (is_exhaustive ? choice - open : random.next()) & open;
  }
  return std::nullopt;
}

/// Nothing where something that the tables cannot see may keep the two apart.
std::optional<Severity> judge_overlap(Model& model, const DecoderCandidate& first, const DecoderCandidate& second) {
  const bool is_hooked =
      has_decoder_hook(model.tables(), first.opcode) || has_decoder_hook(model.tables(), second.opcode);
  if (has_codecs(model.records)) return is_hooked ? std::nullopt : std::optional(Severity::Error);
  // llvm-tblgen refuses equal encodings unless a hook may pass the word on, and settles other overlaps in silence.
  const Record& one = *model.opcodes[first.opcode];
  const Record& other = *model.opcodes[second.opcode];
  if (!one.bit_or("hasCompleteDecoder", true) || !other.bit_or("hasCompleteDecoder", true)) return std::nullopt;
  const bool same_predicates = one.find("Predicates") == other.find("Predicates");
  if (first.mask == second.mask && (same_predicates || !is_hooked)) return Severity::Error;
  return is_hooked || !same_predicates ? std::nullopt : std::optional(Severity::Warning);
}

Diagnostic describe_conflict(Model& model, const DecoderCandidate& first, const DecoderCandidate& second, uint32_t word,
                             Severity severity) {
  const Record& earlier = *model.opcodes[std::min(first.opcode, second.opcode)];
  const Record& later = *model.opcodes[std::max(first.opcode, second.opcode)];
  const unsigned size = model.tables()[first.opcode].size;
  std::string pattern;
  for (unsigned bit = size * 8; bit-- > 0;) {
    pattern += ((first.mask | second.mask) >> bit & 1) == 0 ? '.' : (word >> bit & 1) != 0 ? '1' : '0';
  }
  Diagnostic diagnostic =
      later.diagnose(fmt::format("decoding conflict: {} and {} both match {} (for example {:#0{}x})", earlier.name,
                                 later.name, pattern, word, 2 + size * 2),
                     severity);
  diagnostic.notes.push_back(earlier.diagnose(fmt::format("{} is defined here", earlier.name), Severity::Note));
  diagnostic.notes.push_back(remedy("give one a distinct fixed bit, or move it to another DecoderNamespace"));
  return diagnostic;
}

/// "bit 4" or "bits 20-16, 4".
std::string describe_bits(uint32_t mask) {
  std::string text = std::has_single_bit(mask) ? "bit " : "bits ";
  while (mask != 0) {
    const unsigned high = std::bit_width(mask) - 1;
    const unsigned length = std::countl_one(mask << (31 - high));
    mask &= low_mask(high + 1 - length);
    text += length == 1 ? std::to_string(high) : fmt::format("{}-{}", high, high + 1 - length);
    if (mask != 0) text += ", ";
  }
  return text;
}

void check_unset_bits(const Record& record, const tables::InstructionRow& row, std::vector<EncodingFault>& faults) {
  uint32_t unset = row.ignored_mask & ~mask_field(record, "IgnoredBits") & ~mask_field(record, "Unpredictable");
  const std::vector<Bit> bits = record.get_bits("Inst");
  std::string_view stray;
  for (unsigned position = 0; position < row.size * 8U; ++position) {
    if (bits[position].kind == Bit::Kind::Expression) unset &= ~(1U << position);
    if ((unset >> position & 1) != 0 && bits[position].kind == Bit::Kind::Variable) stray = bits[position].variable;
  }
  if (unset == 0 || !record.string_or("PostEncoderMethod").empty()) return;
  Diagnostic diagnostic =
      record.diagnose(fmt::format("{} leaves {} of Inst unset", record.name, describe_bits(unset)), Severity::Warning);
  diagnostic.notes.push_back(remedy(
      stray.empty()
          ? "they are encoded as 0 and decoded as anything; set them, and use SoftFail if any value is tolerated"
          : fmt::format("Inst reads the field '{0}', which has no value; name an operand ${0}, or set it", stray)));
  faults.push_back({"unset-bits", std::move(diagnostic)});
}

void check_operands(Model& model, Opcode opcode, std::vector<EncodingFault>& faults) {
  const TargetTables& tables = model.tables();
  const Record& record = *model.opcodes[opcode];
  if (tables[opcode].decoder_method.length != 0 || !record.string_or("PostEncoderMethod").empty()) return;
  const std::span<const tables::OperandRow> operands = tables.operands_of(opcode);
  for (const tables::OperandRow& operand : operands) {
    const tables::CodecRow& codec = tables[operand.codec];
    const Record& type = *model.codecs[operand.codec];
    // A tied operand is held by its partner or reported with it, and LLVM fills in those that have defaults.
    if (operand.segments.count != 0 || type.is_set("DefaultOps") || codec.decoder_method.length != 0) continue;
    if (operand.tied_to >= 0 &&
        (operands[operand.tied_to].segments.count != 0 || &operands[operand.tied_to] < &operand))
      continue;
    if (codec.kind != tables::CodecKind::Opaque && tables::legal_value_count(tables, codec) == 1) continue;
    const std::string_view name = tables[operand.name];
    Diagnostic diagnostic = record.diagnose(
        fmt::format("{} never encodes its operand {}:${}", record.name, type.name, name), Severity::Warning);
    diagnostic.notes.push_back(
        remedy(fmt::format("declare 'bits<N> {}' and place it in Inst, or tie it to an operand that is", name)));
    faults.push_back({"unencoded-operand", std::move(diagnostic)});
  }
}

}  // namespace

std::vector<EncodingFault> find_decoding_conflicts(Model& model) {
  const TargetTables& tables = model.tables();
  std::vector<EncodingFault> faults;
  std::set<uint32_t> seen_leaves;
  std::set<std::pair<Opcode, Opcode>> settled;
  for (const tables::DecoderNode& node : tables.decoder_nodes) {
    if (node.mask != 0 || node.count < 2 || !seen_leaves.insert(node.first).second) continue;
    const std::span<const DecoderCandidate> leaf = tables.decoder_candidates.subspan(node.first, node.count);
    for (size_t index = 0; index < leaf.size(); ++index) {
      const DecoderCandidate& first = leaf[index];
      for (const DecoderCandidate& second : leaf.subspan(index + 1)) {
        const uint32_t common = first.mask & second.mask;
        if (((first.bits ^ second.bits) & common) != 0 || (common == second.mask && common != first.mask)) continue;
        const std::optional<Severity> severity = judge_overlap(model, first, second);
        if (!severity || !settled.emplace(first.opcode, second.opcode).second) continue;
        if (const std::optional<uint32_t> word = find_shared_word(tables, leaf, first, second)) {
          faults.push_back({"decoding-conflict", describe_conflict(model, first, second, *word, *severity)});
        }
      }
    }
  }
  return faults;
}

std::vector<EncodingFault> find_incomplete_encodings(Model& model) {
  std::vector<EncodingFault> faults;
  for (const Opcode opcode : model.opcodes.ids()) {
    const Record* record = model.opcodes[opcode];
    const tables::InstructionRow& row = model.rows.instructions[opcode.index];
    if (record == nullptr || !is_real(*record, row)) continue;
    check_unset_bits(*record, row, faults);
    check_operands(model, opcode, faults);
  }
  return faults;
}

}  // namespace lockstep::tblgen
