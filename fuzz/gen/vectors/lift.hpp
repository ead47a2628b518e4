#pragma once

#include <span>

#include "fuzz/gen/writer.hpp"

namespace lockstep::fuzz::gen {

/// Writes about that many lane-wise instructions on the operands, which have one number of lanes, and gives the result.
/// They are scalar statements made to work on every lane at once, so vectors meet every operation, flag and idiom that
/// scalars do, under the same guards.
Value compute_lane_wise(FunctionWriter& writer, std::span<const Value> operands, unsigned instructions);

}  // namespace lockstep::fuzz::gen
