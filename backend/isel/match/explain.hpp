#pragma once

#include <string>

#include "backend/isel/match/graph.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::isel {

/// Two lines, indented: the rule with its place and pattern, and whether it matches or which test stopped it.
std::string describe_attempt(const tables::TargetTables& tables, tables::Selector selector, const Graph& graph,
                             tables::RuleId rule);

/// The few rules that pass the most tests before they fail.
std::string describe_nearest_misses(const tables::TargetTables& tables, tables::Selector selector, const Graph& graph);

}  // namespace lockstep::isel
