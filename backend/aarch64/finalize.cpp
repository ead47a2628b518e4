#include <algorithm>
#include <optional>
#include <utility>

#include "backend/aarch64/selection.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::aarch64 {
namespace {

using mir::Operand;
using mir::VirtualRegister;
using tables::Generic;

class CopyForwarder {
 public:
  CopyForwarder(const Machine& machine, mir::Function& function)
      : machine_(machine), function_(function), values_(function.registers.size()) {}

  void run() {
    for_each_instruction([&](mir::InstructionId id) { record(id); });
    if (removable_.empty()) return;
    for (const mir::InstructionId id : removable_) {
      if (is_needless_extension(id)) values_[result(id)].source = function_.operands(id)[2].reg();
    }
    for_each_instruction([&](mir::InstructionId id) { forward_uses(id); });
    // What a phi still reads stays, and so does its own source.
    for (const mir::InstructionId id : removable_) {
      if (values_[result(id)].source && values_[result(id)].is_used) mark_uses(id);
    }
    std::vector<uint8_t> is_removed(function_.instructions.size());
    for (const mir::InstructionId id : removable_) {
      const Value& value = values_[result(id)];
      is_removed[id.index] = !value.is_used && (value.source || value.is_zero) ? 1 : 0;
    }
    for (mir::Block& block : function_.blocks)
      std::erase_if(block.instructions, [&](mir::InstructionId id) { return is_removed[id.index] != 0; });
  }

 private:
  struct Value {
    mir::InstructionId definition;
    /// Another value whose register holds the same bits.
    VirtualRegister source;
    bool is_used = false;
    bool is_zero = false;
  };

  template <typename Visit>
  void for_each_instruction(const Visit& visit) {
    for (const mir::Block& block : function_.blocks) std::ranges::for_each(block.instructions, visit);
  }

  tables::Opcode opcode(mir::InstructionId id) const { return function_.instructions[id].opcode; }
  VirtualRegister result(mir::InstructionId id) const {
    const std::span<const Operand> operands = function_.operands(id);
    return !operands.empty() && operands.front().is_virtual_def() ? operands.front().reg() : VirtualRegister();
  }

  void record(mir::InstructionId id) {
    const VirtualRegister defined = result(id);
    if (!defined) return;
    Value& value = values_[defined];
    value.definition = id;
    if (opcode(id) == Generic::Copy) {
      const Operand& source = function_.operands(id)[1];
      if (source.is_virtual() && function_.registers[source.reg()].bank == function_.registers[defined].bank)
        value.source = source.reg();
    } else if (opcode(id) == machine_.move_immediate32 || opcode(id) == machine_.move_immediate64) {
      value.is_zero = function_.operands(id)[1] == Operand::immediate(0);
    }
    if (value.source || value.is_zero || opcode(id) == machine_.orr[0]) removable_.push_back(id);
  }

  VirtualRegister original(VirtualRegister value) {
    VirtualRegister root = value;
    while (values_[root].source) root = values_[root].source;
    while (value != root) value = std::exchange(values_[value].source, root);
    return root;
  }

  // `mov wD, wN` does nothing to a register that a real instruction wrote as a W register.
  bool is_needless_extension(mir::InstructionId id) {
    const std::span<const Operand> operands = function_.operands(id);
    if (opcode(id) != machine_.orr[0] || !result(id) || operands[1] != machine_.w(zero_unit) ||
        !operands[2].is_virtual() || operands[3].value != 0) {
      return false;
    }
    const VirtualRegister source = original(operands[2].reg());
    const mir::InstructionId writer = values_[source].definition;
    return writer && function_.registers[source].type.bits == 32 && !is_generic(opcode(writer)) &&
           !machine_.tables[opcode(writer)].has(tables::InstructionFlag::Pseudo);
  }

  /// The zero register, if an operand of a real instruction can name it.
  std::optional<Operand> zero_for(tables::Opcode user, size_t index) const {
    if (is_generic(user) || machine_.tables[user].has(tables::InstructionFlag::Pseudo)) return {};
    const tables::OperandRow& row = machine_.tables.operands_of(user)[index];
    for (const Operand& zero : {machine_.w(zero_unit), machine_.x(zero_unit)}) {
      if (row.tied_to < 0 && row.register_class &&
          machine_.tables.contains(row.register_class, zero.physical_register()))
        return zero;
    }
    return {};
  }

