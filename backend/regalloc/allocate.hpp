#pragma once

#include "backend/mir/function.hpp"
#include "backend/regalloc/register_file.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::regalloc {

/// Takes a selected function out of SSA form. Blocks and instructions keep their ids, and their virtual operands become
/// physical. Phis go, and so do rematerialisable instructions, copies of which appear where their values are needed.
/// All else that is new is a COPY between a register and a register or spill slot, or a block that splits an edge.
///
/// With a `limit`, only that many registers of each bank are chosen freely.
void allocate_registers(mir::Function& function, const tables::TargetTables& tables, const RegisterFile& file,
                        unsigned limit);

}  // namespace lockstep::regalloc
