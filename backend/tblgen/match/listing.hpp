#pragma once

#include <span>
#include <string>

#include "backend/tables/target_tables.hpp"

namespace lockstep::tblgen {

/// "CheckOpcode G_ADD", "Capture 0 <- n1.in0", "Build ADDWri".
std::string describe_step(const tables::TargetTables& tables, const tables::MatchStep& step);

/// One numbered line for each step, indented by its depth in groups.
std::string list_match_table(const tables::TargetTables& tables, std::span<const tables::MatchStep> steps);

}  // namespace lockstep::tblgen
