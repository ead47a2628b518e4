#pragma once

#include "backend/ir/instruction.hpp"
#include "backend/ir/wide_int.hpp"

namespace lockstep::ir {

/// What the passes know of the machine. A cost is a number of instructions.
class TargetCosts {
 public:
  virtual ~TargetCosts() = default;

  /// Of having a constant as this operand, beyond the instruction itself: 0 if it fits in an immediate field, or if
  /// the instruction is cheaper for knowing it.
  virtual unsigned constant_cost(const Instruction& user, size_t operand, const WideInt& value) const = 0;
};

}  // namespace lockstep::ir
