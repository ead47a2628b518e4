#include "backend/ir/analysis/control_flow.hpp"

#include <algorithm>

namespace lockstep::ir {

ControlFlow::ControlFlow(const Function& function) : walk_parents_(function.blocks.size()) {
  successors_ = {block_count(), [&](const auto& add) {
                   for (const BlockId block : function.layout) {
                     function.for_each_successor(block, [&](BlockId target) { add(block, target); });
                   }
                 }};
  predecessors_ = {block_count(), [&](const auto& add) {
                     for (const BlockId block : function.layout) {
                       for (const BlockId target : successors(block)) add(target, block);
                     }
                   }};

  preorder_.reserve(function.layout.size());
  reverse_postorder_.reserve(function.layout.size());
  IdVector<BlockId, uint32_t> edges_followed(block_count());
  BlockId block = function.entry();
  walk_parents_[block] = block;
  preorder_.push_back(block);
  while (reverse_postorder_.size() < preorder_.size()) {
    if (edges_followed[block] == successors(block).size()) {
      reverse_postorder_.push_back(block);
      block = walk_parents_[block];
    } else if (const BlockId target = successors(block)[edges_followed[block]++]; !is_reachable(target)) {
      walk_parents_[target] = block;
      preorder_.push_back(target);
      block = target;
    }
  }
  std::ranges::reverse(reverse_postorder_);
}

}  // namespace lockstep::ir
