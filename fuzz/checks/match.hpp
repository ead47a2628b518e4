#pragma once

#include <memory>

#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

/// Every layout of each selector's match table chooses the rule and the captures that a naive matcher does: on the
/// selections of programs, on inputs made from each rule, and, by the static checker, on all inputs.
std::unique_ptr<Check> make_match_check(const CheckContext& context);

/// The first fixed cases compile nothing: they are the static check, and inputs made from the rules.
uint64_t table_case_count(const tables::TargetTables& tables);

}  // namespace lockstep::fuzz
