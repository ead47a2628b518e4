#pragma once

#include <initializer_list>
#include <vector>

#include "backend/aarch64/machine.hpp"

namespace lockstep::aarch64 {

/// The values of the operand that extends and shifts a register, with no shift.
enum class Extend : uint8_t { Uxtb = 0, Uxth = 8, Uxtx = 24, Sxtb = 32, Sxth = 40 };
/// A condition and its inverse differ in the lowest bit.
enum class Condition : uint8_t { Eq = 0, Ne = 1, Lo = 3, Hi = 8, Lt = 11, Gt = 12 };

template <typename Number>
mir::Operand immediate(Number value) {
  return mir::Operand::immediate(static_cast<int64_t>(value));
}

/// Rebuilds the blocks of an allocated function, one instruction at a time.
class Rewriter {
 public:
  Rewriter(mir::Function& rewritten, const Machine& target) : function(rewritten), machine(target) {}

  /// `visit(id)` emits what replaces the instruction, and that takes over its origin and its rule.
  template <typename Visit>
  void rewrite(mir::BlockId block, const Visit& visit) {
    for (const mir::InstructionId id : function.blocks[block].instructions) {
      source_ = id;
      visit(id);
    }
    source_ = {};
    function.blocks[block].instructions = code_;
    code_.clear();
  }

  void keep(mir::InstructionId id) { code_.push_back(id); }
  /// Marks the results among the operands.
  void emit(tables::Opcode opcode, std::initializer_list<mir::Operand> operands, mir::MemoryAccess memory = {});
  /// A copy, which outlasts `emit`, of the operands that the description lists.
  std::array<mir::Operand, tables::max_operands> operands(mir::InstructionId id) const;

  /// Either register may be SP. A large amount takes the address scratch register, which `from` must not be.
  void add_constant(mir::Operand to, mir::Operand from, int64_t amount);
  /// The shortest sequence that we know, into a W or X register.
  void load_constant(mir::Operand to, uint64_t value);

  mir::Function& function;
  const Machine& machine;

 private:
  bool load_by_logical_immediate(mir::Operand to, uint64_t value, unsigned length_to_beat);

  mir::InstructionId source_;
  std::vector<mir::InstructionId> code_;
};

}  // namespace lockstep::aarch64
