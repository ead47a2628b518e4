#pragma once

#include "backend/aarch64/machine.hpp"
#include "backend/ir/module.hpp"

namespace lockstep::aarch64 {

/// After allocation: turns a call that the IR marks `tail`, and after which the function only returns, into a jump.
void form_tail_calls(mir::Function& function, const Machine& machine, const ir::Module& module,
                     const ir::Function& source);

}  // namespace lockstep::aarch64
