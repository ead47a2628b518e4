#pragma once

#include <span>

#include "backend/sched/processor.hpp"

namespace lockstep::sched {

/// A phi and its next value share a register only if every read of the phi comes before that value is made. Otherwise
/// the edge into the phi needs a move.
class PhiOrder {
 public:
  explicit PhiOrder(const mir::Function& function);

  /// The phi that reads the value, if any.
  mir::VirtualRegister phi_of(mir::VirtualRegister value) const { return phis_[value]; }
  /// Moves each plain computation of a next value below the phi's readers, as far as its own readers allow. The graph,
  /// whose edges all lead forwards, can then keep it there.
  void sink_next_values(std::span<mir::InstructionId> code, const tables::TargetTables& tables) const;

 private:
  const mir::Function& function_;
  IdVector<mir::VirtualRegister, mir::VirtualRegister> phis_;
};

}  // namespace lockstep::sched
