#pragma once

#include <array>
#include <bit>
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
  static constexpr ValueType vector(ValueType lane, unsigned count) {
    return {lane.bits, static_cast<uint8_t>(count), lane.kind};
  }

  constexpr bool is_vector() const { return lanes != 0; }
  /// Whether the floating-point and vector registers hold it, and not the general ones.
  constexpr bool is_float_or_vector() const { return is_float() || is_vector(); }
  /// These two go by the lanes of a vector.
  constexpr bool is_integer() const { return kind == Kind::Integer; }
  constexpr bool is_float() const { return kind == Kind::Float; }
  constexpr unsigned total_bits() const { return lanes == 0 ? bits : bits * lanes; }
  friend constexpr bool operator==(ValueType left, ValueType right) {
    return std::bit_cast<uint32_t>(left) == std::bit_cast<uint32_t>(right);
  }
};

/// Those that fill a 64- or 128-bit register.
inline constexpr std::array<ValueType, 10> vector_types = [] {
  using enum ValueType::Kind;
  return std::to_array<ValueType>({{8, 8, Integer},
                                   {8, 16, Integer},
                                   {16, 4, Integer},
                                   {16, 8, Integer},
                                   {32, 2, Integer},
                                   {32, 4, Integer},
                                   {64, 2, Integer},
                                   {32, 2, Float},
                                   {32, 4, Float},
                                   {64, 2, Float}});
}();

}  // namespace lockstep::tables
