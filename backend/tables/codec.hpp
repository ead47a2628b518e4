#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "backend/tables/target_tables.hpp"

namespace lockstep::tables {

/// The field of one operand in a word.
inline uint32_t extract_field(const TargetTables& tables, const OperandRow& operand, uint32_t word) {
  uint32_t field = 0;
  for (const Segment& segment : operand.segments.of(tables.segments)) {
    field |= (word >> segment.word_bit & ~uint32_t{0} >> (32 - segment.width)) << segment.field_bit;
  }
  return field;
}

constexpr uint64_t no_field = UINT64_MAX;
/// `encode_value` as a plain number. GCC returns a small optional through memory, which costs more than encoding does.
uint64_t find_field(const TargetTables& tables, const CodecRow& codec, int64_t value);

/// The canonical field for a value, if it has one.
inline std::optional<uint32_t> encode_value(const TargetTables& tables, const CodecRow& codec, int64_t value) {
  const uint64_t field = find_field(tables, codec, value);
  if (field == no_field) return std::nullopt;
  return static_cast<uint32_t>(field);
}

inline bool can_encode(const TargetTables& tables, CodecId codec, int64_t value) {
  return encode_value(tables, tables[codec], value).has_value();
}

/// The value of a linear codec's field, which may lie outside its range.
inline int64_t linear_value(const CodecRow& codec, uint32_t field) {
  const int64_t sign = int64_t{codec.signed_field} << codec.field_bits >> 1;
  return ((field ^ sign) - sign) * codec.scale + codec.bias;
}

/// The value of a field, unless the field is reserved.
std::optional<int64_t> decode_field(const TargetTables& tables, const CodecRow& codec, uint32_t field);

/// The legal values are numbered from 0; a few may have two numbers. An opaque codec has only the value 0.
uint64_t legal_value_count(const TargetTables& tables, const CodecRow& codec);
int64_t legal_value(const TargetTables& tables, const CodecRow& codec, uint64_t number);

/// The legal values most likely to show a fault: both ends, those around zero, and each field bit alone set or clear.
std::vector<int64_t> edge_values(const TargetTables& tables, const CodecRow& codec);

/// Completes "expected ...": "a multiple of 8 in [0, 32760]".
std::string describe_values(const TargetTables& tables, const CodecRow& codec);

}  // namespace lockstep::tables
