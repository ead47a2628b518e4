#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "backend/pipeline/builtin_tables.hpp"
#include "fuzz/checks/comparison.hpp"
#include "fuzz/checks/execution.hpp"
#include "fuzz/coverage/minimise.hpp"
#include "fuzz/coverage/points.hpp"
#include "fuzz/gen/mutation.hpp"
#include "fuzz/gen/program.hpp"
#include "fuzz/gen/rules/program.hpp"

namespace lockstep::fuzz {
namespace {

class Coverage : public testing::Test {
 protected:
  /// The status of the one rule whose pattern starts so.
  std::string status_after(const std::string& text, std::string_view pattern) {
    Tally tally;
    check->run({"case.ll", text}, tally);
    check->catalogue(tally);
    std::set<std::string> statuses;
    for (const char* catalogue : {"coverage/GlobalISel rules", "coverage/SelectionDAG rules"}) {
      for (const auto& [name, row] : tally.catalogues.at(catalogue)) {
        if (name.find(pattern) != std::string::npos && name.find("GPR32") != std::string::npos)
          statuses.insert(row.status);
      }
    }
    return statuses.size() == 1 ? *statuses.begin() : "ambiguous";
  }

  const tables::TargetTables& tables = pipeline::builtin_tables();
  const CheckContext context{tables, "no corpus"};
  const std::unique_ptr<Check> check = make_execution_check(context);
};

constexpr std::string_view reverses_above_nine = R"(
define i32 @f(i32 %x) {
entry:
  %big = icmp ugt i32 %x, 9
  br i1 %big, label %reverse, label %keep
reverse:
  %reversed = call i32 @llvm.bitreverse.i32(i32 %x)
  %result = add nsw i32 %reversed, 1073741824
  ret i32 %result
keep:
  ret i32 %x
}
declare i32 @llvm.bitreverse.i32(i32)
)";

TEST_F(Coverage, CountsARuleOnlyIfItsCodeRanAndWasCompared) {
  const std::string code(reverses_above_nine);
  EXPECT_EQ(status_after("; args: 16\n" + code, "(bitreverse"), "covered");
  EXPECT_EQ(status_after("; args: 3\n" + code, "(bitreverse"), "selected but never run");
  // The sum overflows, so the result is poison.
  EXPECT_EQ(status_after("; args: 3\n; args: 18\n" + code, "(bitreverse"), "selected but never run");
  EXPECT_EQ(status_after("; args: 16\n" + code, "(bswap"), "not covered");
}

TEST_F(Coverage, DerivedProgramsReachTheirOwnRules) {
  constexpr size_t stride = 7;
  constexpr int attempts = 12;
  size_t tried = 0;
  size_t reached = 0;
  Random random(1);
  for (size_t number = 0; number < tables.selection.rules.size(); number += stride, ++tried) {
    const tables::RuleId rule(number);
    for (int attempt = 0; attempt < attempts; ++attempt) {
      const std::optional<std::string> text = derive_program(tables, rule, random);
      if (!text) continue;
      const Case program{"case.ll", *text};
      Observation seen;
      check->observe({&program, 1}, {}, {&seen, 1});
      ASSERT_EQ(seen.tally[Outcome::Agree], 1U) << *text;
      if (std::ranges::count(seen.features, coverage::Point::of(tables::Selector::SelectionDag, rule).key()) == 0)
        continue;
      ++reached;
      break;
    }
  }
  EXPECT_GE(100 * reached, 95 * tried);
}

TEST(Mutation, ChangesProgramsAndKeepsThemDefined) {
  Random random(1);
  size_t changed = 0;
  for (uint64_t index = 0; index < 400; ++index) {
    const Case original{"case.ll", generate_program(3, index)};
    const std::optional<std::string> text = mutate_program(original, random);
    if (!text) continue;
    CaseFile file = parse_case_file("case.ll", *text);
    for (const Reference& reference : interpret_inputs(file)) {
      ASSERT_EQ(reference.interpretation.outcome, oracle::Outcome::Value) << *text;
    }
    file.module = parse_case_file(original.name, original.text).module;
    changed += print_case_file(file) != *text ? 1 : 0;
  }
  EXPECT_GT(changed, 200U);
}

TEST(Minimising, KeepsEveryFeatureAndNoSpareCase) {
  Random random(1);
  std::vector<KeptCase> corpus(300);
  std::set<Feature> all;
  for (KeptCase& kept : corpus) {
    kept.input.text.assign(1 + random.below(50), ';');
    for (Feature feature = random.below(40); feature < 200; feature += 1 + random.below(60))
      kept.features.push_back(feature);
    all.insert(kept.features.begin(), kept.features.end());
  }
  const std::vector<size_t> chosen = minimise_corpus(corpus);
  std::multiset<Feature> held;
  for (const size_t index : chosen) held.insert(corpus[index].features.begin(), corpus[index].features.end());
  EXPECT_EQ(std::set(held.begin(), held.end()), all);
  for (const size_t index : chosen) {
    EXPECT_TRUE(std::ranges::any_of(corpus[index].features, [&](Feature feature) { return held.count(feature) == 1; }));
  }
}

}  // namespace
}  // namespace lockstep::fuzz
