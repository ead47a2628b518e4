#pragma once

#include <optional>
#include <string>

#include "backend/mir/function.hpp"

namespace lockstep::tables {
struct TargetTables;
}

namespace lockstep::oracle {

/// Proves that on every path each instruction of `after` reads the values that it read in `before`. These are one
/// function just before and just after the pass `pipeline::allocation_pass`. Returns the first fault, in words.
std::optional<std::string> check_allocation(const mir::Function& before, const mir::Function& after,
                                            const tables::TargetTables& tables);

}  // namespace lockstep::oracle
