#pragma once

#include "backend/ir/module.hpp"

namespace lockstep::ir {

/// Turns each constant expression among a function's operands into instructions: before its user, or on the incoming
/// edge of a phi.
void expand_expressions(Module& module, Function& function);

}  // namespace lockstep::ir
