// A case is a stretch of neighbouring words, which every decoder gets through much faster than random ones. The
// checks take turns, a round of cases each, so that a sweep that is cut short has done the same words for all.

#include "fuzz/campaign/sweep.hpp"

#include <algorithm>
#include <chrono>

#include "backend/support/bits.hpp"
#include "fuzz/campaign/gate.hpp"
#include "fuzz/campaign/progress.hpp"

namespace lockstep::fuzz {
namespace {

constexpr uint64_t words_per_case = 65536;
constexpr uint64_t cases_per_job_and_round = 64;
constexpr std::chrono::seconds save_interval(10);

class Sweeper {
 public:
  Sweeper(std::span<const std::unique_ptr<Check>> checks, const Sweep& sweep, reports::Checkpoint& checkpoint)
      : checks_(checks),
        sweep_(sweep),
        stretch_(words_per_case * sweep.shard.count),
        cases_(divide_up(uint64_t{sweep.last} - sweep.first + 1, stretch_)) {
    for (const std::unique_ptr<Check>& check : checks) {
      reports::Checkpoint::Progress& kept = checkpoint.checks[std::string(check->name())];
      kept.settled.resize(cases_);
      kept_.push_back(&kept);
      results_.push_back({std::string(check->name()), kept.tally, {}, kept.cpu_seconds});
    }
  }

  uint64_t cases() const { return cases_; }
  uint64_t settled() const {
    uint64_t count = 0;
    for (const auto* kept : kept_) count += std::ranges::count(kept->settled, true);
    return count;
  }

  // False if some case was left.
  bool run_round(size_t check, uint64_t first_case, uint64_t last_case, Progress& progress) {
    reports::Checkpoint::Progress& kept = *kept_[check];
    std::vector<uint64_t> indices;
    for (uint64_t index = first_case; index < last_case; ++index) {
      if (!kept.settled[index]) indices.push_back(index);
    }
    const Plan plan{indices.size(), [&](uint64_t position) { return indices[position]; },
                    [&](uint64_t index) { return generate(index); }, sweep_.jobs};
    size_t received = 0;
    run_cases(*checks_[check], plan, [&](const CaseResult& result) {
      ++received;
      results_[check].tally.merge(result.tally);
      results_[check].cpu_seconds += result.cpu_seconds;
      if (result.tally.findings.empty()) {
        kept.settled[result.index] = true;
        kept.tally.merge(result.tally);
        kept.cpu_seconds += result.cpu_seconds;
      }
      size_t findings = 0;
      for (const reports::CheckResult& each : results_) findings += each.tally.findings.size();
      progress.advance(findings);
    });
    return received == indices.size();
  }

  std::vector<reports::CheckResult> results() const {
    std::vector<reports::CheckResult> results;
    results.reserve(checks_.size());
    for (size_t check = 0; check < checks_.size(); ++check) {
      results.push_back(finish_result(*checks_[check], results_[check].tally, results_[check].cpu_seconds));
    }
    return results;
  }

 private:
  Case generate(uint64_t index) const {
    const uint64_t first = sweep_.first + index * stretch_;
    return range_case(first, std::min<uint64_t>(first + stretch_ - 1, sweep_.last), sweep_.shard);
  }

  std::span<const std::unique_ptr<Check>> checks_;
  Sweep sweep_;
  uint64_t stretch_;
  uint64_t cases_;
  // Both by check.
  std::vector<reports::Checkpoint::Progress*> kept_;
  std::vector<reports::CheckResult> results_;
};

}  // namespace

void run_sweep(std::span<const std::unique_ptr<Check>> checks, const Sweep& sweep, reports::Checkpoint& checkpoint,
               const std::function<void(std::vector<reports::CheckResult>, bool)>& save) {
  Sweeper sweeper(checks, sweep, checkpoint);
  Progress progress("sweep", sweeper.cases() * checks.size(), sweeper.settled());
  const uint64_t round = cases_per_job_and_round * sweep.jobs;
  auto saved = std::chrono::steady_clock::now();
  bool complete = true;
  for (uint64_t first = 0; first < sweeper.cases() && complete; first += round) {
    for (size_t check = 0; check < checks.size() && complete; ++check) {
      complete = sweeper.run_round(check, first, std::min(first + round, sweeper.cases()), progress);
    }
    if (std::chrono::steady_clock::now() - saved < save_interval) continue;
    save(sweeper.results(), false);
    saved = std::chrono::steady_clock::now();
  }
  save(sweeper.results(), complete);
}

}  // namespace lockstep::fuzz
