#pragma once

#include <array>

#include "fuzz/gen/writer.hpp"

namespace lockstep::fuzz::gen {

/// Branches on `test`, and gives a phi of the two values. Either arm may be empty, or compute on with its value.
Value choose_by_branch(FunctionWriter& writer, const Value& test, std::array<Value, 2> values);

/// Writes a few operations on the values in scope, and returns one value that depends on all of them. With the Poison
/// feature, some have flags that hold for some inputs only: see `ModuleWriter::is_partial`.
Value write_tiny_body(FunctionWriter& writer);

}  // namespace lockstep::fuzz::gen
