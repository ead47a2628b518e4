#pragma once

#include "backend/ir/analysis/grouped.hpp"
#include "backend/ir/function.hpp"

namespace lockstep::ir {

struct Use {
  InstructionId user;
  uint32_t operand = 0;
};

/// Where each instruction of a function is, and what uses it.
class DefUse {
 public:
  explicit DefUse(const Function& function);

  /// In the order of the layout.
  std::span<const Use> uses(InstructionId id) const { return uses_[id]; }
  /// False for an instruction that has been deleted.
  BlockId block_of(InstructionId id) const { return blocks_[id]; }

 private:
  Grouped<InstructionId, Use> uses_;
  IdVector<InstructionId, BlockId> blocks_;
};

}  // namespace lockstep::ir
