#include "backend/isel/prepare/tuning/reciprocal.hpp"

namespace lockstep::isel {

// Rounding 2^k / divisor up makes multiplier * divisor exceed 2^k by an error below the divisor. The product then
// exceeds the true quotient by dividend * error / (divisor * 2^k), which cannot reach the next whole number while
// dividend * error < 2^k (Granlund and Montgomery, 1994).
Reciprocal find_reciprocal(uint64_t divisor, unsigned width, unsigned bits) {
  __uint128_t quotient = (__uint128_t{1} << width) / divisor;
  __uint128_t remainder = (__uint128_t{1} << width) % divisor;
  for (unsigned shift = 0;; ++shift) {
    if (divisor - remainder < __uint128_t{1} << (width + shift - bits)) return {quotient + 1, shift};
    quotient = 2 * quotient + 2 * remainder / divisor;
    remainder = 2 * remainder % divisor;
  }
}

}  // namespace lockstep::isel
