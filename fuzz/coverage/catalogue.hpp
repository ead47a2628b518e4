#pragma once

#include <cstdint>
#include <vector>

#include "backend/tables/target_tables.hpp"
#include "reports/result.hpp"

namespace lockstep::fuzz::coverage {

/// Counts one program's points in the tally. Leaves in `keys` those that it covers, each once and in rising order.
void record(std::vector<uint64_t>& keys, reports::Tally& tally);

/// Replaces those counts by a row for each rule, legaliser action and combine of each selector, covered or not.
void list(const tables::TargetTables& tables, reports::Tally& tally);

/// Adds the share of each selector's rules that is covered, from those rows.
void add_metrics(const reports::Tally& tally, reports::Metrics& metrics);

}  // namespace lockstep::fuzz::coverage
