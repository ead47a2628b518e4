#include "fuzz/campaign/campaign.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <set>
#include <stdexcept>

#include "backend/support/random.hpp"
#include "fuzz/campaign/confinement.hpp"
#include "fuzz/campaign/packing.hpp"
#include "reports/counters.hpp"
#include "reports/storage.hpp"

namespace lockstep::fuzz {
namespace {

// A case is a letter, which says what becomes of it, and its index.
class Script : public Check {
 public:
  explicit Script(std::string letters, uint64_t group = 1) : letters_(std::move(letters)), group_(group) {}

  std::string_view name() const override { return "script"; }
  std::string_view extension() const override { return ".txt"; }
  uint64_t generated_cases() const override { return letters_.size(); }
  uint64_t group_size() const override { return group_; }
  unsigned time_limit_seconds() const override { return 1; }
  Case shrink(const Case& failing, const StillFails& /*still_fails*/) override { return failing; }
  bool is_provisional(const Finding& failure) const override { return failure.cause == "unknown"; }

  Case generate(uint64_t /*seed*/, uint64_t index) override {
    const char letter = letters_[index % letters_.size()];
    if (letter == 'G') std::abort();
    return {"case.txt", letter + std::to_string(index)};
  }

  void run(const Case& input, Tally& tally) override {
    const char letter = input.text.front();
    if (letter == 'K') std::raise(SIGKILL);
    if (letter == 'T') throw std::logic_error("thrown");
    if (letter == 'M') {
      for (std::vector<std::string> hoard;;) hoard.emplace_back(1 << 20, letter);
    }
    if (letter == 'H') {
      for (;;) std::signal(SIGUSR1, SIG_DFL);
    }
    tally.sample("case", std::stoull(input.text.substr(1)));
    const bool fails = letter >= 'A' && letter <= 'Z';
    tally.record(fails ? Outcome::Disagree : Outcome::Agree);
    if (fails) tally.add({.kind = "wrong", .cause = letter == 'D' ? "plain" : "unknown"});
  }

  void observe(std::span<const Case> inputs, const Guidance& guidance, std::span<Observation> results) override {
    Check::observe(inputs, guidance, results);
    for (size_t index = 0; index < inputs.size(); ++index) results[index].features.push_back(inputs[index].text[0]);
  }

  // 'F' is a false alarm and 'X' kills its triage. Any other letter is a cause, named after the first case to show it.
  Triaged triage(const Finding& failure, const Guidance& guidance, const Shrinker& /*shrinker*/) override {
    const char letter = failure.example.text.front();
    if (letter == 'X') std::abort();
    if (letter == 'F') return {Triaged::Verdict::Dismissed, failure};
    if (!is_provisional(failure)) return {.finding = failure};
    for (const Finding& cause : guidance.causes) {
      if (cause.cause.front() == letter) return {.finding = {.kind = "wrong", .cause = cause.cause}};
    }
    return {.finding = {.kind = "wrong", .cause = failure.example.text, .example = failure.example}};
  }

 private:
  std::string letters_;
  uint64_t group_;
};

CampaignRecord unguided(uint64_t cases, Shard shard = {}) {
  return {.settings = {.shard_index = shard.index, .shard_count = shard.count, .guided = false, .cases = cases}};
}

Tally run(Check& check, CampaignRecord& record, uint64_t jobs = 2, const Excuse& excuse = {}) {
  Campaign campaign(record, jobs, excuse);
  campaign.add(check, 0);
  campaign.run([] {});
  return campaign.tracks().front().result().tally;
}

Tally run(const std::string& letters, uint64_t group = 1, const Excuse& excuse = {}) {
  Script check(letters, group);
  CampaignRecord record = unguided(letters.size());
  return run(check, record, 2, excuse);
}

// "kind cause xCOUNT at EXAMPLE" for each.
std::set<std::string> findings_of(const Tally& tally) {
  std::set<std::string> findings;
  for (const auto& [key, finding] : tally.findings) {
    findings.insert(finding.kind + ' ' + finding.cause + " x" + std::to_string(finding.count) + " at " +
                    finding.example.text);
  }
  return findings;
}

std::string mixed_letters() {
  Random random(3);
  std::string letters(300, 'a');
  for (char& letter : letters)
    letter = random.pick(std::string_view("abcdefghijklmnopqrstuvwxyzabcdefghijklmnopqrstDPPQFTK"));
  return letters;
}

TEST(Ranges, AgreeWithASet) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    Ranges ranges;
    std::set<uint64_t> numbers;
    for (int step = 0; step < 8; ++step) {
      const uint64_t first = random.below(40);
      const Range range{first, first + random.below(6)};
      ranges.add(range);
      for (uint64_t number = range.first; number < range.end; ++number) numbers.insert(number);
    }
    ASSERT_EQ(ranges.size(), numbers.size());
    for (Ranges gaps = ranges.gaps(50); !gaps.empty();) ASSERT_TRUE(numbers.insert(gaps.take(1).first).second);
    ASSERT_EQ(numbers.size(), 50U);
  }
}

