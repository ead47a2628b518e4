#pragma once

#include <span>
#include <vector>

#include "backend/ir/module.hpp"
#include "backend/mir/function.hpp"

namespace lockstep::isel {

/// The part of a machine function that does not depend on the selector: its blocks and edges, its fixed stack slots,
/// its jump tables and the bookkeeping of its phis. Each reachable block of prepared IR becomes one machine block.
class Skeleton {
 public:
  struct PhiInput {
    ir::InstructionId phi;
    ir::Value value;
  };

  /// `function` is empty.
  Skeleton(const ir::Module& module, const ir::Function& source, mir::Function& function);

  /// The reachable blocks, each after those that dominate it.
  std::span<const ir::BlockId> order() const { return order_; }
  mir::BlockId block(ir::BlockId block) const { return blocks_[block]; }
  mir::Operand label(ir::Value block) const { return mir::Operand::of(blocks_[block.block()]); }
  /// False unless the value is an alloca of a constant size in the entry block.
  mir::SlotId slot(ir::Value value) const { return value.instruction() ? slots_[value.instruction()] : mir::SlotId(); }
  /// The immediate that names a new jump table, made of the operands of a prepared switch.
  mir::Operand add_jump_table(std::span<const ir::Value> operands);

  /// What a block hands to the phis of its successors.
  std::span<const PhiInput> phi_inputs(ir::BlockId from) const { return phi_inputs_[from]; }
  /// Says that `result`, one of the registers of `phi`, takes `value` on the edge from a block.
  void add_incoming(ir::InstructionId phi, mir::VirtualRegister result, mir::VirtualRegister value, ir::BlockId from);
  /// Puts the phis at the start of their blocks.
  void finish();

 private:
  struct Incoming {
    mir::VirtualRegister result;
    ir::InstructionId phi;
    mir::VirtualRegister value;
    mir::BlockId from;
  };

  std::span<const ir::Value> branch_targets(ir::BlockId block) const;
  void find_order();
  void make_blocks();
  void make_slots(const ir::Module& module);
  void collect_phi_inputs();

  const ir::Function& source_;
  mir::Function& function_;
  std::vector<ir::BlockId> order_;
  IdVector<ir::BlockId, mir::BlockId> blocks_;
  IdVector<ir::InstructionId, mir::SlotId> slots_;
  IdVector<ir::BlockId, std::vector<PhiInput>> phi_inputs_;
  IdVector<ir::InstructionId, mir::BlockId> phi_blocks_;
  std::vector<Incoming> incoming_;
};

}  // namespace lockstep::isel
