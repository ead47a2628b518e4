#pragma once

#include <cstdint>
#include <vector>

#include "backend/mir/function.hpp"

namespace lockstep::mir {

using LoopId = Id<struct LoopTag>;

/// The blocks from `first` to `last` of the order. The first is the header.
struct Loop {
  uint32_t first = 0;
  uint32_t last = 0;
  LoopId parent;
};

/// The reachable blocks in reverse postorder, but with the blocks of each loop together. Every block but the entry
/// comes after one of its predecessors, and so after its dominators. Where that leaves a choice, the source order
/// stays.
struct BlockOrder {
  std::vector<BlockId> blocks;
  IdVector<BlockId, uint32_t> rank;
  /// The innermost, or false. An irreducible loop is headed by the entry that was reached first.
  IdVector<BlockId, LoopId> loop_of;
  IdVector<LoopId, Loop> loops;

  bool is_header(BlockId block) const { return loop_of[block] && loops[loop_of[block]].first == rank[block]; }
};

BlockOrder order_blocks(const Function& function);

}  // namespace lockstep::mir
