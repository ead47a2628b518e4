#pragma once

#include <span>

#include "backend/ir/module.hpp"

namespace lockstep::ir {

/// What a well-typed instruction comes to, if its constant operands decide that: a constant or one of its operands.
/// False otherwise. It never folds away undefined behaviour, nor chooses a NaN's payload.
Value fold(Module& module, const Instruction& instruction, std::span<const Value> operands);

}  // namespace lockstep::ir
