#include "fuzz/coverage/minimise.hpp"

#include <algorithm>
#include <queue>
#include <ranges>
#include <unordered_map>

namespace lockstep::fuzz {
namespace {

struct Candidate {
  /// New features for each byte of text, when last counted. It can only have fallen since.
  double worth;
  size_t index;

  bool operator<(const Candidate& other) const {
    return worth != other.worth ? worth < other.worth : index > other.index;
  }
};

}  // namespace

std::vector<size_t> minimise_corpus(std::span<const KeptCase> corpus) {
  std::unordered_map<Feature, size_t> holders;
  const auto weigh = [&](size_t index) {
    const auto added =
        std::ranges::count_if(corpus[index].features, [&](Feature feature) { return !holders.contains(feature); });
    return Candidate{static_cast<double>(added) / static_cast<double>(corpus[index].input.text.size() + 1), index};
  };
  std::priority_queue<Candidate> queue;
  for (size_t index = 0; index < corpus.size(); ++index) queue.push(weigh(index));

  std::vector<size_t> chosen;
  while (!queue.empty()) {
    const Candidate best = weigh(queue.top().index);
    queue.pop();
    if (best.worth == 0) continue;
    if (!queue.empty() && best < queue.top()) {
      queue.push(best);
      continue;
    }
    chosen.push_back(best.index);
    for (const Feature feature : corpus[best.index].features) ++holders[feature];
  }

  // Later choices may have made an earlier one needless.
  std::vector<size_t> needed;
  for (const size_t index : std::views::reverse(chosen)) {
    const std::vector<Feature>& features = corpus[index].features;
    if (std::ranges::any_of(features, [&](Feature feature) { return holders[feature] == 1; })) {
      needed.push_back(index);
    } else {
      for (const Feature feature : features) --holders[feature];
    }
  }
  std::ranges::sort(needed);
  return needed;
}

}  // namespace lockstep::fuzz
