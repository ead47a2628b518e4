#pragma once

#include "backend/ir/module.hpp"

namespace lockstep::isel {

/// Reshapes prepared IR so that the selectors make better code of it. Every instruction and block keeps its number, and
/// new ones come after them, so MIR that was made without this step still refers to the right ones.
void tune(ir::Module& module);

}  // namespace lockstep::isel
