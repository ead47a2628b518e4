#pragma once

#include "oracle/interpreter/cell.hpp"

namespace lockstep::oracle::interpreter {

/// Integer arithmetic, comparisons, casts and intrinsics, on bits alone: the result has no provenance. It throws Stop
/// for a division that is undefined, and returns false for one that would be so under another choice.
bool evaluate_integer(const Operation& operation);

}  // namespace lockstep::oracle::interpreter
