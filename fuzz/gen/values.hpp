#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>

namespace lockstep::fuzz::gen {

/// Above this, integers are neither divided nor converted to floating point.
constexpr unsigned max_arithmetic_width = 128;
constexpr unsigned any_width = ~0U;

struct Type {
  enum class Kind : uint8_t { Integer, Float, Pointer };
  Kind kind = Kind::Integer;
  /// Of one lane, in a vector.
  unsigned width = 0;
  /// Zero for a scalar.
  unsigned lanes = 0;

  bool is_integer() const { return kind == Kind::Integer; }
  bool is_float() const { return kind == Kind::Float; }
  constexpr unsigned bits() const { return lanes == 0 ? width : lanes * width; }
  unsigned bytes() const { return (bits() + 7) / 8; }
  constexpr Type with_lanes(size_t count) const { return {kind, width, static_cast<unsigned>(count)}; }
  Type lane() const { return with_lanes(0); }
  /// As IR spells it.
  std::string name() const;
  /// As the names of intrinsics spell it.
  std::string suffix() const;
  friend bool operator==(Type, Type) = default;
};

constexpr Type integer(unsigned width) { return {Type::Kind::Integer, width}; }
constexpr Type floating(unsigned width) { return {Type::Kind::Float, width}; }
constexpr Type boolean = integer(1);
constexpr Type i8 = integer(8);
constexpr Type i32 = integer(32);
constexpr Type i64 = integer(64);
constexpr Type pointer = {Type::Kind::Pointer, 64};

/// An operand. "{}" formats it bare, and "{:t}" after its type.
struct Value {
  Type type;
  std::string text;
  /// False for a number that may be a NaN whose sign and payload the IR leaves open.
  bool has_exact_bits = true;
};

/// An address from which `size` initialised bytes can be read, none of which holds a pointer or padding.
struct Pointer {
  Value address;
  uint64_t size = 0;
  uint64_t alignment = 1;
  bool is_writable = true;
};

}  // namespace lockstep::fuzz::gen

template <>
struct fmt::formatter<lockstep::fuzz::gen::Type> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static format_context::iterator format(lockstep::fuzz::gen::Type type, format_context& context);
};

template <>
struct fmt::formatter<lockstep::fuzz::gen::Value> {
  bool typed = false;

  constexpr auto parse(format_parse_context& context) {
    typed = context.begin() != context.end() && *context.begin() == 't';
    return context.begin() + (typed ? 1 : 0);
  }
  format_context::iterator format(const lockstep::fuzz::gen::Value& value, format_context& context) const;
};
