#pragma once

#include "backend/aarch64/machine.hpp"

namespace lockstep::aarch64 {

/// Puts the blocks in their final order, and numbers them so. From here on a block may fall through to the next.
/// They keep the order that they have unless `reorders`.
void place_blocks(mir::Function& function, const Machine& machine, bool reorders);

/// Replaces each conditional branch that might not reach its target with the inverse branch around a jump.
void relax_branches(mir::Function& function, const Machine& machine);

}  // namespace lockstep::aarch64
