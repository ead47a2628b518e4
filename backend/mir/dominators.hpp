#pragma once

#include "backend/mir/block_order.hpp"

namespace lockstep::mir {

/// Of a function whose blocks can all be reached.
class Dominators {
 public:
  Dominators(const Function& function, const BlockOrder& order);

  /// A block dominates itself.
  bool dominates(BlockId above, BlockId below) const {
    return spans_[below].first - spans_[above].first < spans_[above].size;
  }
  /// The immediate dominator; false for the entry.
  BlockId parent(BlockId block) const { return spans_[block].parent; }

 private:
  /// A subtree's numbers in a preorder of the dominator tree.
  struct Span {
    uint32_t first = 0;
    uint32_t size = 1;
    BlockId parent;
  };

  IdVector<BlockId, Span> spans_;
};

}  // namespace lockstep::mir
