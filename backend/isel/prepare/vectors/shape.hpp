#pragma once

#include "backend/ir/module.hpp"

namespace lockstep::isel {

/// Rewrites a function's vectors into those that fill one register, and their operations into those that the rules
/// cover. docs/vectors.md lists both. Throws InputError, at its line, for a vector that the backend cannot compile.
void shape_vectors(ir::Module& module, ir::FunctionId id);

}  // namespace lockstep::isel
