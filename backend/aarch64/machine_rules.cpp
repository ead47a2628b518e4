#include "backend/aarch64/machine_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/ir/instruction.hpp"
#include "backend/mc/encode.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::aarch64 {
namespace {

using mir::InstructionId;
using mir::Operand;
using mir::Stage;
using Kind = Operand::Kind;

bool is_within(const Operand& operand, int64_t least, int64_t most) {
  return operand.kind == Kind::Immediate && operand.value >= least && operand.value <= most;
}

bool is_power_of_two(const Operand& operand, int64_t most) {
  return is_within(operand, 1, most) && std::has_single_bit(static_cast<uint64_t>(operand.value));
}

std::string unless(bool holds, std::string_view wanted) { return holds ? "" : fmt::format("needs {}", wanted); }

}  // namespace

std::string MachineRules::check(const mir::Function& function, InstructionId id, Stage stage) const {
  const tables::Opcode opcode = function.instructions[id].opcode;
  if (std::string complaint = check_registers(function, id, stage); !complaint.empty()) return complaint;
  if (is_generic(opcode)) return {};
  if (machine_.tables[opcode].size == 0) {
    return stage > last_stage(opcode) ? "cannot be left at this stage" : check_pseudo(function, id);
  }
  const tables::InstructionRow& row = machine_.tables[opcode];
  if (stage < Stage::Expanded && (row.has(tables::InstructionFlag::Call) || row.has(tables::InstructionFlag::Return))) {
    return "cannot appear until the frame is laid out; use CALL, CALLindirect or RETURN";
  }
  return stage >= Stage::Framed ? check_encoding(function, id) : "";
}

std::string MachineRules::check(mir::VirtualRegisterInfo info) const {
  const regalloc::UnitSet units = info.bank ? machine_.file.banks[info.bank].allocatable : 0;
  if (units == 0) return "needs a bank of allocatable registers";
  const unsigned most_bits = regalloc::first_of(units) < first_float_unit ? 64 : 128;
  return info.type.total_bits() <= most_bits ? "" : "is too wide for its bank";
}

const std::vector<mir::BlockId>* MachineRules::jump_table(const mir::Function& function, InstructionId id) const {
  const tables::Opcode opcode = function.instructions[id].opcode;
  if (opcode != machine_.jump_table && opcode != opcode_of(tables::Generic::BranchTable)) return nullptr;
  return &function.jump_tables[mir::JumpTableId(function.operands(id)[1].value)];
}

Stage MachineRules::last_stage(tables::Opcode pseudo) const {
  const auto is_one_of = [&](std::initializer_list<tables::Opcode> list) {
    return std::ranges::count(list, pseudo) != 0;
  };
  const Machine& machine = machine_;
  if (is_one_of({machine.move_address, machine.jump_table, machine.tail_call, machine.tail_call_indirect}))
    return Stage::Placed;
  if (pseudo == machine.barrier) return Stage::Expanded;
  if (is_one_of({machine.move_immediate32, machine.move_immediate64, machine.call, machine.call_indirect,
                 machine.return_pseudo, machine.update32, machine.update64, machine.swap32, machine.swap64,
                 machine.swap128})) {
    return Stage::Framed;
  }
  const bool is_for_frame = is_one_of(
      {machine.frame_address, machine.frame_record, machine.stack_alloc, machine.stack_save, machine.stack_restore});
  return is_for_frame ? Stage::Allocated : Stage::Selected;
}

std::string MachineRules::check_registers(const mir::Function& function, InstructionId id, Stage stage) const {
  const regalloc::RegisterFile& file = machine_.file;
  const tables::Opcode opcode = function.instructions[id].opcode;
  std::array<regalloc::UnitSet, 2> fixed = {};
  for (const Operand& operand : function.operands(id)) {
    if (operand.fixed) {
      const auto [type, bank] = function.registers[operand.reg()];
      const regalloc::Unit number = file.unit_of[operand.fixed];
      const regalloc::UnitSet unit = regalloc::set_of(number) & ~file.preserved & ~fixed[operand.is_def];
      const bool is_banked = stage >= Stage::Banked && bank;
      if (is_banked ? (unit & file.banks[bank].allocatable) == 0
                    : unit == 0 || (type.bits != 0 && type.is_float_or_vector() != (number >= first_float_unit))) {
        return fmt::format("cannot fix %{} in {}", operand.index, machine_.tables.name(operand.fixed));
      }
      fixed[operand.is_def] |= unit;
    }
    if (operand.kind != Kind::Physical) continue;
    const auto name = [&] { return machine_.tables.name(operand.physical_register()); };
    const regalloc::Unit unit = machine_.unit(operand);
    if (stage < Stage::Allocated && unit != zero_unit) return fmt::format("cannot name {} before allocation", name());
    if (!is_generic(opcode)) continue;
    const bool is_whole = unit != regalloc::no_unit && machine_.size_index(operand) < file.parts[unit].size();
    if (!is_whole) return fmt::format("takes W, X, S, D and Q registers, and not {}", name());
  }
  return {};
}

std::string MachineRules::check_pseudo(const mir::Function& function, InstructionId id) const {
  const tables::Opcode opcode = function.instructions[id].opcode;
  const std::span<const Operand> operands = function.operands(id);
  const auto is_callable = [&](size_t index) {
    return operands[index].kind == Kind::Global || operands[index].kind == Kind::Library;
  };
  if (opcode == machine_.move_immediate32 || opcode == machine_.move_immediate64) {
    return unless(operands[1].kind == Kind::Immediate, "an immediate");
  }
  if (opcode == machine_.move_address)
    return unless(is_callable(1) || operands[1].kind == Kind::BlockAddress, "a symbol");
  if (opcode == machine_.call || opcode == machine_.tail_call) return unless(is_callable(0), "a symbol");
  if (opcode == machine_.frame_address) {
    return unless(operands[1].kind == Kind::Slot && operands[2].kind == Kind::Immediate, "a stack slot and an offset");
  }
  if (opcode == machine_.jump_table) {
    return unless(is_within(operands[1], 0, function.jump_tables.size() - 1), "the number of a jump table");
  }
  if (opcode == machine_.stack_alloc)
    return unless(is_power_of_two(operands[2], INT64_MAX), "a power of two as its alignment");

  const bool is_update = opcode == machine_.update32 || opcode == machine_.update64;
  if (!is_update && opcode != machine_.swap32 && opcode != machine_.swap64) return {};
  if (is_update && !is_within(operands[3], 0, static_cast<int64_t>(ir::RmwOperation::UMin)))
    return "needs an integer operation";
  const bool is_wide = opcode == machine_.update64 || opcode == machine_.swap64;
  return unless(is_power_of_two(operands[4], is_wide ? 8 : 4), "an access size that fits its registers");
}

std::string MachineRules::check_encoding(const mir::Function& function, InstructionId id) const {
  mc::Inst inst{function.instructions[id].opcode};
  if (machine_.tables[inst.opcode].unpredictable.count == 0) return {};
  std::ranges::transform(function.operands(id), inst.operands.begin(), [](const Operand& operand) {
    return operand.kind == Kind::Physical ? operand.index : operand.value;
  });
  const std::optional<uint32_t> word = mc::try_encode(machine_.tables, inst);
  const tables::UnpredictableCase* found = word ? mc::find_unpredictable(machine_.tables, inst.opcode, *word) : nullptr;
  return found == nullptr ? "" : fmt::format("is unpredictable: {}", machine_.tables[found->reason]);
}

}  // namespace lockstep::aarch64
