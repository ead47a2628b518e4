#include "backend/ir/analysis/loops.hpp"

#include <ranges>

// Headers are taken from the bottom of the dominator tree up, so inner loops come first. Each walks backwards from its
// latches, and steps over a loop that is already known in one move, to that loop's header.

namespace lockstep::ir {

LoopForest::LoopForest(const ControlFlow& flow, const DominatorTree& dominators) : innermost_(flow.block_count()) {
  std::vector<BlockId> pending;
  for (const BlockId header : std::views::reverse(dominators.preorder())) {
    for (const BlockId latch : flow.predecessors(header)) {
      if (flow.is_reachable(latch) && dominators.dominates(header, latch)) pending.push_back(latch);
    }
    if (pending.empty()) continue;
    innermost_[header] = loops_.add({.header = header, .outermost = LoopId(loops_.size())});
    claim_blocks(flow, innermost_[header], pending);
  }
  for (Loop& loop : std::views::reverse(loops_)) {
    loop.depth = loop.parent ? loops_[loop.parent].depth + 1 : 1;
    if (loop.parent) loop.outermost = loops_[loop.parent].outermost;
  }
}

void LoopForest::claim_blocks(const ControlFlow& flow, LoopId loop, std::vector<BlockId>& pending) {
  while (!pending.empty()) {
    BlockId block = pending.back();
    pending.pop_back();
    if (!flow.is_reachable(block)) continue;
    if (innermost_[block]) {
      const LoopId inner = outermost_so_far(innermost_[block]);
      if (inner == loop) continue;
      loops_[inner].parent = loops_[inner].outermost = loop;
      block = loops_[inner].header;
    } else {
      innermost_[block] = loop;
    }
    for (const BlockId predecessor : flow.predecessors(block)) pending.push_back(predecessor);
  }
}

/// While the forest is being built, `outermost` is the link of a union-find structure.
LoopId LoopForest::outermost_so_far(LoopId loop) {
  while (loops_[loop].outermost != loop) {
    loops_[loop].outermost = loops_[loops_[loop].outermost].outermost;
    loop = loops_[loop].outermost;
  }
  return loop;
}

}  // namespace lockstep::ir
