#pragma once

#include <optional>
#include <string>

#include "backend/mir/function.hpp"

namespace lockstep::tables {
struct TargetTables;
}

namespace lockstep::oracle {

struct ScheduleFault {
  /// Such as "a dependence is broken: memory". It names no instruction.
  std::string cause;
  std::string message;
};

/// Proves that `after` is `before` with only independent instructions exchanged, within their blocks. These are one
/// function just before and just after a scheduling pass. Returns the first fault.
std::optional<ScheduleFault> check_schedule(const mir::Function& before, const mir::Function& after,
                                            const tables::TargetTables& tables, bool is_allocated);

}  // namespace lockstep::oracle
