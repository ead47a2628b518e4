#pragma once

// All that a campaign must remember to go on after it is cut short.

#include <cstdint>
#include <string>
#include <vector>

#include "fuzz/campaign/casebook.hpp"
#include "fuzz/campaign/ranges.hpp"

namespace lockstep::fuzz {

constexpr uint64_t no_limit = UINT64_MAX;

/// What the user asked for.
struct CampaignSettings {
  uint64_t seed = 1;
  uint64_t shard_index = 0;
  uint64_t shard_count = 1;
  bool guided = true;
  /// For each check, over all the shards.
  uint64_t cases = no_limit;
  uint64_t milliseconds = no_limit;
  /// Empty for the corpus in the campaign's own folder.
  std::string corpus_folder;

  void members(auto& archive) { archive(seed, shard_index, shard_count, guided, cases, milliseconds, corpus_folder); }
};

struct CheckRecord {
  /// The positions in the shard that have been run.
  Ranges done;
  /// Of those cases, but for what the casebook has.
  Tally tally;
  Casebook casebook;
  /// Of all the runs so far, rising.
  std::vector<Feature> features;
  double cpu_seconds = 0;

  void members(auto& archive) { archive(done, tally, casebook, features, cpu_seconds); }
};

struct CampaignRecord {
  CampaignSettings settings;
  /// Whatever must be the same in the run that goes on, by the name that an error gives it.
  reports::ByName<std::string> identity;
  /// The command that began it.
  std::vector<std::string> command;
  /// In seconds since 1970.
  uint64_t started = 0;
  /// On the clock, over all its runs.
  double seconds = 0;
  /// The value of `seconds` from which the limit of time counts.
  double limit_start = 0;
  /// Whether its last run reached a limit.
  bool complete = false;
  reports::ByName<CheckRecord> checks;
  std::vector<reports::Moment> timeline;

  void members(auto& archive) {
    archive(settings, identity, command, started, seconds, limit_start, complete, checks, timeline);
  }
};

}  // namespace lockstep::fuzz
