#pragma once

#include <optional>
#include <vector>

#include "backend/tables/target_tables.hpp"

namespace lockstep::oracle {

/// The type of each row of a rule's pattern, those that no test asks about included. It has kind None for an immediate,
/// a block, a slot or a symbol, and for an operation with no result.
std::vector<tables::ValueType> pattern_types(const tables::TargetTables& tables, tables::RuleId rule);

/// The number that goes with a row's test, if it has that test.
std::optional<int64_t> find_test(const tables::TargetTables& tables, const tables::PatternNode& row, tables::Test test);

}  // namespace lockstep::oracle
