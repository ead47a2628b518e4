#include "backend/sched/phi_order.hpp"

#include <algorithm>

#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::sched {
namespace {

using mir::Operand;
using tables::InstructionFlag;

/// It depends on nothing but its virtual inputs, and nothing but its one result depends on it.
bool is_plain(const tables::InstructionRow& row, std::span<const Operand> operands) {
  return !operands.empty() && operands.front().is_virtual_def() &&
         std::ranges::count(operands, true, &Operand::is_def) == 1 && row.implicit_defs.count == 0 &&
         row.implicit_uses.count == 0 && !row.has(InstructionFlag::MayLoad) && !row.has(InstructionFlag::MayStore);
}

}  // namespace

PhiOrder::PhiOrder(const mir::Function& function) : function_(function), phis_(function.registers.size()) {
  for (const mir::Block& block : function.blocks) {
    for (const mir::InstructionId id : block.instructions) {
      if (function.instructions[id].opcode != tables::Generic::Phi) break;
      const std::span<const Operand> operands = function.operands(id);
      for (const Operand& operand : operands) {
        if (operand.is_virtual_use() && !phis_[operand.reg()]) phis_[operand.reg()] = operands.front().reg();
      }
    }
  }
}

void PhiOrder::sink_next_values(std::span<mir::InstructionId> code, const tables::TargetTables& tables) const {
  for (size_t index = code.size(); index-- != 0;) {
    const std::span<const Operand> operands = function_.operands(code[index]);
    if (!is_plain(tables[function_.instructions[code[index]].opcode], operands)) continue;
    const mir::VirtualRegister value = operands.front().reg();
    if (!phis_[value]) continue;
    const auto reads = [&](size_t place, mir::VirtualRegister reg) {
      return std::ranges::count(function_.operands(code[place]), Operand::use(reg)) != 0;
    };
    size_t last_reader = index;
    for (size_t place = index + 1; place < code.size() && !reads(place, value); ++place) {
      if (reads(place, phis_[value])) last_reader = place;
    }
    std::rotate(code.begin() + index, code.begin() + index + 1, code.begin() + last_reader + 1);
  }
}

}  // namespace lockstep::sched
