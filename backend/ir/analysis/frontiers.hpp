#pragma once

#include "backend/ir/analysis/dominators.hpp"

namespace lockstep::ir {

/// Finds iterated dominance frontiers, each in time near the number of edges into its own blocks.
class FrontierFinder {
 public:
  FrontierFinder(const ControlFlow& flow, const DominatorTree& dominators);

  /// Where definitions in these reachable blocks meet.
  std::vector<BlockId> iterated_frontier(std::span<const BlockId> definitions);

 private:
  void set_depth(size_t edge, uint32_t depth);
  void take_edges(size_t node, size_t node_first, size_t node_last, BlockId root);

  const DominatorTree& dominators_;
  /// The targets of all edges, by the place of the source in the tree's preorder; and where each place starts.
  std::vector<BlockId> targets_;
  std::vector<uint32_t> first_edges_;
  /// A binary tree over the edges, which holds the least depth of the targets below each node.
  size_t leaf_count_ = 0;
  std::vector<uint32_t> least_depths_;
  std::vector<uint32_t> taken_;
  IdVector<BlockId, bool> is_found_;
};

}  // namespace lockstep::ir
