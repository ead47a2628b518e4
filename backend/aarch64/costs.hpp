#pragma once

#include "backend/ir/analysis/target_costs.hpp"

namespace lockstep::aarch64 {

/// Estimates for the IR passes. They steer the quality of the code, never its meaning.
class Costs final : public ir::TargetCosts {
 public:
  unsigned constant_cost(const ir::Instruction& user, size_t operand, const ir::WideInt& value) const override;
};

}  // namespace lockstep::aarch64
