#include <gtest/gtest.h>

#include <string>

#include "backend/expr/parse.hpp"

namespace lockstep::expr {
namespace {

constexpr Input inputs[] = {{"wide", 64}, {"byte", 8}};

uint64_t value_of(std::string_view text, int64_t wide = 0, int64_t byte = 0) {
  std::vector<Node> pool(3);
  const Expr expression = parse(text, {.inputs = inputs}, pool);
  const int64_t values[] = {wide, byte};
  return evaluate(pool, expression, values);
}

std::string error_of(std::string_view text, unsigned width = 0) {
  std::vector<Node> pool;
  try {
    parse(text, {inputs, width}, pool);
  } catch (const SyntaxError& error) {
    EXPECT_TRUE(pool.empty());
    return std::to_string(error.offset) + ": " + error.what();
  }
  return "accepted";
}

TEST(Expr, ComparisonsBindLooserThanBitwiseOperators) {
  EXPECT_EQ(value_of("wide & 3 == 2", 6), 1U);
  EXPECT_EQ(value_of("1 + 2 * 3 << 1 | 1"), 15U);
  EXPECT_EQ(value_of("wide > 1 && wide <= 3 || false", 3), 1U);
  EXPECT_EQ(value_of("wide == 1 ? 10 : wide == 2 ? 20 : 30", 2), 20U);
}

TEST(Expr, NumbersTakeTheWidthOfWhatTheyMeet) {
  EXPECT_EQ(value_of("byte + 1", 0, 255), 0U);
  EXPECT_EQ(value_of("byte == -1", 0, -1), 1U);
  EXPECT_EQ(value_of("byte & ~(1 << 7)", 0, 0xff), 0x7fU);
  EXPECT_EQ(value_of("-1"), ~uint64_t{0});
}

TEST(Expr, SignedOperationsReadTheTopBitOfTheirOwnWidth) {
  EXPECT_EQ(value_of("byte < 1", 0, 0x80), 0U);
  EXPECT_EQ(value_of("slt(byte, 1)", 0, 0x80), 1U);
  EXPECT_EQ(value_of("concat(sle(byte, 5), sge(byte, 5), sgt(byte, 5))", 0, 5), 0b110U);
  EXPECT_EQ(value_of("ashr(byte, 2)", 0, 0x80), 0xe0U);
  EXPECT_EQ(value_of("sext(byte, 12)", 0, 0x80), 0xf80U);
  EXPECT_EQ(value_of("zext(byte, 12)", 0, 0x80), 0x80U);
  EXPECT_EQ(value_of("concat(sdiv(byte, 2), srem(byte, 2))", 0, -7), 0xfdffU);
}

TEST(Expr, CountsAndPermutesBits) {
  EXPECT_EQ(value_of("concat(clz(byte), ctz(byte), popcount(byte))", 0, 0b00101100), 0x020203U);
  EXPECT_EQ(value_of("concat(clz(byte), ctz(byte))"), 0x0808U);
  EXPECT_EQ(value_of("reverse(byte)", 0, 0b11000010), 0b01000011U);
  EXPECT_EQ(value_of("rotr(byte, 9)", 0, 0x03), 0x81U);
  EXPECT_EQ(value_of("replicate(wide, 4)", 0xf5), 0x5555555555555555U);
  EXPECT_EQ(value_of("concat(wide[3:0], wide[7])", 0x85), 0b01011U);
}

TEST(Expr, EveryOperationIsTotal) {
  EXPECT_EQ(value_of("byte / 0", 0, 7), 0xffU);
  EXPECT_EQ(value_of("byte % 0", 0, 7), 7U);
  EXPECT_EQ(value_of("sdiv(wide, -1)", INT64_MIN), uint64_t{1} << 63);
  EXPECT_EQ(value_of("srem(wide, -1)", INT64_MIN), 0U);
  EXPECT_EQ(value_of("wide << 64 | wide >> 200", -1), 0U);
  EXPECT_EQ(value_of("mask(wide)", 1000), ~uint64_t{0});
  EXPECT_EQ(value_of("replicate(wide, 0)", 1), 0U);
}

TEST(Expr, ALaterLetHidesAnEarlierName) {
  EXPECT_EQ(value_of("let twice = wide * 2; // comment\n let wide = twice + 1; let unused = 9; wide", 4), 9U);
  EXPECT_EQ(value_of("let first = wide + 1; let second = first + 1; first", 4), 5U);
}

TEST(Expr, ErrorsPointAtTheFault) {
  EXPECT_EQ(error_of("wide + byte"), "7: this has 8 bits where 64 are needed: use zext, sext or a slice");
  EXPECT_EQ(error_of("byte == 256"), "8: 256 does not fit in 8 bits");
  EXPECT_EQ(error_of("wide & 1", 1), "0: this has 64 bits where 1 is needed: compare it with something");
  EXPECT_EQ(error_of("1 + wids"), "4: unknown name 'wids'; did you mean 'wide'?");
  EXPECT_EQ(error_of("popcnt(wide)"), "0: unknown function 'popcnt'; did you mean 'popcount'?");
  EXPECT_EQ(error_of("byte[8]"), "0: [8:8] is no slice of [7:0]");
  EXPECT_EQ(error_of("concat(wide, byte)"), "13: this makes 72 bits, and the limit is 64");
  EXPECT_EQ(error_of("(wide"), "5: expected ')'");
  EXPECT_EQ(error_of("0x10000000000000000"), "0: expected a number of at most 64 bits");
}

TEST(Expr, SizeAndDepthAreBounded) {
  EXPECT_EQ(error_of(std::string(100'000, '(')), "65: an expression may nest at most 64 deep");
  std::string sum = "wide";
  for (int term = 0; term < 300; ++term) sum += "+wide";
  EXPECT_EQ(error_of(sum), "0: an expression may have at most 255 operations and values");
}

}  // namespace
}  // namespace lockstep::expr
