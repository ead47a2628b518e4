#pragma once

#include <vector>

#include "backend/ir/module.hpp"

namespace lockstep::ir {

/// What is malformed: at most one fault for each function or other global. Empty for a valid module.
std::vector<Diagnostic> find_faults(const Module& module);

/// Throws those faults as an InputError.
void verify(const Module& module);

}  // namespace lockstep::ir
