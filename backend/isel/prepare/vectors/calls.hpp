#pragma once

#include "backend/isel/prepare/vectors/vector.hpp"

// A vector crosses a call as the scalars that AAPCS64 puts in the same places: a 64-bit one as a double, and a 128-bit
// one as an fp128. So signatures lose their vectors here, and the selectors' calls never see one.

namespace lockstep::isel::vectors {

/// Changes the signature of the function that is being built. Returns, for each old parameter that has a vector, an
/// instruction in no block that stands for it in the old code; otherwise false.
std::vector<ir::InstructionId> rewrite_parameters(VectorBuilder& builder);
/// Defines those instructions. This goes first in the entry block.
void receive_parameters(VectorBuilder& builder, std::span<const ir::InstructionId> stand_ins);

/// These two replace `builder.original`.
Leaves expand_call(VectorBuilder& builder);
void expand_return(VectorBuilder& builder);

}  // namespace lockstep::isel::vectors
