#pragma once

#include <span>
#include <string>

#include "backend/ir/module.hpp"

// The typing rules that the reader and the verifier share.

namespace lockstep::ir {

/// i1, or a vector of as many.
TypeId comparison_type(Types& types, TypeId compared);

/// What an index of getelementptr, after the first, selects in a type. False if it selects nothing.
TypeId indexed_member(const Module& module, TypeId type, Value index);

/// Why an operation cannot have these types, or nothing if it can. It takes the arithmetic, casts, comparisons, select,
/// freeze and the operations on vectors.
std::string find_type_fault(const Types& types, Opcode opcode, TypeId result, std::span<const TypeId> operands);

/// Whether a constant is an Expression or holds one.
bool has_expression(const Module& module, ConstantId id);

}  // namespace lockstep::ir
