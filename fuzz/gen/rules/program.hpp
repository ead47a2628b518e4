#pragma once

#include <optional>
#include <span>
#include <string>

#include "backend/support/random.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::fuzz {

/// A case file, as `generate_program` gives, around one instance of the rule's source pattern or a near miss of it.
/// Nothing if the pattern has a node for which no IR is known, or if no input was found on which it is defined.
/// With `values`, one for each row of the pattern, the instance is exact: its leaves, immediates and loads have those.
std::optional<std::string> derive_program(const tables::TargetTables& tables, tables::RuleId rule, Random& random,
                                          std::span<const __uint128_t> values = {});

}  // namespace lockstep::fuzz
