#pragma once

#include <vector>

#include "backend/support/arena.hpp"
#include "backend/tblgen/match/plan.hpp"

namespace lockstep::tblgen {

/// The steps with which the selector's executor follows the plan.
std::vector<tables::MatchStep> encode_plan(const Plan& plan, const Conjunctions& rules, tables::Selector selector);

/// Fills in every layout of both selectors' tables, from the rules.
void build_match_tables(tables::SelectionTables& selection, Arena& arena);

}  // namespace lockstep::tblgen
