#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "backend/isel/prepare/values.hpp"
#include "backend/mir/function.hpp"

namespace lockstep::isel::gisel {

using Register = mir::VirtualRegister;
using Registers = std::vector<Register>;

struct Input : mir::Operand {
  Input(const mir::Operand& operand) : mir::Operand(operand) {}
  Input(Register value) : mir::Operand(use(value)) {}
  Input(ir::Predicate predicate) : mir::Operand(immediate(static_cast<int64_t>(predicate))) {}
};

/// Writes generic instructions at the end of a block, and answers questions about the values that it has seen defined.
class Builder {
 public:
  explicit Builder(mir::Function& function) : function_(function), definitions_(function.registers.size()) {
    definitions_.reserve(function.registers.capacity());
  }
  virtual ~Builder() = default;

  mir::BlockId block;
  mir::IrInstruction origin;

  mir::Function& function() const { return function_; }
  ValueType type_of(Register value) const { return function_.registers[value].type; }
  Register add_register(ValueType type);

  /// Any instruction.
  void emit(tables::Opcode opcode, std::span<const mir::Operand> operands, mir::MemoryAccess memory = {});
  /// It has no result where `type` is of kind None.
  Register build(Generic operation, ValueType type, std::span<const Input> inputs, mir::MemoryAccess memory = {});
  Register build(Generic operation, ValueType type, std::initializer_list<Input> inputs,
                 mir::MemoryAccess memory = {}) {
    return build(operation, type, std::span(inputs), memory);
  }
  void perform(Generic operation, std::initializer_list<Input> inputs, mir::MemoryAccess memory = {}) {
    build(operation, {}, inputs, memory);
  }

  /// Sign-extended or truncated to the type.
  Register constant(ValueType type, int64_t value);
  Register merge(ValueType type, std::span<const Register> parts);
  Register binary(Generic operation, Register left, Register right) {
    return build(operation, type_of(left), {left, right});
  }
  Register binary(Generic operation, Register left, int64_t right) {
    return binary(operation, left, constant(type_of(left), right));
  }
  Register compare(ir::Predicate predicate, Register left, Register right) {
    return build(Generic::ICmp, i1, {left, right, predicate});
  }
  Register compare(ir::Predicate predicate, Register left, int64_t right) {
    return compare(predicate, left, constant(type_of(left), right));
  }
  Register select(Register condition, Register if_true, Register if_false) {
    return build(Generic::Select, type_of(if_true), {condition, if_true, if_false});
  }
  /// Truncates, or extends by `extension`.
  Register resize(Register value, ValueType type, Generic extension);
  Register offset(Register address, int64_t bytes) {
    return bytes == 0 ? address : binary(Generic::Add, address, bytes);
  }
  Register address_of(mir::SlotId slot) { return build(Generic::FrameIndex, i64, {mir::Operand::of(slot)}); }

  /// The instruction that defines a value, if it has this opcode.
  mir::InstructionId definition(Register value, Generic operation) const;
  std::optional<int64_t> constant_of(Register value) const;
  /// For a legal integer: all its bits from this one up are zero.
  unsigned active_bits(Register value, unsigned depth = 0) const;

 protected:
  /// Receives each new instruction.
  virtual void insert(mir::InstructionId id) { append(id); }
  void append(mir::InstructionId id);

 private:
  mir::Function& function_;
  IdVector<Register, mir::InstructionId> definitions_;
};

}  // namespace lockstep::isel::gisel
