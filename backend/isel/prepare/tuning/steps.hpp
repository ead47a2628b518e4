#pragma once

// The parts of `tune`, in order. Like the selectors, they take poison for whatever bits the machine computes.

#include "backend/ir/module.hpp"

namespace lockstep::isel {

/// Turns a division or remainder by a constant into a multiplication.
void expand_constant_divisions(ir::Module& module, ir::FunctionId id);
/// Turns a branch on `a && b` or `a || b` into two.
void split_branch_conditions(ir::Module& module, ir::FunctionId id);
/// A selector sees one block at a time, so what it could fold into an instruction is repeated in that one's block.
void sink_foldable_operands(ir::Module& module, ir::FunctionId id);

/// How many operands name each instruction.
IdVector<ir::InstructionId, uint32_t> count_uses(const ir::Function& function);

}  // namespace lockstep::isel
