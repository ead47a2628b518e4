#pragma once

// A small typed language of bit vectors; docs/description.md has its grammar. An expression is a run of nodes in which
// each node reads only earlier ones, so one forward pass evaluates or translates it. Those in the tables have at most
// 64 bits. Wider values, memory and floating point belong to programs: see program.hpp.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace lockstep::expr {

constexpr size_t max_nodes = 255;

enum class Operation : uint8_t {
  Constant,
  /// `constant` is the input's number.
  Input,
  Not,
  Negate,
  CountLeadingZeros,
  CountTrailingZeros,
  CountOnes,
  ReverseBits,
  Mask,
  ZeroExtend,
  SignExtend,
  /// `constant` is the lowest bit taken.
  Slice,
  /// Little-endian, from a 64-bit address.
  Load,
  // Floating point is IEEE 754, rounded to nearest even. Every NaN that it gives is the positive quiet one.
  FloatSquareRoot,
  /// To a whole number; `constant` is a Rounding.
  FloatRound,
  FloatConvert,
  /// Both round towards zero and saturate, and give zero for a NaN.
  FloatToSigned,
  FloatToUnsigned,
  SignedToFloat,
  UnsignedToFloat,
  Add,
  Subtract,
  Multiply,
  UnsignedDivide,
  SignedDivide,
  UnsignedRemainder,
  SignedRemainder,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  ShiftRightSigned,
  RotateRight,
  Replicate,
  Concatenate,
  Equal,
  UnsignedLess,
  SignedLess,
  FloatAdd,
  FloatMultiply,
  FloatDivide,
  FloatEqual,
  FloatLess,
  FloatMultiplyAdd,
  Select,
};

enum class Rounding : uint8_t { NearestEven, Up, Down, TowardsZero, NearestAway };

constexpr size_t argument_count(Operation operation) {
  if (operation <= Operation::Input) return 0;
  if (operation < Operation::Add) return 1;
  return operation < Operation::FloatMultiplyAdd ? 2 : 3;
}

/// Counted from the expression's first node.
using NodeIndex = uint16_t;

/// A node's value is always zero above its width.
struct Node {
  Operation operation = Operation::Constant;
  uint8_t width = 0;
  std::array<NodeIndex, 3> arguments = {};
  uint64_t constant = 0;
  friend bool operator==(const Node&, const Node&) = default;
};

/// A run of nodes in a pool, the last of which is the result. An empty one is false, and stands for "none".
struct Expr {
  uint32_t first = 0;
  uint32_t count = 0;
  constexpr explicit operator bool() const { return count != 0; }
  friend bool operator==(Expr, Expr) = default;
};

/// The result, zero-extended. Each input is cut to its declared width. Every operation is total.
uint64_t evaluate(std::span<const Node> pool, Expr expression, std::span<const int64_t> inputs);

}  // namespace lockstep::expr
