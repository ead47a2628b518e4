#pragma once

// A campaign keeps every worker busy with jobs of a few seconds at most. Each is forked afresh, so it sees the guidance
// as it then stands, and no memory builds up. Work on failures comes first; the rest of the time goes to new cases,
// most of it to the main check. The parent runs nothing of a check but `catalogue` and `metrics`.

#include <cstdint>
#include <functional>
#include <list>
#include <optional>
#include <vector>

#include "fuzz/campaign/gate.hpp"
#include "fuzz/campaign/track.hpp"

namespace lockstep::fuzz {

/// The check that gets most of a campaign's time.
constexpr std::string_view main_check = "execution";

class Campaign {
 public:
  /// Goes on from the record, and keeps it up to date.
  Campaign(CampaignRecord& record, uint64_t jobs, Excuse excuse);

  /// Its cases are those from `first_index`, after `stored`, which is an earlier corpus.
  void add(Check& check, uint64_t first_index, std::vector<Case> stored = {});
  /// Runs until a limit or an interruption, and calls `glance` several times a second. No worker outlives it.
  void run(const std::function<void()>& glance);

  const CampaignRecord& record() const { return record_; }
  const std::list<Track>& tracks() const { return tracks_; }
  /// How far it is towards the nearer of its limits, from 0 to 1.
  double share_done() const;
  /// Rises whenever there is a new finding or a reduced example.
  uint64_t news() const;
  /// Adds the present moment to the timeline, and puts the results so far in the report.
  void describe(reports::Report& report);

 private:
  void work(const std::function<void()>& glance);
  std::optional<Crew::Job> next_job();
  double seconds_left() const;

  CampaignRecord& record_;
  uint64_t jobs_;
  Excuse excuse_;
  std::list<Track> tracks_;
};

/// Runs a check for the gate as a campaign does, which suits one that takes its cases in groups.
reports::CheckResult run_check_in_groups(Check& check, uint64_t seed, std::optional<uint64_t> items, Shard shard,
                                         uint64_t jobs, const Excuse& excuse);

}  // namespace lockstep::fuzz
