#include "backend/sched/dependences.hpp"

#include <algorithm>

namespace lockstep::sched {

using mir::InstructionId;
using mir::Operand;
using tables::InstructionFlag;
using Kind = Dependence::Kind;

DependenceFinder::DependenceFinder(const mir::Function& function, const tables::TargetTables& tables,
                                   const tables::MachineModelRow& model)
    : function_(function), tables_(tables), model_(model), writers_(function.registers.size()) {}

std::span<const Dependence> DependenceFinder::find(std::span<const InstructionId> region) {
  dependences_.clear();
  accesses_.clear();
  for (ImplicitRegister& each : implicit_) {
    each.writer = {};
    each.readers.clear();
  }
  for (size_t node = 0; node < region.size(); ++node) {
    add_registers(node, region[node]);
    add_memory(node, region[node]);
  }
  for (const InstructionId id : region) {
    for (const Operand& operand : function_.operands(id)) {
      if (operand.is_virtual_def()) writers_[operand.reg()] = {};
    }
  }
  return dependences_;
}

DependenceFinder::ImplicitRegister& DependenceFinder::implicit(tables::Register reg) {
  const auto found = std::ranges::find(implicit_, reg, &ImplicitRegister::reg);
  return found != implicit_.end() ? *found : implicit_.emplace_back(ImplicitRegister{reg});
}

void DependenceFinder::add_registers(uint16_t node, InstructionId id) {
  const tables::Opcode opcode = function_.instructions[id].opcode;
  const std::span<const uint8_t> latencies =
      tables_.scheduling.timing(model_, opcode).latencies.of(tables_.scheduling.latencies);
  const auto read = [&](Writer writer) {
    if (writer.node != no_node) dependences_.push_back({writer.node, node, Kind::True, writer.latency});
  };

  const std::span<const Operand> operands = function_.operands(id);
  for (size_t index = 0; index < operands.size(); ++index) {
    if (operands[index].is_virtual_use()) read(writers_[operands[index].reg()]);
    if (operands[index].is_virtual_def())
      writers_[operands[index].reg()] = {node, latencies[std::min(index, latencies.size() - 1)]};
  }
  for (const tables::Register reg : tables_.implicit_uses(opcode)) {
    read(implicit(reg).writer);
    implicit(reg).readers.push_back(node);
  }
  for (const tables::Register reg : tables_.implicit_defs(opcode)) {
    ImplicitRegister& state = implicit(reg);
    for (const uint16_t reader : state.readers) {
      if (reader != node) dependences_.push_back({reader, node, Kind::Anti});
    }
    if (state.writer.node != no_node) dependences_.push_back({state.writer.node, node, Kind::Output});
    state.writer = {node, latencies.back()};
    state.readers.clear();
  }
}

void DependenceFinder::add_memory(uint16_t node, InstructionId id) {
  const mir::Instruction& instruction = function_.instructions[id];
  const tables::InstructionRow& row = tables_[instruction.opcode];
  if (!row.has(InstructionFlag::MayLoad) && !row.has(InstructionFlag::MayStore)) return;

  Access access{
      .node = node, .is_store = row.has(InstructionFlag::MayStore), .is_ordered = instruction.memory.is_ordered};
  // The forms with one data register, a base and an immediate offset.
  const std::span<const Operand> operands = function_.operands(id);
  if (operands.size() == 3 && operands[2].kind == Operand::Kind::Immediate &&
      (operands[1].is_virtual_use() || operands[1].kind == Operand::Kind::Slot)) {
    access.bytes = instruction.memory.bytes;
    access.base = operands[1];
    access.offset = operands[2].value;
  }
  for (const Access& earlier : accesses_) {
    if (conflict(earlier, access)) dependences_.push_back({earlier.node, node, Kind::Memory, earlier.is_store});
  }
  accesses_.push_back(access);
}

bool DependenceFinder::conflict(const Access& first, const Access& second) const {
  if (first.is_ordered || second.is_ordered) return true;
  if (!first.is_store && !second.is_store) return false;
  if (first.bytes == 0 || second.bytes == 0) return true;
  if (first.base == second.base) {
    const uint64_t ahead = static_cast<uint64_t>(second.offset) - first.offset;
    return ahead < first.bytes || -ahead < second.bytes;
  }
  if (first.base.is_virtual() || second.base.is_virtual()) return true;
  // Argument slots are views of one area, and may overlap.
  const mir::Slot::Kind kind = function_.slots[first.base.slot()].kind;
  return kind != mir::Slot::Kind::Local && kind == function_.slots[second.base.slot()].kind;
}

}  // namespace lockstep::sched
