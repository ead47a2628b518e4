#pragma once

// A cause is named after the first program that shows it, so two runs can give one bug two ids. Its patterns tell.

#include <span>

#include "reports/result.hpp"

namespace lockstep::reports {

/// Whether one run would have taken the two for one bug.
bool share_pattern(const Finding& one, const Finding& other);

/// Gives a bug, in each shard's tally of one check, the name that it has in the shard whose case came first.
void agree_on_causes(std::span<Tally* const> shards);

}  // namespace lockstep::reports
