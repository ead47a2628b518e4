#include <gtest/gtest.h>

#include "backend/pipeline/builtin_tables.hpp"
#include "fuzz/checks/schedule.hpp"

namespace lockstep::fuzz {
namespace {

/// Of the first finding among some generated programs; empty if there is none.
std::string first_cause(Check& check, uint64_t programs) {
  for (uint64_t index = 0; index < programs; ++index) {
    Tally tally;
    check.run(check.generate(1, check.fixed_cases() + index), tally);
    if (!tally.findings.empty()) return tally.findings.begin()->second.cause;
  }
  return "";
}

TEST(ScheduleCheck, FindsEachKindOfDependenceWhenItIsDropped) {
  const CheckContext context{pipeline::builtin_tables(), "corpus"};
  for (size_t kind = 0; kind < sched::dependence_names.size(); ++kind) {
    const auto check = make_faulty_schedule_check(context, static_cast<sched::DependenceKind>(kind));
    EXPECT_EQ(first_cause(*check, 100), "a dependence is broken: " + std::string(sched::dependence_names[kind]));
  }
  EXPECT_EQ(first_cause(*make_schedule_check(context), 20), "");
}

}  // namespace
}  // namespace lockstep::fuzz
