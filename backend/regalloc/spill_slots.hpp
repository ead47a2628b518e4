#pragma once

#include "backend/regalloc/liveness.hpp"

namespace lockstep::regalloc {

/// Gives each spilled value a slot, shared between values whose lives do not overlap, and writes it into the COPY
/// instructions from `first_new` on, which until now named the value.
void assign_spill_slots(mir::Function& function, const Liveness& liveness, mir::InstructionId first_new);

}  // namespace lockstep::regalloc
