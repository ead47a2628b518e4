#pragma once

#include <functional>
#include <span>
#include <vector>

#include "backend/tblgen/match/plan.hpp"

namespace lockstep::tblgen {

/// The steps with which the selector's executor follows the plan.
std::vector<tables::MatchStep> encode_plan(const Plan& plan, const Conjunctions& rules, tables::Selector selector);

/// Gives steps a lasting home.
using KeepSteps = std::function<std::span<const tables::MatchStep>(const std::vector<tables::MatchStep>&)>;

/// Fills in every layout of both selectors' tables, from the rules.
void build_match_tables(tables::SelectionTables& selection, Grouping grouping, const KeepSteps& keep);

}  // namespace lockstep::tblgen
