#pragma once

#include "fuzz/gen/writer.hpp"

namespace lockstep::fuzz::gen {

/// Writes a few operations on the values in scope, and returns one value that depends on all of them. With the Poison
/// feature, some have flags that hold for some inputs only: see `ModuleWriter::is_partial`.
Value write_tiny_body(FunctionWriter& writer);

}  // namespace lockstep::fuzz::gen
