#pragma once

#include <span>
#include <string>

#include "backend/ir/module.hpp"

namespace lockstep::ir {

/// What is wrong with one instruction taken alone, or nothing. Its operands must exist, and `operand_types` are theirs.
std::string find_instruction_fault(const Module& module, const Function& function, const Instruction& instruction,
                                   std::span<const TypeId> operand_types);

/// What is wrong with passing a value of this type as an argument or a result with these attributes, or nothing.
std::string find_passing_fault(const Module& module, TypeId type, AttributesId attributes);

}  // namespace lockstep::ir
