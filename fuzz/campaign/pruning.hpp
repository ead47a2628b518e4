#pragma once

#include <cstdint>
#include <vector>

#include "fuzz/campaign/corpus.hpp"

namespace lockstep::fuzz {

struct Minimised {
  uint64_t removed = 0;
  /// Those that failed, or could not be read. They stay.
  uint64_t failed = 0;
  uint64_t features = 0;
};

/// Runs the folder's cases, and removes those whose features the others have. An interruption removes nothing.
Minimised minimise_folder(Check& check, const CorpusFolder& folder, const std::vector<Case>& cases, uint64_t jobs);

}  // namespace lockstep::fuzz
