#include "fuzz/step/edges.hpp"

#include <algorithm>
#include <array>

#include "backend/expr/floats.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::fuzz {

uint64_t edge_integer(unsigned bits, Random& random) {
  const uint64_t near = random.between(-1, 1);
  uint64_t value = 0;
  switch (random.below(10)) {
    case 0: break;
    case 1: value = near; break;
    case 2: value = (uint64_t{1} << (bits - 1)) + near; break;
    case 3: value = random.between(-int64_t{bits} - 1, bits + 1); break;
    case 4: value = (uint64_t{1} << random.below(bits)) + near; break;
    case 5: value = low_mask(random.below(bits + 1)) << (random.one_in(2) ? 0 : random.below(bits)); break;
    case 6: value = sign_extend(random.next(), 1 + random.below(bits)); break;
    default: value = random.next();
  }
  return value & low_mask(bits);
}

uint64_t edge_float(unsigned bits, Random& random) {
  // Where a conversion to an integer or a narrower float saturates, or stops being exact.
  constexpr std::array<int64_t, 14> limits = {-150, -127, -25, -15, 10, 15, 23, 30, 31, 32, 52, 63, 64, 127};
  const unsigned places = expr::fraction_bits(bits);
  const auto highest = static_cast<int64_t>(low_mask(bits - places - 1));
  int64_t exponent = highest / 2;
  switch (random.below(8)) {
    case 0: exponent = 0; break;
    case 1: exponent = highest; break;
    case 2: exponent = random.between(0, highest); break;
    case 3: exponent += random.pick(limits); break;
    default: exponent += random.between(-2, 4);
  }
  uint64_t fraction = 0;
  switch (random.below(4)) {
    case 0: break;
    case 1: fraction = random.below(16) << (places - 4); break;
    case 2: fraction = edge_integer(places, random); break;
    default: fraction = random.next() & low_mask(places);
  }
  return random.below(2) << (bits - 1) | std::clamp<int64_t>(exponent, 0, highest) << places | fraction;
}

__uint128_t edge_lanes(unsigned bits, bool are_floats, __uint128_t other, Random& random) {
  bits = std::min(bits, 64U);
  are_floats = are_floats && (bits == 16 || bits == 32 || bits == 64);
  __uint128_t value = 0;
  for (unsigned lowest = 0; lowest < 128; lowest += bits) {
    uint64_t lane = other >> lowest;
    switch (random.below(16)) {
      case 0:
      case 1: break;
      case 2: lane = are_floats ? lane ^ uint64_t{1} << (bits - 1) : 0 - lane; break;
      case 3: lane = random.one_in(2) ? ~lane : lane + 1; break;
      default: lane = are_floats ? edge_float(bits, random) : edge_integer(bits, random);
    }
    value |= __uint128_t{lane & low_mask(bits)} << lowest;
  }
  return value;
}

}  // namespace lockstep::fuzz
