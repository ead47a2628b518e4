#pragma once

#include <cstdint>
#include <vector>

#include "backend/pipeline/code_map.hpp"
#include "fuzz/coverage/points.hpp"
#include "oracle/emulator/emulator.hpp"

namespace lockstep::fuzz::coverage {

/// The code of one object that has run. It holds for every compilation that gives the same bytes.
class Trace {
 public:
  void add_block(uint64_t address, uint32_t bytes);
  /// Notes where the emulator has put the sections, while it still has the object.
  void locate(const pipeline::CodeMap& map, const oracle::Emulator& emulator);

  /// Appends the keys of the points that it tests. A rule counts if one of its instructions ran. A rewrite, and a rule
  /// that emits nothing but copies, count if code from their block of the IR ran.
  void collect(const pipeline::CodeMap& map, tables::Selector selector, std::vector<uint64_t>& keys) const;

 private:
  bool has_run(uint64_t address) const;

  /// In rising order, and apart.
  std::vector<oracle::AddressRange> ranges_;
  /// Zero for a section in which no function has a symbol.
  std::vector<uint64_t> section_addresses_;
};

}  // namespace lockstep::fuzz::coverage
