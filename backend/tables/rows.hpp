#pragma once

#include <cstdint>
#include <span>

#include "backend/tables/ids.hpp"

namespace lockstep::tables {

/// A string in TargetTables::strings.
struct Text {
  uint32_t offset = 0;
  uint32_t length = 0;
  friend bool operator==(Text, Text) = default;
};

/// Neighbouring rows of another table.
struct Range {
  uint32_t first = 0;
  uint32_t count = 0;

  template <typename Row>
  constexpr std::span<const Row> of(std::span<const Row> table) const {
    return table.subspan(first, count);
  }
  friend bool operator==(Range, Range) = default;
};

/// The record that a row was made from. The file is relative to the include directory that holds it.
struct Origin {
  Text name;
  Text file;
  uint32_t line = 0;
  friend bool operator==(const Origin&, const Origin&) = default;
};

/// Bit N stands for row N of TargetTables::features.
using FeatureSet = uint64_t;

using CodecId = Id<struct CodecTag, uint16_t>;
using SemanticsId = Id<struct SemanticsTag, uint16_t>;
using WordId = Id<struct WordTag, uint16_t>;
using SubRegisterIndex = Id<struct SubRegisterIndexTag, uint16_t>;

}  // namespace lockstep::tables
