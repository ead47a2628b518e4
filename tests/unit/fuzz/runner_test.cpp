#include "fuzz/campaign/runner.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "backend/support/diagnostic.hpp"
#include "backend/support/random.hpp"
#include "fuzz/campaign/gate.hpp"
#include "reports/storage.hpp"

namespace lockstep::fuzz {
namespace {

// Each letter of a case is an item, and says what becomes of it.
class Letters final : public Check {
 public:
  explicit Letters(std::vector<std::string> cases) : cases_(std::move(cases)) {}

  std::string_view name() const override { return "letters"; }
  std::string_view extension() const override { return ".txt"; }
  uint64_t generated_cases() const override { return cases_.size(); }
  unsigned time_limit_seconds() const override { return 1; }

  Case generate(uint64_t /*seed*/, uint64_t index) override {
    if (cases_[index] == "generator") std::abort();
    return {"case.txt", cases_[index]};
  }

  void run(const Case& input, Tally& tally) override {
    for (const char letter : input.text) {
      if (letter == 'K') std::raise(SIGKILL);
      if (letter == 'T') throw std::logic_error("value " + std::to_string(input.text.size()) + " is wrong");
      if (letter == 'I') throw InputError("unreadable");
      if (letter == 'A') abort_with_message();
      if (letter == 'H') spin();
      tally.record(letter == 'D' ? Outcome::Disagree : Outcome::Agree);
      tally.sample("letter", letter);
      if (letter == 'D') tally.add({.kind = "wrong-letter", .cause = "D", .summary = input.text});
    }
  }

  Case shrink(const Case& failing, const StillFails& still_fails) override {
    for (const Part& part : split(failing)) {
      if (still_fails(part.input)) return part.input;
    }
    return failing;
  }

  std::vector<Part> split(const Case& batch) const override {
    std::vector<Part> parts;
    for (const char letter : batch.text) parts.push_back({{batch.name, {letter}}, 1});
    return parts.size() > 1 ? parts : std::vector<Part>();
  }

 private:
  static void spin() {
    for (;;) std::signal(SIGUSR1, SIG_DFL);
  }

  static void abort_with_message() {
    std::fputs("assertion at line 12 failed\n", stderr);
    std::abort();
  }

  std::vector<std::string> cases_;
};

Tally run(std::vector<std::string> cases, uint64_t jobs = 2, Shard shard = {}) {
  Letters check(std::move(cases));
  return run_check(check, seeded_plan(check, 1, std::nullopt, shard, jobs)).tally;
}

const Finding& only_finding(const Tally& tally) {
  EXPECT_EQ(tally.findings.size(), 1U);
  return tally.findings.at(tally.findings.empty() ? "" : tally.findings.begin()->first);
}

std::vector<std::string> mixed_cases() {
  Random random(7);
  std::vector<std::string> cases(120);
  for (std::string& text : cases) text = {random.pick(std::string_view("abcdefghijklmnopqrDDTK")), 'z'};
  return cases;
}

TEST(Runner, GroupsFailuresByCauseAndShrinksTheFirst) {
  const Tally tally = run({"ab", "cDe", "fgD"});
  EXPECT_EQ(tally[Outcome::Agree], 6U);
  EXPECT_EQ(tally[Outcome::Disagree], 2U);
  const Finding& finding = only_finding(tally);
  EXPECT_EQ(finding.count, 2U);
  EXPECT_EQ(finding.index, 1U);
  EXPECT_EQ(finding.example.text, "D");
  EXPECT_EQ(finding.summary, "D");
}

TEST(Runner, PinsACrashToItsItemAndKeepsTheOthers) {
  const Tally tally = run({"ab", "cAde", "fg"});
  EXPECT_EQ(tally[Outcome::Agree], 7U);
  EXPECT_EQ(tally[Outcome::Crash], 1U);
  EXPECT_EQ(only_finding(tally).cause, "SIGABRT: assertion at line N failed");
  EXPECT_EQ(only_finding(tally).example.text, "A");
  EXPECT_TRUE(tally.counters.empty());
}

TEST(Runner, ReportsAnExceptionAsACrash) {
  const Tally tally = run({"T", "a", "bT"});
  EXPECT_EQ(tally[Outcome::Crash], 2U);
  EXPECT_EQ(only_finding(tally).cause, "value N is wrong");
}

TEST(Runner, ReportsAHangAndGoesOn) {
  const Tally tally = run({"H", "a", "b"}, 1);
  EXPECT_EQ(tally[Outcome::Agree], 2U);
  EXPECT_EQ(only_finding(tally).kind, "hang");
}

TEST(Runner, SurvivesACrashInTheGenerator) {
  const Tally tally = run({"generator", "a"});
  EXPECT_EQ(tally[Outcome::Agree], 1U);
  EXPECT_EQ(only_finding(tally).example.text, "; Generating case 0 failed.\n");
}

TEST(Runner, CountsEveryItemWhenTooManyCrash) {
  const Tally tally = run({std::string(100, 'T'), "TT", "a"});
  EXPECT_EQ(tally.cases(), 103U);
  EXPECT_GT(tally[Outcome::Inconclusive], 0U);
}

TEST(Runner, GivesTheSameResultForAnyNumberOfJobs) {
  const std::string alone = reports::pack(run(mixed_cases(), 1));
  EXPECT_EQ(reports::pack(run(mixed_cases(), 5)), alone);
}

TEST(Runner, ShardsAddUpToTheWhole) {
  Tally sum;
  for (uint64_t index = 0; index < 3; ++index) sum.merge(run(mixed_cases(), 2, {index, 3}));
  EXPECT_EQ(reports::pack(sum), reports::pack(run(mixed_cases())));
}

TEST(Runner, AMalformedCaseIsAFindingOnlyIfWeGeneratedIt) {
  EXPECT_EQ(only_finding(run({"I"})).kind, "refused-input");
  Letters check({});
  EXPECT_THROW(replay(check, {"case.txt", "I"}), MalformedCase);
}

}  // namespace
}  // namespace lockstep::fuzz
