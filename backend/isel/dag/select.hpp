#pragma once

#include "backend/isel/abi/context.hpp"
#include "backend/mir/function.hpp"

namespace lockstep::isel::dag {

/// Fills an empty function with selected instructions, one block's DAG at a time: build, legalise operations and
/// types, combine, select, schedule and emit. Throws InputError for a node that no rule matches.
void select(const Context& context, mir::Function& function);

}  // namespace lockstep::isel::dag