  void forward_use(tables::Opcode user, size_t index, Operand& operand) {
    const VirtualRegister source = original(operand.reg());
    // An instruction reads as much of a register as its operand's class says, but a phi moves whole values.
    const auto bits = [&](VirtualRegister value) { return function_.registers[value].type.total_bits(); };
    if (user == Generic::Phi && bits(source) != bits(operand.reg())) return;
    operand.index = source.index;
    if (values_[source].is_zero) operand = zero_for(user, index).value_or(operand);
  }

  /// Also marks what is still read, unless the instruction is a copy that may go.
  void forward_uses(mir::InstructionId id) {
    const std::span<Operand> operands = function_.operands(id);
    bool stays = true;
    for (Operand& operand : operands) {
      if (!operand.is_virtual()) continue;
      const Value& value = values_[operand.reg()];
      if (operand.is_def) {
        stays = stays && !value.source;
        continue;
      }
      if (value.source || value.is_zero) forward_use(opcode(id), &operand - operands.data(), operand);
      if (stays && operand.is_virtual()) values_[operand.reg()].is_used = true;
    }
  }

  void mark_uses(mir::InstructionId id) {
    for (const Operand& operand : function_.operands(id)) {
      if (operand.is_virtual_use()) values_[operand.reg()].is_used = true;
    }
  }

  const Machine& machine_;
  mir::Function& function_;
  IdVector<VirtualRegister, Value> values_;
  /// The copies, the zeros, and what may turn out to be a needless extension.
  std::vector<mir::InstructionId> removable_;
};

/// Ends `block` with a branch around an empty block, and returns the block where both ways meet in a phi.
mir::BlockId insert_select(const Machine& machine, mir::Function& function, mir::BlockId block,
                           mir::InstructionId select) {
  const std::vector<Operand> operands(function.operands(select).begin(), function.operands(select).end());
  const mir::BlockId otherwise = function.blocks.add({});
  const mir::BlockId after = function.blocks.add({});
  const auto append = [&](mir::BlockId to, tables::Opcode opcode, std::initializer_list<Operand> list) {
    mir::Instruction instruction = function.instructions[select];
    instruction.opcode = opcode;
    function.blocks[to].instructions.push_back(function.create(instruction, list));
  };
  append(block, machine.tbnz[0], {operands[1], Operand::immediate(0), Operand::of(after)});
  append(block, machine.b, {Operand::of(otherwise)});
  append(otherwise, machine.b, {Operand::of(after)});
  append(after, opcode_of(Generic::Phi),
         {operands[0], operands[2], Operand::of(block), operands[3], Operand::of(otherwise)});
  function.blocks[after].successors = std::exchange(function.blocks[block].successors, {});
  function.add_edge(block, after);
  function.add_edge(block, otherwise);
  function.add_edge(otherwise, after);
  return after;
}

void run_custom_inserter(const Selection& selection, mir::Function& function) {
  const auto is_select = [&](mir::InstructionId id) {
    return function.instructions[id].opcode == selection.select_by_branch;
  };
  if (!function.may_have(selection.select_by_branch)) return;
  // The block that now holds the end of each old one.
  IdVector<mir::BlockId, mir::BlockId> ends;
  for (const mir::BlockId block : function.blocks.ids()) {
    mir::BlockId& end = ends[ends.add(block)];
    if (std::ranges::none_of(function.blocks[block].instructions, is_select)) continue;
    for (const mir::InstructionId id : std::exchange(function.blocks[block].instructions, {})) {
      if (is_select(id)) {
        end = insert_select(selection.machine, function, end, id);
      } else {
        function.blocks[end].instructions.push_back(id);
      }
    }
  }
  if (ends.size() == function.blocks.size()) return;

  for (const mir::BlockId block : ends.ids()) {
    for (mir::BlockId& predecessor : function.blocks[block].predecessors) predecessor = ends[predecessor];
    for (const mir::InstructionId id : function.blocks[block].instructions) {
      if (function.instructions[id].opcode != Generic::Phi) break;
      for (Operand& operand : function.operands(id)) {
        if (operand.kind == Operand::Kind::Block) operand = Operand::of(ends[operand.block()]);
      }
    }
  }
}

}  // namespace

void finalize_selection(const Selection& selection, mir::Function& function) {
  run_custom_inserter(selection, function);
  CopyForwarder(selection.machine, function).run();
}

}  // namespace lockstep::aarch64
