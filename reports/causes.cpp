#include "reports/causes.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::reports {
namespace {

/// A sighting of the first finding, with no example of its own.
Finding repeat(const Finding& first, const Finding& later) {
  return {.kind = first.kind,
          .compiler = first.compiler,
          .cause = first.cause,
          .count = later.count,
          .index = later.index,
          .family = first.family,
          .modes = later.modes,
          .known = later.known,
          .patterns = later.patterns,
          .stored_id = first.stored_id};
}

}  // namespace

bool share_pattern(const Finding& one, const Finding& other) {
  return std::ranges::find_first_of(one.patterns, other.patterns) != one.patterns.end();
}

void agree_on_causes(std::span<Tally* const> shards) {
  std::vector<std::pair<Finding*, const Tally*>> sightings;
  for (Tally* shard : shards) {
    for (auto& [key, finding] : shard->findings) {
      if (!finding.patterns.empty()) sightings.emplace_back(&finding, shard);
    }
  }
  std::ranges::stable_sort(sightings, {}, [](const auto& sighting) { return sighting.first->index; });
  for (auto later = sightings.begin(); later != sightings.end(); ++later) {
    // A shard's own triage has told its findings apart already.
    const auto first = std::find_if(sightings.begin(), later, [&](const auto& earlier) {
      return earlier.second != later->second && share_pattern(*earlier.first, *later->first);
    });
    if (first != later) *later->first = repeat(*first->first, *later->first);
  }
  for (Tally* shard : shards) {
    for (auto& [key, finding] : std::exchange(shard->findings, {})) shard->add(std::move(finding));
  }
}

}  // namespace lockstep::reports
