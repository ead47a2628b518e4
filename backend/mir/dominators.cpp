#include "backend/mir/dominators.hpp"

#include <algorithm>

namespace lockstep::mir {
namespace {

/// Cooper, Harvey and Kennedy's iteration, on ranks.
std::vector<uint32_t> immediate_dominators(const Function& function, const BlockOrder& order) {
  constexpr uint32_t unknown = ~uint32_t{0};
  std::vector<uint32_t> parents(order.blocks.size(), unknown);
  parents[0] = 0;
  std::vector<uint32_t> sources;
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t rank = 1; rank < parents.size(); ++rank) {
      sources.clear();
      for (const BlockId predecessor : function.blocks[order.blocks[rank]].predecessors) {
        if (parents[order.rank[predecessor]] != unknown) sources.push_back(order.rank[predecessor]);
      }
      // Taking the latest first climbs a long chain of predecessors once, and not once for each.
      std::ranges::sort(sources, std::greater());
      uint32_t common = sources[0];
      for (uint32_t other : sources) {
        while (common != other) {
          uint32_t& later = common > other ? common : other;
          later = parents[later];
        }
      }
      changed |= std::exchange(parents[rank], common) != common;
    }
  }
  return parents;
}

}  // namespace

Dominators::Dominators(const Function& function, const BlockOrder& order) : spans_(function.blocks.size()) {
  const std::vector<uint32_t> parents = immediate_dominators(function, order);
  const auto span = [&](uint32_t rank) -> Span& { return spans_[order.blocks[rank]]; };
  for (uint32_t rank = parents.size() - 1; rank > 0; --rank) span(parents[rank]).size += span(rank).size;
  std::vector<uint32_t> taken(parents.size(), 1);
  for (uint32_t rank = 1; rank < parents.size(); ++rank) {
    span(rank).first = span(parents[rank]).first + taken[parents[rank]];
    span(rank).parent = order.blocks[parents[rank]];
    taken[parents[rank]] += span(rank).size;
  }
}

}  // namespace lockstep::mir
