#include "fuzz/campaign/track.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "backend/support/bits.hpp"
#include "fuzz/campaign/gate.hpp"
#include "fuzz/campaign/packing.hpp"

namespace lockstep::fuzz {
namespace {

using Clock = std::chrono::steady_clock;
using Ending = TaskResult::Ending;

constexpr size_t max_reduced_findings = 64;
// Exploring waits while so many cases wait for triage, which keeps memory flat and drops nothing.
constexpr size_t max_queued_failures = 512;
// Nothing is known of the speed at first, and a compiler may hang on every program: jobs start small.
constexpr uint64_t first_group_size = 16;
constexpr uint64_t job_growth = 4;
constexpr uint64_t endless_cases = uint64_t{1} << 60;

}  // namespace

Track::Track(Check& check, CheckRecord& record, const CampaignSettings& settings, const Excuse& excuse,
             uint64_t first_index, std::vector<Case> stored)
    : record_(record),
      explorer_{.check = check,
                .seed = settings.seed,
                .shard = {settings.shard_index, settings.shard_count},
                .first_index = first_index,
                .guidance = {.enabled = settings.guided},
                .stored = std::move(stored),
                .first_stored = record.done.end()},
      triage_(check, record.casebook, excuse, {max_reduced_findings, settings.guided}),
      planned_(
          shard_plan(divide_up(std::min(settings.cases, endless_cases), check.batch_size()), explorer_.shard, 1).count),
      left_(record.done.gaps(planned_)) {}

std::optional<Crew::Job> Track::next_follow_up() {
  if (const auto death = std::ranges::find(deaths_, false, &Death::is_investigated); death != deaths_.end()) {
    return charged(investigate(death));
  }
  const Ranges gaps = record_.done.gaps(planned_);
  return charged(triage_.next_job(is_closed_ || gaps.empty() ? UINT64_MAX : explorer_.index_at(gaps.first())));
}

std::optional<Crew::Job> Track::charged(std::optional<Crew::Job> job) {
  if (!job) return job;
  job->finish = [this, finish = std::move(job->finish)](const TaskResult& result, const Logbook& logbook) {
    record_.cpu_seconds += result.cpu_seconds;
    finish(result, logbook);
  };
  return job;
}

bool Track::can_explore() const {
  if (left_.empty() || is_closed_) return false;
  // A gap among the cases that are done may be what triage waits for.
  return triage_.queued() < max_queued_failures || left_.first() < record_.done.end();
}

Crew::Job Track::next_exploration(double seconds, double max_seconds, uint64_t jobs) {
  if (explorer_.guidance.enabled && std::exchange(guided_news_, triage_.news()) != triage_.news()) {
    explorer_.guidance.causes = triage_.findings();
  }
  const uint64_t group = check().group_size();
  uint64_t size = std::min(group, first_group_size);
  if (seconds_per_case_ != 0) {
    const auto cases_in = [&](double time) { return static_cast<uint64_t>(time / seconds_per_case_); };
    size = std::min(std::max(cases_in(seconds), std::min(group, cases_in(max_seconds))), largest_job_ * job_growth);
    if (size > group) size -= size % group;
  }
  // The last cases are shared out, so that no worker idles while another has many to go.
  const uint64_t fair_share = std::max(divide_up(left_.size(), jobs), std::min(group, first_group_size * job_growth));
  const Range positions = left_.take(std::clamp<uint64_t>(size, 1, fair_share));
  const double expected = seconds_per_case_ * static_cast<double>(positions.size());
  seconds_used_ += expected;
  const auto work = [this, positions](Logbook& logbook) { return packed(explorer_.explore(positions, logbook)); };
  return {work, [this, positions, expected, start = Clock::now()](const TaskResult& result, const Logbook& logbook) {
            const double taken = std::chrono::duration<double>(Clock::now() - start).count();
            seconds_used_ += taken - expected;
            record_.cpu_seconds += result.cpu_seconds;
            if (result.ending != Ending::Returned) return survive(positions, result, logbook);
            const double pace = taken / static_cast<double>(positions.size());
            seconds_per_case_ = positions.size() > largest_job_ ? pace : (seconds_per_case_ + pace) / 2;
            largest_job_ = std::max(largest_job_, positions.size());
            take(positions, unpacked<Harvest>(result.bytes));
          }};
}

// The cases before the fatal ones died with their worker, and are run again.
void Track::survive(Range positions, const TaskResult& result, const Logbook& logbook) {
  if (result.ending == Ending::Terminated) return left_.add(positions);
  Death death{{{positions.first, positions.first + 1}}, result};
  if (!logbook.entry().empty()) death.attempt = unpacked<Attempt>(logbook.entry());
  const Range fatal = death.attempt.positions;
  left_.add({positions.first, fatal.first});
  left_.add({fatal.end, positions.end});
  if (death.attempt.inputs.empty() || fatal.size() * check().batch_size() == 1) {
    take(fatal, explorer_.blame(death.attempt, result));
  } else {
    deaths_.push_back(std::move(death));
  }
}

Crew::Job Track::investigate(std::list<Death>::iterator death) {
  death->is_investigated = true;
  return {[this, death](Logbook& /*logbook*/) { return packed(explorer_.investigate(death->attempt, death->result)); },
          [this, death](const TaskResult& result, const Logbook& /*logbook*/) {
            take(death->attempt.positions, result.ending == Ending::Returned
                                               ? unpacked<Harvest>(result.bytes)
                                               : explorer_.blame(death->attempt, death->result));
            deaths_.erase(death);
          }};
}

void Track::abandon_investigations() {
  for (const Death& death : deaths_) take(death.attempt.positions, explorer_.blame(death.attempt, death.result));
  deaths_.clear();
}

void Track::take(Range positions, Harvest harvest) {
  record_.done.add(positions);
  record_.tally.merge(harvest.tally);
  for (Tally& failure : harvest.failures) triage_.add(std::move(failure));
  Guidance& guidance = explorer_.guidance;
  for (KeptCase& novel : harvest.novel) {
    // Another worker may have got there first.
    if (!add_features(guidance.covered, novel.features)) continue;
    add_features(record_.features, novel.features);
    if (guidance.enabled) guidance.corpus.push_back(std::move(novel));
  }
}

bool Track::has_run_only_stored() const {
  const uint64_t run = record_.done.end() - explorer_.first_stored;
  return run != 0 && run <= explorer_.stored.size();
}

reports::CheckResult Track::result() const {
  Tally tally = record_.tally;
  triage_.report(tally);
  return finish_result(check(), std::move(tally), record_.cpu_seconds);
}

}  // namespace lockstep::fuzz
