#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <vector>

#include "fuzz/campaign/explorer.hpp"
#include "fuzz/campaign/record.hpp"

namespace lockstep::fuzz {

/// One check's part of a campaign: it cuts the cases into jobs, and keeps the record and the guidance up to date with
/// their results. Jobs point to it, so it never moves.
class Track {
 public:
  /// The cases are those from `first_index`. `stored` is an earlier corpus, to be run first.
  Track(Check& check, CheckRecord& record, const CampaignSettings& settings, const Excuse& excuse, uint64_t first_index,
        std::vector<Case> stored);
  Track(const Track&) = delete;
  Track& operator=(const Track&) = delete;

  /// Work on the failures so far, if there is any that can start.
  std::optional<Crew::Job> next_follow_up();
  /// Whether there are cases left, and triage is not too far behind.
  bool can_explore() const;
  /// Runs about `seconds` of cases; or a whole group, if that takes no more than `max_seconds`.
  Crew::Job next_exploration(double seconds, double max_seconds, uint64_t jobs);
  /// Starts no more cases, so that triage need not wait for any.
  void close() { is_closed_ = true; }
  /// Records the deaths that nobody will look into now.
  void abandon_investigations();

  const Check& check() const { return explorer_.check; }
  const Guidance& guidance() const { return explorer_.guidance; }
  const Triage& triage() const { return triage_; }
  const CheckRecord& record() const { return record_; }
  /// The time that its workers have had in this run, and are expected to need for the running jobs.
  double seconds_used() const { return seconds_used_; }
  /// The positions that the limit on cases allows.
  uint64_t planned() const { return planned_; }
  /// Whether this run has done some of the earlier corpus, and nothing else.
  bool has_run_only_stored() const;
  reports::CheckResult result() const;

 private:
  struct Death {
    Attempt attempt;
    TaskResult result;
    bool is_investigated = false;
  };

  std::optional<Crew::Job> charged(std::optional<Crew::Job> job);
  Crew::Job investigate(std::list<Death>::iterator death);
  void survive(Range positions, const TaskResult& result, const Logbook& logbook);
  void take(Range positions, Harvest harvest);

  CheckRecord& record_;
  Explorer explorer_;
  Triage triage_;
  uint64_t planned_;
  /// Neither done nor running.
  Ranges left_;
  std::list<Death> deaths_;
  bool is_closed_ = false;
  uint64_t guided_news_ = 0;
  /// On the clock, in recent jobs; 0 before the first.
  double seconds_per_case_ = 0;
  uint64_t largest_job_ = 0;
  double seconds_used_ = 0;
};

}  // namespace lockstep::fuzz
