#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fuzz/campaign/crew.hpp"
#include "fuzz/campaign/ranges.hpp"
#include "fuzz/checks/check.hpp"
#include "fuzz/checks/words/batch.hpp"

namespace lockstep::fuzz {

/// What a worker brings back from some cases.
struct Harvest {
  /// Of all the cases, but for what is in `failures`.
  Tally tally;
  /// For each case that failed, its findings and its outcomes of Disagree and Crash.
  std::vector<Tally> failures;
  /// The passing cases that had a new feature.
  std::vector<KeptCase> novel;

  void members(auto& archive) { archive(tally, failures, novel); }
};

/// Counts the files of an earlier corpus that the check refused.
constexpr std::string_view unreadable_counter = "unreadable_corpus_cases";

/// The cases that a worker had in hand, as its logbook has them.
struct Attempt {
  Range positions;
  /// Empty if it was generating the one case.
  std::vector<Case> inputs;

  void members(auto& archive) { archive(positions, inputs); }
};

/// Makes and runs a shard's cases of one check, which it numbers by position, from 0.
struct Explorer {
  Check& check;
  uint64_t seed = 0;
  Shard shard;
  /// That of the first shard's first case.
  uint64_t first_index = 0;
  /// The check sees it only if it is enabled, but novelty is always judged by it.
  Guidance guidance;
  /// An earlier night's corpus, which takes the positions from `first_stored`.
  std::vector<Case> stored;
  uint64_t first_stored = 0;

  uint64_t index_at(uint64_t position) const { return first_index + position * shard.count + shard.index; }

  /// In a worker.
  Harvest explore(Range positions, Logbook& logbook) const;
  /// In a worker: finds which of the cases, or of a batch's items, killed another, and what the others come to.
  Harvest investigate(const Attempt& attempt, const TaskResult& death) const;
  /// Blames the first case and runs nothing.
  Harvest blame(const Attempt& attempt, const TaskResult& death) const;

 private:
  const Guidance& shown_guidance() const;
  bool is_stored(uint64_t position) const { return position - first_stored < stored.size(); }
  Case case_at(uint64_t position) const;
  std::vector<Observation> observe(std::span<const Case> inputs) const;
  std::vector<Observation> observe_halves_apart(std::span<const Case> inputs, const TaskResult& death) const;
  void gather(const Attempt& attempt, std::vector<Observation> observations, std::vector<Feature>& covered,
              Harvest& harvest) const;
};

/// Sorts them, and drops those that repeat.
void make_rising(std::vector<Feature>& features);
/// Adds features to a rising list. False if it had them all. They must be rising too.
bool add_features(std::vector<Feature>& covered, std::span<const Feature> features);

}  // namespace lockstep::fuzz
