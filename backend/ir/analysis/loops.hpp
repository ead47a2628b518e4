#pragma once

#include "backend/ir/analysis/dominators.hpp"

namespace lockstep::ir {

using LoopId = Id<struct LoopTag>;

struct Loop {
  BlockId header;
  /// False for an outermost loop.
  LoopId parent;
  LoopId outermost;
  /// 1 for an outermost loop.
  uint32_t depth = 0;
};

/// The natural loops. A cycle with more than one way in is not one.
class LoopForest {
 public:
  LoopForest(const ControlFlow& flow, const DominatorTree& dominators);

  /// A loop comes before those around it.
  IdRange<LoopId> ids() const { return loops_.ids(); }
  const Loop& operator[](LoopId id) const { return loops_[id]; }
  /// The innermost loop that holds a block, or false.
  LoopId loop_of(BlockId block) const { return innermost_[block]; }
  uint32_t depth(BlockId block) const { return loop_of(block) ? loops_[loop_of(block)].depth : 0; }

 private:
  void claim_blocks(const ControlFlow& flow, LoopId loop, std::vector<BlockId>& pending);
  LoopId outermost_so_far(LoopId loop);

  IdVector<LoopId, Loop> loops_;
  IdVector<BlockId, LoopId> innermost_;
};

}  // namespace lockstep::ir
