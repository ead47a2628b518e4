#include "backend/ir/analysis/frontiers.hpp"

#include <algorithm>
#include <bit>

// A block's frontier is the targets of those edges that leave its dominator subtree for a block no deeper than itself
// (Sreedhar and Gao). A subtree is a range of the preorder, so a range query finds just those edges. Neither are the
// frontiers stored, which is quadratic for nested loops, nor the subtree walked, which is so for many variables.

namespace lockstep::ir {
namespace {

constexpr uint32_t no_edge = ~uint32_t{0};

}  // namespace

FrontierFinder::FrontierFinder(const ControlFlow& flow, const DominatorTree& dominators)
    : dominators_(dominators), is_found_(flow.block_count()) {
  for (const BlockId block : dominators.preorder()) {
    first_edges_.push_back(targets_.size());
    for (const BlockId target : flow.successors(block)) targets_.push_back(target);
  }
  first_edges_.push_back(targets_.size());
  leaf_count_ = std::bit_ceil(targets_.size());
  least_depths_.assign(2 * leaf_count_, no_edge);
  for (size_t edge = 0; edge < targets_.size(); ++edge) set_depth(edge, dominators.depth(targets_[edge]));
}

void FrontierFinder::set_depth(size_t edge, uint32_t depth) {
  size_t node = leaf_count_ + edge;
  least_depths_[node] = depth;
  for (node /= 2; node > 0; node /= 2)
    least_depths_[node] = std::min(least_depths_[2 * node], least_depths_[2 * node + 1]);
}

void FrontierFinder::take_edges(size_t node, size_t node_first, size_t node_last, BlockId root) {
  const auto [first_place, last_place] = dominators_.subtree(root);
  if (least_depths_[node] > dominators_.depth(root) || node_last <= first_edges_[first_place] ||
      node_first >= first_edges_[last_place])
    return;
  if (node >= leaf_count_) {
    taken_.push_back(node_first);
    set_depth(node_first, no_edge);
    return;
  }
  const size_t middle = (node_first + node_last) / 2;
  take_edges(2 * node, node_first, middle, root);
  take_edges(2 * node + 1, middle, node_last, root);
}

std::vector<BlockId> FrontierFinder::iterated_frontier(std::span<const BlockId> definitions) {
  std::vector<BlockId> frontier;
  taken_.clear();
  for (const BlockId block : definitions) take_edges(1, 0, leaf_count_, block);
  // Taking a block's edges adds to the list.
  for (size_t next = 0; next < taken_.size();) {
    const BlockId block = targets_[taken_[next++]];
    if (is_found_[block]) continue;
    is_found_[block] = true;
    frontier.push_back(block);
    take_edges(1, 0, leaf_count_, block);
  }
  for (const uint32_t edge : taken_) set_depth(edge, dominators_.depth(targets_[edge]));
  for (const BlockId block : frontier) is_found_[block] = false;
  return frontier;
}

}  // namespace lockstep::ir
