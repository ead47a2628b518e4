#pragma once

// Edits to the blocks of an allocated function, which has no phis to keep up.

#include <span>

#include "backend/aarch64/machine.hpp"

namespace lockstep::aarch64 {

/// The target is the last operand of every direct branch. Null if this is none, or if it goes to no block.
inline mir::Operand* target_of(mir::Function& function, mir::InstructionId id) {
  const std::span<mir::Operand> operands = function.operands(id);
  return !operands.empty() && operands.back().kind == mir::Operand::Kind::Block ? &operands.back() : nullptr;
}

/// Applies a map of blocks to every branch, jump table and successor list, and works out the predecessors again.
void retarget(mir::Function& function, const IdVector<mir::BlockId, mir::BlockId>& map);

/// Keeps just these blocks, and numbers them in this order. The entry is first, and none of them leads to another
/// block.
void renumber_blocks(mir::Function& function, std::span<const mir::BlockId> order);

/// After successors have changed. It also works out the predecessors again.
void drop_unreachable_blocks(mir::Function& function);

/// Whether it holds an expanded loop, whose branches count instructions, so that none may be added or taken away.
bool has_inner_branches(const mir::Function& function, const Machine& machine, mir::BlockId block);

}  // namespace lockstep::aarch64
