#pragma once

#include "backend/aarch64/symbols.hpp"

namespace lockstep::aarch64 {

/// Emits all that follows a module's functions: variables, aliases, constructors, and what is known of other symbols.
void emit_data(const ir::Module& module, Symbols& symbols, mc::Streamer& streamer);

}  // namespace lockstep::aarch64
