#pragma once

#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

/// Shrinks a case file to one input and few instructions, and gives it the interpreter's result as `; expect:`.
///
/// A candidate is offered to `still_fails` only if it verifies and the interpreter finds it as well defined as the
/// original: comparing outputs alone would slide into undefined behaviour, and lose the bug.
Case reduce_program(const Case& failing, const StillFails& still_fails);

}  // namespace lockstep::fuzz
