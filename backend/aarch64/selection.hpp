#pragma once

#include "backend/isel/abi/target.hpp"
#include "backend/mir/function.hpp"

namespace lockstep::aarch64 {

/// AArch64's part in instruction selection, bound to a description by name.
struct Selection {
  /// Throws InputError if the description lacks a register or an instruction.
  explicit Selection(const tables::TargetTables& tables);

  isel::Target target;

  /// The pseudo instruction for which `finalize_selection` makes a branch, and the branches that it uses.
  tables::Opcode select_by_branch;
  tables::Opcode branch_if_bit;
  tables::Opcode branch;
  /// `orr wD, wzr, wN` clears the upper half of a register.
  tables::Opcode or_32;
  tables::Register zero_32;
};

/// finalize-isel, which follows either selector: removes copies and needless zero extensions, and runs the custom
/// inserters.
void finalize_selection(const Selection& selection, mir::Function& function);

}  // namespace lockstep::aarch64
