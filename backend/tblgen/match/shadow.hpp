#pragma once

#include <vector>

#include "backend/tables/target_tables.hpp"

namespace lockstep::tblgen {

/// For each rule, an earlier one that matches every input that it matches, in each selector that has it; or false.
std::vector<tables::RuleId> find_shadows(const tables::TargetTables& tables);

}  // namespace lockstep::tblgen
