#pragma once

#include <span>
#include <vector>

#include "backend/ir/analysis/grouped.hpp"
#include "backend/ir/function.hpp"

namespace lockstep::ir {

/// The edges of a defined function, and one depth-first walk from its entry. Each list has one entry for each edge.
class ControlFlow {
 public:
  explicit ControlFlow(const Function& function);

  size_t block_count() const { return walk_parents_.size(); }
  std::span<const BlockId> successors(BlockId block) const { return successors_[block]; }
  /// Includes the blocks that cannot be reached.
  std::span<const BlockId> predecessors(BlockId block) const { return predecessors_[block]; }
  bool is_reachable(BlockId block) const { return static_cast<bool>(walk_parents_[block]); }
  /// These two list only the blocks that can be reached.
  std::span<const BlockId> preorder() const { return preorder_; }
  std::span<const BlockId> reverse_postorder() const { return reverse_postorder_; }
  /// Where the walk came to the block from; the entry is its own parent.
  BlockId walk_parent(BlockId block) const { return walk_parents_[block]; }

 private:
  Grouped<BlockId, BlockId> successors_;
  Grouped<BlockId, BlockId> predecessors_;
  IdVector<BlockId, BlockId> walk_parents_;
  std::vector<BlockId> preorder_;
  std::vector<BlockId> reverse_postorder_;
};

}  // namespace lockstep::ir
