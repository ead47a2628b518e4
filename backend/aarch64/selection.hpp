#pragma once

#include "backend/aarch64/machine.hpp"
#include "backend/isel/abi/target.hpp"
#include "backend/mir/function.hpp"

namespace lockstep::aarch64 {

/// AArch64's part in instruction selection.
struct Selection {
  explicit Selection(const Machine& description);

  const Machine& machine;
  isel::Target target;
  /// The pseudo instruction that the custom inserter replaces. False if the description has none.
  tables::Opcode select_by_branch;
};

/// finalize-isel, which follows either selector. It lets instructions read the sources of copies and the zero
/// register, drops zero extensions that the architecture has made already, and runs the custom inserter.
void finalize_selection(const Selection& selection, mir::Function& function);

}  // namespace lockstep::aarch64
