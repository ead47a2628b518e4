#pragma once

#include "backend/mc/assembler/dialect.hpp"

namespace lockstep::aarch64 {

/// The names in `.arch` and `.cpu`, and the forms of `ldr x0, =value`.
const mc::Dialect& dialect();

}  // namespace lockstep::aarch64
