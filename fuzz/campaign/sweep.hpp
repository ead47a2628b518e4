#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "fuzz/checks/words/batch.hpp"
#include "reports/storage.hpp"

namespace lockstep::fuzz {

struct Sweep {
  /// Both are included.
  uint32_t first = 0;
  uint32_t last = ~uint32_t{0};
  Shard shard;
  uint64_t jobs = 1;
};

/// Puts each word through each check, but for the cases that the checkpoint has settled. A case with a finding is
/// never settled, so a later run tries it again. `save` is called now and then, and at the end, with the checkpoint
/// up to date.
void run_sweep(std::span<const std::unique_ptr<Check>> checks, const Sweep& sweep, reports::Checkpoint& checkpoint,
               const std::function<void(std::vector<reports::CheckResult> results, bool complete)>& save);

}  // namespace lockstep::fuzz
