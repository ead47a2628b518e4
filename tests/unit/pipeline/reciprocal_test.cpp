#include "backend/isel/prepare/tuning/reciprocal.hpp"

#include <gtest/gtest.h>

#include <bit>

namespace lockstep::isel {
namespace {

constexpr int width = 10;

TEST(Reciprocal, DividesEveryUnsignedNumberOfANarrowWidth) {
  for (int64_t divisor = 3; divisor < 1 << width; ++divisor) {
    if (std::has_single_bit<uint64_t>(divisor)) continue;
    const auto [multiplier, shift] = find_reciprocal(divisor, width, width);
    ASSERT_TRUE(multiplier < 2 << width) << divisor;
    for (int64_t dividend = 0; dividend < 1 << width; ++dividend)
      ASSERT_EQ(dividend * static_cast<int64_t>(multiplier) >> (width + shift), dividend / divisor) << divisor;
  }
}

TEST(Reciprocal, DividesEverySignedNumberOfANarrowWidth) {
  constexpr int64_t limit = 1 << (width - 1);
  for (int64_t divisor = 3; divisor < limit; ++divisor) {
    if (std::has_single_bit<uint64_t>(divisor)) continue;
    const auto [multiplier, shift] = find_reciprocal(divisor, width, width - 1);
    ASSERT_TRUE(multiplier < 1 << width) << divisor;
    for (int64_t dividend = -limit; dividend < limit; ++dividend) {
      const int64_t floor = dividend * static_cast<int64_t>(multiplier) >> (width + shift);
      ASSERT_EQ(floor + (dividend < 0 ? 1 : 0), dividend / divisor) << divisor;
    }
  }
}

}  // namespace
}  // namespace lockstep::isel
