#pragma once

#include <string_view>

#include "backend/mir/function.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::sched {

/// Null for a processor that has no model. Throws InputError if the description has no such processor.
const tables::MachineModelRow* find_model(const tables::TargetTables& tables, std::string_view processor);

/// Reorders the instructions of a selected function in SSA form, within its blocks, to hide latencies.
void schedule(mir::Function& function, const tables::TargetTables& tables, const tables::MachineModelRow& model);

}  // namespace lockstep::sched
