#pragma once

#include <array>
#include <cstdint>

#include "backend/expr/expr.hpp"

namespace lockstep::expr {

/// Of an IEEE number of 16, 32 or 64 bits, without the hidden bit.
constexpr unsigned fraction_bits(unsigned width) {
  constexpr std::array<unsigned, 3> bits = {10, 23, 52};
  return bits[width / 32];
}

/// The positive quiet NaN with no payload.
constexpr uint64_t default_nan(unsigned width) {
  return (uint64_t{1} << (width - 1)) - (uint64_t{1} << (fraction_bits(width) - 1));
}

/// A floating-point operation, on arguments of this width.
uint64_t apply_float(const Node& node, unsigned argument_width, const std::array<uint64_t, 3>& arguments);

}  // namespace lockstep::expr
