#pragma once

#include "backend/aarch64/machine.hpp"

namespace lockstep::aarch64 {

constexpr uint64_t max_frame_bytes = uint64_t{1} << 40;

/// Gives an allocated function its prologue and epilogues, and replaces its slots and stack pseudo instructions.
/// Throws an InputError with no place if the frame is too large.
void lay_out_frame(mir::Function& function, const Machine& machine);

}  // namespace lockstep::aarch64
