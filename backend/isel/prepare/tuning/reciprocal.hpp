#pragma once

#include <cstdint>

namespace lockstep::isel {

/// For every dividend below 2^bits, the quotient is `dividend * multiplier >> (width + shift)`. The multiplier may have
/// one bit more than the width.
struct Reciprocal {
  __uint128_t multiplier;
  unsigned shift;
};

/// With the least shift. The divisor is above 2 and no power of two, the width is at most 64, and `bits` is at most the
/// width. The bound also holds for the dividend 2^bits itself, as the magnitude of the most negative number needs.
Reciprocal find_reciprocal(uint64_t divisor, unsigned width, unsigned bits);

}  // namespace lockstep::isel
