#include "backend/aarch64/tuning/redundancy.hpp"

#include <algorithm>
#include <bit>

#include "backend/mir/block_order.hpp"
#include "backend/support/bits.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::aarch64 {
namespace {

using mir::InstructionId;
using mir::Operand;
using mir::VirtualRegister;

constexpr uint64_t any_bits = ~uint64_t{0};

/// One walk, definitions before uses, so what comes round a loop may have any bits.
class MaskRemover {
 public:
  MaskRemover(mir::Function& function, const Machine& machine)
      : function_(function), machine_(machine), values_(function.registers.size()) {}

  void run() {
    size_t removed = 0;
    for (const mir::BlockId block : mir::order_blocks(function_).blocks)
      removed += std::erase_if(function_.blocks[block].instructions, [&](InstructionId id) { return visit(id); });
    if (removed == 0) return;
    for (const mir::Block& block : function_.blocks) {
      for (const InstructionId id : block.instructions) {
        for (Operand& operand : function_.operands(id)) {
          if (operand.is_virtual_use() && values_[operand.reg()].same)
            operand.index = values_[operand.reg()].same.index;
        }
      }
    }
  }

 private:
  struct Value {
    /// Of the whole X register.
    uint64_t possible_ones = any_bits;
    VirtualRegister same;
  };

  uint64_t ones_of(const Operand& operand) const {
    return operand.is_virtual() ? values_[operand.reg()].possible_ones : 0;
  }

  uint64_t possible_ones(tables::Opcode opcode, std::span<const Operand> operands) const {
    if (opcode == tables::Generic::Phi) {
      uint64_t ones = 0;
      for (size_t index = 1; index < operands.size(); index += 2) ones |= ones_of(operands[index]);
      return ones;
    }
    if (opcode == machine_.move_immediate32) return operands[1].value & low_mask(32);
    if (opcode == machine_.and_immediate32) return ones_of(operands[1]) & operands[2].value;
    if (opcode == machine_.csel[0]) return ones_of(operands[1]) | ones_of(operands[2]);
    if (opcode == machine_.conditional_increment && !operands[2].is_virtual()) return ones_of(operands[1]) | 1;
    if (opcode == machine_.unsigned_field && operands[3].value >= operands[2].value)
      return ones_of(operands[1]) >> operands[2].value & low_mask(operands[3].value - operands[2].value + 1);
    if (const std::string_view name = machine_.tables.name(opcode); name.starts_with("LDR")) {
      return name.starts_with("LDRBB") ? low_mask(8) : name.starts_with("LDRHH") ? low_mask(16) : any_bits;
    }
    if (opcode == machine_.orr[0] && operands[3].value == 0) return ones_of(operands[1]) | ones_of(operands[2]);
    if (opcode == machine_.bitwise_and[0]) return ones_of(operands[1]);
    if (opcode == machine_.add[0] && operands[3].value == 0) {
      const uint64_t sum = (ones_of(operands[1]) & low_mask(32)) + (ones_of(operands[2]) & low_mask(32));
      return low_mask(std::bit_width(sum));
    }
    return any_bits;
  }

  /// Whether the instruction can go.
  bool visit(InstructionId id) {
    const tables::Opcode opcode = function_.instructions[id].opcode;
    const std::span<const Operand> operands = function_.operands(id);
    if (operands.empty() || !operands[0].is_virtual_def()) return false;
    const VirtualRegister result = operands[0].reg();
    if (function_.registers[result].type != tables::ValueType::integer(32)) return false;
    Value& value = values_[result];
    value.possible_ones = possible_ones(opcode, operands);
    // A real instruction that writes a W register clears the upper half.
    if (!is_generic(opcode) && machine_.tables[opcode].size != 0) value.possible_ones &= low_mask(32);
    if (opcode != machine_.and_immediate32 || !operands[1].is_virtual() ||
        (ones_of(operands[1]) & ~operands[2].value) != 0)
      return false;
    const VirtualRegister source = operands[1].reg();
    value.same = values_[source].same ? values_[source].same : source;
    return true;
  }

  mir::Function& function_;
  const Machine& machine_;
  IdVector<VirtualRegister, Value> values_;
};

void remove_repeated_comparisons(mir::Function& function, const Machine& machine, mir::Block& block) {
  InstructionId last;
  std::erase_if(block.instructions, [&](InstructionId id) {
    const tables::Opcode opcode = function.instructions[id].opcode;
    const tables::InstructionRow& row = machine.tables[opcode];
    if (row.implicit_defs.count == 0) return false;
    // In SSA form, equal operands mean that it has no result but the flags, and reads the same values.
    if (last && function.instructions[last].opcode == opcode &&
        std::ranges::equal(function.operands(last), function.operands(id)))
      return true;
    last = row.size != 0 && row.implicit_uses.count == 0 ? id : InstructionId();
    return false;
  });
}

}  // namespace

void remove_redundancy(mir::Function& function, const Machine& machine) {
  if (function.may_have(machine.and_immediate32)) MaskRemover(function, machine).run();
  for (mir::Block& block : function.blocks) remove_repeated_comparisons(function, machine, block);
}

}  // namespace lockstep::aarch64
