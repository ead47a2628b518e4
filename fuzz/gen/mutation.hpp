#pragma once

#include <optional>
#include <string>

#include "backend/support/random.hpp"
#include "reports/result.hpp"

namespace lockstep::fuzz {

/// A case file that differs from the original in a few operations, operands or constants, and has only inputs on
/// which the interpreter finds it defined. Nothing if too few of them are. Throws InputError if the original is bad.
std::optional<std::string> mutate_program(const reports::Case& original, Random& random);

}  // namespace lockstep::fuzz
