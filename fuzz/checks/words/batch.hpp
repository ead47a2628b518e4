#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "backend/mc/inst.hpp"
#include "backend/tables/target_tables.hpp"
#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

/// One of `count` interleaved parts of the words.
struct Shard {
  uint64_t index = 0;
  uint64_t count = 1;
};

/// The properties of one instruction form, tried on random operands.
struct Trials {
  tables::Opcode opcode;
  uint64_t seed = 0;
  uint64_t count = 0;
};

/// A case of the roundtrip or the encoding check. docs/gate.md describes its text.
struct Batch {
  enum class Source : uint8_t {
    Generated,
    /// Found in a program, so a word that the description lacks is counted, and is no fault.
    Binary,
    /// Each known divergence that has one of these items as its witness must be seen on it.
    Witnesses,
  };

  Source source = Source::Generated;
  std::vector<uint32_t> words;
  std::vector<std::string> lines;
  std::vector<mc::Inst> insts;
  std::vector<Trials> trials;
};

/// The most words that one case may hold.
constexpr uint64_t max_batch_words = uint64_t{1} << 20;

/// Throws InputError.
Batch parse_batch(const tables::TargetTables& tables, const Case& input);
Case format_batch(const tables::TargetTables& tables, const Batch& batch);
/// The shard's words from `first` to `last`, both included.
Case range_case(uint32_t first, uint32_t last, Shard shard);

/// What the two checks on instruction words share: their cases, and the ways to make those smaller.
class BatchCheck : public Check {
 public:
  explicit BatchCheck(const tables::TargetTables& description) : tables(description) {}

  std::string_view extension() const final { return ".words"; }
  Case shrink(const Case& failing, const StillFails& still_fails) final;
  std::vector<Part> split(const Case& batch) const final;

 protected:
  const tables::TargetTables& tables;
};

}  // namespace lockstep::fuzz
