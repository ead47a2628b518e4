#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "backend/ir/wide_int.hpp"
#include "backend/support/random.hpp"

namespace lockstep::fuzz::gen {

/// Favours the edges of the width, the shapes that instructions can encode, and relatives of `earlier` constants.
ir::WideInt choose_integer(unsigned width, std::span<const uint64_t> earlier, Random& random);

/// A value of up to 64 bits on an edge of its width, or at or beside one of the constants.
uint64_t choose_edge(unsigned width, std::span<const uint64_t> constants, Random& random);

/// The bits of a binary32, binary64 or binary128 number. The only NaN is the quiet one with no payload.
ir::WideInt choose_float(unsigned width, Random& random);

/// The bits of 2 to that power, or of infinity if it is too large.
ir::WideInt power_of_two(unsigned width, int exponent);

/// The IR's spelling of the number with these bits.
std::string float_text(const ir::WideInt& bits);

}  // namespace lockstep::fuzz::gen
