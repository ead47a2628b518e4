#pragma once

#include <memory>

#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

/// Compiles each program with both selectors, runs it under Unicorn, and compares it with the interpreter.
std::unique_ptr<Check> make_execution_check(const CheckContext& context);

}  // namespace lockstep::fuzz
