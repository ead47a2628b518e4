#pragma once

#include "fuzz/gen/vectors/pool.hpp"

// A step takes vectors from the pool, and adds its results to it or publishes them as scalars.

namespace lockstep::fuzz::gen {

// operations.cpp
void apply_lane_wise(VectorPool& pool);
void apply_uneven_constant(VectorPool& pool);
void apply_cast(VectorPool& pool);
void apply_bitcast(VectorPool& pool);
void apply_shuffle(VectorPool& pool);
void blend_in_shorter(VectorPool& pool);
void replace_lane(VectorPool& pool);
void extract_lane(VectorPool& pool);
void select_whole(VectorPool& pool);

// intrinsics.cpp
void reduce_lanes(VectorPool& pool);
void find_active_lane(VectorPool& pool);
void multiply_long(VectorPool& pool);
void look_up_table(VectorPool& pool);

// transfers.cpp
void store_vector(VectorPool& pool);
void gather_through_pointers(VectorPool& pool);
void merge_branches(VectorPool& pool);
void accumulate_in_loop(VectorPool& pool);
void pass_through_call(VectorPool& pool);

}  // namespace lockstep::fuzz::gen