TEST(Campaign, PinsEachDeathToItsCaseAndRunsTheRestOnce) {
  for (const uint64_t group : {1, 8}) {
    const Tally tally = run("abcKdefgTaGbcdefKabc", group);
    EXPECT_EQ(findings_of(tally), (std::set<std::string>{"crash SIGKILL x2 at K3", "crash thrown x1 at T8",
                                                         "crash SIGABRT x1 at ; Generating case 10 failed.\n"}));
    EXPECT_EQ(tally[Outcome::Crash], 4U);
    EXPECT_EQ(tally[Outcome::Agree], 16U);
    EXPECT_EQ(tally.histogram("case").counts.size(), 16U);
  }
}

TEST(Campaign, ReportsAHangAndGoesOn) {
  const Tally tally = run("aHb");
  EXPECT_EQ(findings_of(tally), std::set<std::string>{"hang it ran past its time limit x1 at H1"});
  EXPECT_EQ(tally[Outcome::Agree], 2U);
}

TEST(Campaign, ReportsAWorkerThatOutgrowsItsMemory) {
  struct Patient : Script {
    using Script::Script;
    unsigned time_limit_seconds() const override { return 60; }
  } check("aMb");
  CampaignRecord record = unguided(3);
  limit_worker_memory(400);
  const Tally tally = run(check, record);
  limit_worker_memory(default_worker_mebibytes);
  EXPECT_EQ(findings_of(tally), std::set<std::string>{"out-of-memory it held more than N MiB x1 at M1"});
  EXPECT_EQ(tally[Outcome::Agree], 2U);
}

TEST(Campaign, GroupsProvisionalFailuresByTheCauseThatTriageNames) {
  const Tally tally = run("aPbQPFXDPD");
  EXPECT_EQ(findings_of(tally), (std::set<std::string>{"wrong P1 x3 at P1", "wrong Q3 x1 at Q3",
                                                       "wrong unknown x1 at X6", "wrong plain x2 at D7"}));
  EXPECT_EQ(tally[Outcome::Disagree], 7U);
  EXPECT_EQ(tally[Outcome::Inconclusive], 1U);
}

TEST(Campaign, CountsTheCasesOfAnAcceptedCauseAsKnown) {
  const Tally tally = run("aPQPDD", 1, [](std::string_view /*check*/, const Finding& finding) {
    return finding.cause == "Q2" ? "" : "accepted";
  });
  EXPECT_EQ(tally[Outcome::Known], 4U);
  EXPECT_EQ(tally[Outcome::Disagree], 1U);
  for (const auto& [key, finding] : tally.findings) EXPECT_EQ(finding.known.empty(), finding.cause == "Q2");
}

TEST(Campaign, WithoutGuidanceGivesOneResultForAnyJobsGroupsAndResumptions) {
  Script alone(mixed_letters());
  CampaignRecord whole = unguided(300);
  const Tally expected = run(alone, whole, 1);
  EXPECT_EQ(expected.cases(), 300U);

  Script grouped(mixed_letters(), 32);
  CampaignRecord first = unguided(77);
  run(grouped, first, 5);
  auto resumed = unpacked<CampaignRecord>(packed(first));
  resumed.settings.cases = 300;
  EXPECT_EQ(reports::pack(run(grouped, resumed, 3)), reports::pack(expected));
}

TEST(Campaign, WithoutGuidanceShardsAddUpToTheWhole) {
  Script check("abDcTdeFfgK", 4);
  Tally sum;
  for (uint64_t index = 0; index < 3; ++index) {
    CampaignRecord shard = unguided(50, {index, 3});
    sum.merge(run(check, shard));
  }
  CampaignRecord whole = unguided(50);
  EXPECT_EQ(reports::pack(sum), reports::pack(run(check, whole)));
}

TEST(Campaign, RunsTheStoredCorpusFirstAndKeepsOnlyWhatIsNew) {
  Script check("abD");
  CampaignRecord record{.settings = {.cases = 30}};
  Campaign campaign(record, 1, {});
  campaign.add(check, 0, {{"stored.txt", "z1000"}, {"stored.txt", "a1001"}});
  campaign.run([] {});
  std::vector<std::string> kept;
  for (const KeptCase& each : campaign.tracks().front().guidance().corpus) kept.push_back(each.input.text);
  EXPECT_EQ(kept, (std::vector<std::string>{"z1000", "a1001", "b4"}));
  EXPECT_EQ(campaign.tracks().front().result().tally.cases(), 30U);
}

TEST(Triage, AFailureThatStillWaitsIsReportedUnlessItsKindIs) {
  Script check("a");
  Casebook book;
  Triage triage(check, book, {}, {});
  for (const char* text : {"P0", "Q1"}) {
    Tally failure;
    check.run({"case.txt", text}, failure);
    give_examples(failure, {"case.txt", text});
    triage.add(take_failure(failure, 0));
  }
  Tally tally;
  triage.report(tally);
  EXPECT_EQ(findings_of(tally), std::set<std::string>{"wrong unknown x1 at P0"});
  EXPECT_EQ(tally[Outcome::Disagree], 2U);
  EXPECT_EQ(tally.counter(reports::untriaged_counter), 2U);
}

}  // namespace
}  // namespace lockstep::fuzz
