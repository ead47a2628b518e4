#pragma once

#include <vector>

#include "reports/load.hpp"
#include "reports/review.hpp"

namespace lockstep::reports {

struct Merged {
  Report report;
  Review review;
  /// Some shard or run was given twice. It is counted once, and the report warns of it.
  bool has_repeats = false;
};

/// Joins shards into runs, and runs of different kinds into one report. Of the runs of one kind only the newest is in
/// the report and the others give the trend, unless `add_all`. Throws InputError if they do not belong together.
Merged merge_reports(std::vector<StoredReport> inputs, bool add_all);

}  // namespace lockstep::reports
