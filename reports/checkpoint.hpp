#pragma once

#include <string>
#include <vector>

#include "reports/result.hpp"

namespace lockstep::reports {

/// What a run that was cut short has settled: the cases that had no finding, and their merged tally.
struct Checkpoint {
  struct Progress {
    std::vector<bool> settled;
    Tally tally;
    double cpu_seconds = 0;
  };

  /// Whatever must be the same in the run that goes on.
  ByName<std::string> settings;
  /// The known divergences that the settled cases may have leant on. A later run may only add to them.
  std::vector<std::string> divergences;
  ByName<Progress> checks;
  std::vector<Moment> timeline;
};

std::string to_json(const Checkpoint& checkpoint);
/// Throws InputError.
Checkpoint read_checkpoint(const std::string& path);

}  // namespace lockstep::reports
