#pragma once

#include "backend/aarch64/machine.hpp"

namespace lockstep::aarch64 {

/// After expansion: where blocks end with the same instructions, keeps one copy of those, to which the others jump.
void merge_tails(mir::Function& function, const Machine& machine);

}  // namespace lockstep::aarch64
