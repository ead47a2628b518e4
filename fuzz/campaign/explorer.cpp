#include "fuzz/campaign/explorer.hpp"

#include <algorithm>
#include <iterator>

#include "fuzz/campaign/casebook.hpp"
#include "fuzz/campaign/confinement.hpp"
#include "fuzz/campaign/packing.hpp"
#include "fuzz/campaign/runner.hpp"

namespace lockstep::fuzz {
namespace {

// Calls `work` on each half, and joins the results.
std::vector<Observation> by_halves(std::span<const Case> inputs,
                                   const std::function<std::vector<Observation>(std::span<const Case>)>& work) {
  std::vector<Observation> observations = work(inputs.first(inputs.size() / 2));
  std::ranges::move(work(inputs.subspan(inputs.size() / 2)), std::back_inserter(observations));
  return observations;
}

// When no case breaks a group off on its own, the first takes the blame, so that the finding is not lost.
void keep_breakage(std::vector<Observation>& observations, const Case& first, Tally breakage) {
  const auto has_crashed = [](const Observation& observation) { return observation.tally[Outcome::Crash] != 0; };
  if (std::ranges::none_of(observations, has_crashed)) observations.front() = {blame_case(first, std::move(breakage))};
}

}  // namespace

void make_rising(std::vector<Feature>& features) {
  std::ranges::sort(features);
  features.erase(std::ranges::unique(features).begin(), features.end());
}

bool add_features(std::vector<Feature>& covered, std::span<const Feature> features) {
  const auto old_size = std::ssize(covered);
  for (const Feature feature : features) {
    if (!std::binary_search(covered.begin(), covered.begin() + old_size, feature)) covered.push_back(feature);
  }
  std::inplace_merge(covered.begin(), covered.begin() + old_size, covered.end());
  return std::ssize(covered) != old_size;
}

const Guidance& Explorer::shown_guidance() const {
  static const Guidance none;
  return guidance.enabled ? guidance : none;
}

Case Explorer::case_at(uint64_t position) const {
  if (is_stored(position)) return stored[position - first_stored];
  const uint64_t index = index_at(position);
  return index < check.fixed_cases() ? check.generate(seed, index)
                                     : check.generate_guided(seed, index, shown_guidance());
}

Harvest Explorer::explore(Range positions, Logbook& logbook) const {
  Harvest harvest;
  std::vector<Feature> covered = guidance.covered;
  for (uint64_t first = positions.first; first < positions.end; first += check.group_size()) {
    Attempt attempt{{first, std::min(first + check.group_size(), positions.end)}};
    limit_time(check.time_limit_seconds());
    for (uint64_t position = first; position < attempt.positions.end; ++position) {
      logbook.write(packed(Attempt{{position, position + 1}}));
      attempt.inputs.push_back(case_at(position));
    }
    logbook.write(packed(attempt));
    gather(attempt, observe(attempt.inputs), covered, harvest);
  }
  return harvest;
}

Harvest Explorer::investigate(const Attempt& attempt, const TaskResult& death) const {
  Harvest harvest;
  std::vector<Feature> covered = guidance.covered;
  gather(attempt, observe_halves_apart(attempt.inputs, death), covered, harvest);
  return harvest;
}

Harvest Explorer::blame(const Attempt& attempt, const TaskResult& death) const {
  const uint64_t index = index_at(attempt.positions.first);
  const Case input = attempt.inputs.empty() ? ungenerated_case(check, index) : attempt.inputs.front();
  Harvest harvest{blame_case(input, tally_of(death))};
  harvest.failures.push_back(take_failure(harvest.tally, index));
  harvest.tally.record(Outcome::Inconclusive, attempt.positions.size() - 1);
  return harvest;
}

std::vector<Observation> Explorer::observe(std::span<const Case> inputs) const {
  std::vector<Observation> observations(inputs.size());
  Tally breakage = guarded([&] {
    check.observe(inputs, shown_guidance(), observations);
    return Tally();
  });
  if (!has_broken_off(breakage)) return observations;
  if (inputs.size() == 1) return {{salvage_case(check, inputs.front(), std::move(breakage))}};
  observations = by_halves(inputs, [&](std::span<const Case> half) {
    limit_time(check.time_limit_seconds());
    return observe(half);
  });
  keep_breakage(observations, inputs.front(), std::move(breakage));
  return observations;
}

std::vector<Observation> Explorer::observe_halves_apart(std::span<const Case> inputs, const TaskResult& death) const {
  if (inputs.size() == 1) return {{salvage_case(check, inputs.front(), tally_of(death))}};
  std::vector<Observation> observations = by_halves(inputs, [&](std::span<const Case> half) {
    const TaskResult result = run_isolated(check.time_limit_seconds(), [&] { return packed(observe(half)); });
    return result.ending == TaskResult::Ending::Returned ? unpacked<std::vector<Observation>>(result.bytes)
                                                         : observe_halves_apart(half, result);
  });
  keep_breakage(observations, inputs.front(), tally_of(death));
  return observations;
}

void Explorer::gather(const Attempt& attempt, std::vector<Observation> observations, std::vector<Feature>& covered,
                      Harvest& harvest) const {
  for (size_t member = 0; member < observations.size(); ++member) {
    auto& [tally, features] = observations[member];
    const uint64_t position = attempt.positions.first + member;
    if (is_stored(position)) harvest.tally.count("corpus_cases");
    if (is_stored(position) && was_refused(tally)) {
      harvest.tally.record(Outcome::Inconclusive);
      harvest.tally.count(unreadable_counter);
      continue;
    }
    if (tally.findings.empty()) {
      make_rising(features);
      if (add_features(covered, features)) harvest.novel.push_back({attempt.inputs[member], std::move(features)});
    } else {
      give_examples(tally, attempt.inputs[member]);
      harvest.failures.push_back(take_failure(tally, index_at(position)));
    }
    harvest.tally.merge(tally);
  }
}

}  // namespace lockstep::fuzz
