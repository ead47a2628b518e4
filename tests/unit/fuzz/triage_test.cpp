#include "fuzz/triage/triage.hpp"

#include <gtest/gtest.h>

#include "fuzz/triage/shape.hpp"

namespace lockstep::fuzz {
namespace {

// It gets wrong every program that has these three operations.
class FastSelector final : public Subject {
 public:
  ir::Dialect dialect() const override { return {}; }
  size_t batch() const override { return 1; }
  Blame blame(const Program& /*reduced*/, const Mismatch& /*mismatch*/) override { return {"fast"}; }
  std::optional<Finding> examine(const Case& input) override {
    return Finding{.kind = "wrong-value", .example = input};
  }
  std::optional<FailingCandidate> search(std::span<const Program> candidates, const Wanted& /*wanted*/) override {
    for (size_t index = 0; index < candidates.size(); ++index) {
      if (shape_of(candidates[index].file).contains({{"mul", "sub", "xor"}}))
        return FailingCandidate{index, {"wrong-value"}};
    }
    return std::nullopt;
  }
};

std::string cause_beside(std::vector<std::string> patterns) {
  const Finding failure{.kind = "wrong-value",
                        .example = {"case.ll",
                                    "; args: 3\ndefine i32 @f(i32 %x) {\n  %a = mul i32 %x, %x\n  %b = sub i32 %a, %x\n"
                                    "  %c = xor i32 %b, %x\n  ret i32 %c\n}\n"},
                        .family = "fast"};
  const Finding earlier{.kind = "wrong-value", .cause = "earlier", .family = "slow", .patterns = std::move(patterns)};
  FastSelector subject;
  return triage_program(failure, std::span(&earlier, 1), nullptr, subject).finding.cause;
}

TEST(Triage, GivesAModeThePatternsOfABugThatItShares) {
  EXPECT_EQ(cause_beside({"fast: wrong code | mul, select, sub", "slow: wrong code | mul, sub"}), "earlier");
}

TEST(Triage, KeepsApartABugThatOnlyAnotherModeHas) {
  EXPECT_EQ(cause_beside({"slow: wrong code | mul, sub"}), "mul, sub, xor");
}

TEST(Triage, TakesBothExtensionsOfAnArgumentForOneBug) {
  EXPECT_TRUE(is_variant({{"zext"}, {"zeroext"}}, {{"sext"}, {"signext"}}));
  EXPECT_FALSE(is_variant({{"zext"}}, {{"sext"}, {"signext"}}));
  EXPECT_FALSE(is_variant({{"zext"}, {"zeroext"}}, {{"sdiv"}, {"signext"}}));
}

}  // namespace
}  // namespace lockstep::fuzz
