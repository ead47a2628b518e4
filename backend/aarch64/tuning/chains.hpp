#pragma once

#include <vector>

#include "backend/aarch64/machine.hpp"

namespace lockstep::aarch64 {

/// The reachable blocks in an order in which the edges that are likely to be taken most often fall through. Blocks
/// that end the program come last.
std::vector<mir::BlockId> chain_blocks(const mir::Function& function, const Machine& machine);

}  // namespace lockstep::aarch64
