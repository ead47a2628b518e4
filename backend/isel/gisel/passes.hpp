#pragma once

#include "backend/isel/abi/context.hpp"
#include "backend/mir/function.hpp"

// GlobalISel: passes over a whole machine function, in the order in which they run.

namespace lockstep::isel::gisel {

/// Fills an empty function with generic instructions on scalars of any width.
void translate(const Context& context, mir::Function& function);
/// Leaves only i32, i64 and floating-point values, and only operations that some rule selects.
void legalize(const Context& context, mir::Function& function);
/// Simplifies legal instructions into legal instructions. Optional.
void combine(const Context& context, mir::Function& function);
void select_banks(const Context& context, mir::Function& function);
/// Throws InputError for an instruction that no rule matches.
void select_instructions(const Context& context, mir::Function& function);

}  // namespace lockstep::isel::gisel
