#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

/// The indices, rising, of a few short cases that together have every feature of the corpus. None of them is spare.
std::vector<size_t> minimise_corpus(std::span<const KeptCase> corpus);

}  // namespace lockstep::fuzz
