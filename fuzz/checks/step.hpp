#pragma once

#include <memory>

#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

/// Runs single instructions in the stepper and in Unicorn, and compares the registers, flags, memory and PC.
std::unique_ptr<Check> make_step_check(const CheckContext& context);

}  // namespace lockstep::fuzz
