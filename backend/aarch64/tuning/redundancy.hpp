#pragma once

#include "backend/aarch64/machine.hpp"

namespace lockstep::aarch64 {

/// In SSA form: drops the masks of bits that are zero already, which the selectors cannot see across blocks, and the
/// comparisons whose flags are still set.
void remove_redundancy(mir::Function& function, const Machine& machine);

}  // namespace lockstep::aarch64
