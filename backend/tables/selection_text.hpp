#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "backend/tables/target_tables.hpp"

namespace lockstep::tables {

/// The enumerator's name.
std::string_view test_name(Test test);

/// What the number of a test stands for: "G_ADD", "i32", "GPR". Empty for a test that has none.
std::string describe_test_value(const TargetTables& tables, Test test, int64_t value);

/// "ADDWri (aarch64/Integer.td:40)"
std::string describe_rule(const TargetTables& tables, RuleId rule);

}  // namespace lockstep::tables
