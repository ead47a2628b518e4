#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "backend/mir/dominators.hpp"
#include "backend/mir/function.hpp"
#include "backend/mir/stage.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::mir {

/// What a description cannot say about well-formed code. Each function gives a complaint, or an empty string.
class TargetRules {
 public:
  virtual ~TargetRules() = default;

  /// The instruction has the operands that the description lists, so far as that gives their kinds.
  virtual std::string check(const Function& function, InstructionId id, Stage stage) const = 0;
  virtual std::string check(VirtualRegisterInfo info) const = 0;
  /// The blocks that an instruction's jump table holds, or null if it has none.
  virtual const std::vector<BlockId>* jump_table(const Function& function, InstructionId id) const = 0;
  virtual tables::Register flags() const = 0;
};

struct Fault {
  std::string message;
  /// False where the fault is not in one.
  BlockId block;
  InstructionId instruction;
};

/// A control-flow graph that was found sound. Most passes leave the graph alone, so it need not be analysed after each.
struct VerifiedFlow {
  /// Each block's successors and then its predecessors, with a false id after either list.
  std::vector<BlockId> edges;
  BlockOrder order;
  std::optional<Dominators> dominators;
};

/// The first way in which a function is not what its stage promises. The ids in it must be within their tables.
std::optional<Fault> find_fault(const Function& function, Stage stage, const tables::TargetTables& tables,
                                const TargetRules& rules, VerifiedFlow* last_flow = nullptr);

/// The operands of one instruction, against the description or, for a generic opcode, against its signature. Gives a
/// complaint, or an empty string.
std::string check_operands(const Function& function, InstructionId id, Stage stage, const tables::TargetTables& tables);

}  // namespace lockstep::mir
