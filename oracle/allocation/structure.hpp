#pragma once

#include <exception>
#include <string>

#include "backend/mir/function.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::oracle {

/// Leaves the allocation checker at the first fault.
struct AllocationFault : std::exception {
  explicit AllocationFault(std::string text) : message(std::move(text)) {}
  std::string message;
};

struct Allocation {
  const mir::Function& before;
  const mir::Function& after;
  const tables::TargetTables& tables;

  bool is_new(mir::InstructionId id) const { return id.index >= before.instructions.size(); }
  bool is_new(mir::BlockId id) const { return id.index >= before.blocks.size(); }
  /// Whether an instruction of `before` computes a value from nothing, and so may be dropped and repeated.
  bool is_constant(mir::InstructionId id) const;
  [[noreturn]] void fail(mir::BlockId block, mir::InstructionId id, std::string_view message) const;
};

/// That `after` is `before` with physical registers that obey each instruction's constraints, less phis and constants,
/// and with only moves, constants and blocks that split an edge added. Throws AllocationFault.
void check_structure(const Allocation& allocation);

}  // namespace lockstep::oracle
