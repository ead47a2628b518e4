#pragma once

#include <cstdint>

#include "backend/support/random.hpp"

namespace lockstep::fuzz {

/// An integer of up to 64 bits that is likely to show a fault: at or beside zero, a power of two or a run of ones.
uint64_t edge_integer(unsigned bits, Random& random);

/// The same for the bits of a float: zeros, infinities, NaNs, subnormals, ties, and the limits of the integers.
uint64_t edge_float(unsigned bits, Random& random);

/// 128 bits in lanes of this size. Some of them repeat those of `other`, or nearly.
__uint128_t edge_lanes(unsigned bits, bool are_floats, __uint128_t other, Random& random);

}  // namespace lockstep::fuzz
