#pragma once

#include <cstdint>
#include <string>

namespace lockstep::fuzz {

/// The text of a case file: a module with a function `f`, after one `; args:` line for each input. It is a pure
/// function of its arguments, and has one defined result and final memory for every input, listed or not.
std::string generate_program(uint64_t seed, uint64_t index);

}  // namespace lockstep::fuzz
