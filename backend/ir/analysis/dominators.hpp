#pragma once

#include "backend/ir/analysis/control_flow.hpp"

namespace lockstep::ir {

class DominatorTree {
 public:
  explicit DominatorTree(const ControlFlow& flow);

  /// False for the entry, and for a block that cannot be reached.
  BlockId parent(BlockId block) const { return nodes_[block].parent; }
  std::span<const BlockId> children(BlockId block) const { return children_[block]; }
  uint32_t depth(BlockId block) const { return nodes_[block].depth; }
  /// The reachable blocks, each just before all that it dominates.
  std::span<const BlockId> preorder() const { return preorder_; }
  /// The places in the preorder, from the first to one past the last, of all that a block dominates.
  std::pair<uint32_t, uint32_t> subtree(BlockId block) const {
    return {nodes_[block].number, nodes_[block].number + nodes_[block].size};
  }
  /// A block dominates itself. One that cannot be reached is dominated by all, and dominates no other kind.
  bool dominates(BlockId above, BlockId below) const {
    return nodes_[below].size == 0 || nodes_[below].number - nodes_[above].number < nodes_[above].size;
  }

 private:
  struct Node {
    BlockId parent;
    uint32_t depth = 0;
    /// The subtree is the `size` blocks of the preorder from `number` on.
    uint32_t number = 0;
    uint32_t size = 0;
  };

  IdVector<BlockId, Node> nodes_;
  Grouped<BlockId, BlockId> children_;
  std::vector<BlockId> preorder_;
};

}  // namespace lockstep::ir
