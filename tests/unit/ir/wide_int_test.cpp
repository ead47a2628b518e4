#include "backend/ir/wide_int.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <string_view>

namespace lockstep::ir {
namespace {

std::string parsed(unsigned width, std::string_view text, unsigned base = 10) {
  const std::optional<WideInt> value = WideInt::parse(width, text, base);
  return value ? value->to_unsigned_string() : "refused";
}

TEST(WideInt, ParsesWhatFitsAsSignedOrUnsigned) {
  EXPECT_EQ(parsed(8, "255"), "255");
  EXPECT_EQ(parsed(8, "256"), "refused");
  EXPECT_EQ(parsed(8, "-128"), "128");
  EXPECT_EQ(parsed(8, "-129"), "refused");
  EXPECT_EQ(parsed(1, "0000000000000000000000001"), "1");
  EXPECT_EQ(parsed(64, "18446744073709551615"), "18446744073709551615");
  EXPECT_EQ(parsed(64, "18446744073709551616"), "refused");
  EXPECT_EQ(parsed(65, "1ffffffffffffffff", 16), "36893488147419103231");
  EXPECT_EQ(parsed(65, "20000000000000000", 16), "refused");
}

TEST(WideInt, RefusesAnythingButDigits) {
  for (const char* text : {"", "-", "--1", "+1", "1a", "1 ", "12345678901234567890x"}) {
    EXPECT_EQ(parsed(128, text), "refused") << text;
  }
}

}  // namespace
}  // namespace lockstep::ir
