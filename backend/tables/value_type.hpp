#pragma once

#include <cstdint>

namespace lockstep::tables {

/// The type of a value in a pattern, a DAG or a machine function. A pointer is a 64-bit integer.
struct ValueType {
  enum class Kind : uint8_t { None, Integer, Float };

  /// Of one lane.
  uint16_t bits = 0;
  /// Zero for a scalar.
  uint8_t lanes = 0;
  Kind kind = Kind::None;

  static constexpr ValueType integer(unsigned bits) { return {static_cast<uint16_t>(bits), 0, Kind::Integer}; }
  static constexpr ValueType floating(unsigned bits) { return {static_cast<uint16_t>(bits), 0, Kind::Float}; }

  constexpr bool is_integer() const { return kind == Kind::Integer; }
  constexpr bool is_float() const { return kind == Kind::Float; }
  constexpr unsigned total_bits() const { return lanes == 0 ? bits : bits * lanes; }
  friend constexpr bool operator==(ValueType, ValueType) = default;
};

}  // namespace lockstep::tables
