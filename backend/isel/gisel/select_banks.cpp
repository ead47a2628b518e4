// A value's bank follows from its type, with one exception. A floating-point constant that is only ever stored is
// cheaper in an integer register, where it would be assembled anyway, so it becomes an integer.

#include <algorithm>

#include "backend/isel/gisel/passes.hpp"
#include "backend/isel/prepare/values.hpp"

namespace lockstep::isel::gisel {

namespace {

void store_constants_as_integers(mir::Function& function) {
  IdVector<mir::VirtualRegister, bool> is_computed_with(function.registers.size());
  std::vector<mir::InstructionId> float_constants;
  for (const mir::Block& block : function.blocks) {
    for (const mir::InstructionId id : block.instructions) {
      const tables::Opcode opcode = function.instructions[id].opcode;
      if (opcode == Generic::FConstant) float_constants.push_back(id);
      if (opcode == Generic::Store) continue;
      for (const mir::Operand& operand : function.operands(id)) {
        if (operand.is_virtual_use()) is_computed_with[operand.reg()] = true;
      }
    }
  }

  for (const mir::InstructionId id : float_constants) {
    const std::span<mir::Operand> operands = function.operands(id);
    if (is_computed_with[operands[0].reg()]) continue;
    ValueType& type = function.registers[operands[0].reg()].type;
    type = ValueType::integer(type.bits);
    function.instructions[id].opcode = opcode_of(Generic::Constant);
    operands[1].value = sign_extend(operands[1].value, type.bits);
  }
}

}  // namespace

void select_banks(const Context& context, mir::Function& function) {
  const auto is_float = [](const mir::VirtualRegisterInfo& value) { return value.type.is_float(); };
  if (std::ranges::any_of(function.registers, is_float)) store_constants_as_integers(function);
  for (mir::VirtualRegisterInfo& value : function.registers) value.bank = context.target.bank_of(value.type);
}

}  // namespace lockstep::isel::gisel
