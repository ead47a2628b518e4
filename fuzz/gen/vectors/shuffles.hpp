#pragma once

#include <vector>

#include "backend/support/random.hpp"

namespace lockstep::fuzz::gen {

/// For each lane of a shuffle of two vectors with that many lanes, the lane that it takes: most often in an order that
/// one instruction makes, or that misses such an order by one lane.
std::vector<unsigned> choose_shuffle_mask(unsigned lanes, Random& random);

}  // namespace lockstep::fuzz::gen
