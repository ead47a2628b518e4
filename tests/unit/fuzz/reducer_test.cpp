#include "fuzz/reduce/reducer.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "fuzz/checks/comparison.hpp"
#include "fuzz/gen/program.hpp"

namespace lockstep::fuzz {
namespace {

bool divides(const Case& input) { return input.text.find("sdiv") != std::string::npos; }

TEST(Reducer, ShrinksFarAndOffersOnlyDefinedPrograms) {
  std::vector<size_t> sizes;
  for (uint64_t index = 0; sizes.size() < 15; ++index) {
    const Case original{"case.ll", generate_program(2, index)};
    if (!divides(original) || instruction_count(parse_case_file(original.name, original.text).module) < 30) continue;
    const Case reduced = reduce_program(original, [](const Case& candidate) {
      for (const Reference& reference : interpret_inputs(parse_case_file(candidate.name, candidate.text))) {
        EXPECT_EQ(reference.interpretation.outcome, oracle::Outcome::Value) << candidate.text;
      }
      return divides(candidate);
    });
    const CaseFile file = parse_case_file(reduced.name, reduced.text);
    ASSERT_TRUE(divides(reduced));
    ASSERT_EQ(file.inputs.size(), 1U);
    EXPECT_EQ(file.inputs.front().expected, interpret_inputs(file).front().interpretation.value);
    sizes.push_back(instruction_count(file.module));
  }
  std::ranges::sort(sizes);
  EXPECT_LE(sizes[sizes.size() / 2], 3U);
}

TEST(Reducer, LeavesWhatItCannotShrink) {
  const Case original{"case.ll", generate_program(2, 0)};
  EXPECT_EQ(reduce_program(original, [](const Case& /*candidate*/) { return false; }).text, original.text);
}

}  // namespace
}  // namespace lockstep::fuzz
