#pragma once

#include "backend/aarch64/machine.hpp"

namespace lockstep::aarch64 {

/// In SSA form: moves the making of constants and addresses out of loops, and shares it between nearby blocks.
void hoist_constants(mir::Function& function, const Machine& machine);

}  // namespace lockstep::aarch64
