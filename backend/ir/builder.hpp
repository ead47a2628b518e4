#pragma once

#include <initializer_list>
#include <span>

#include "backend/ir/module.hpp"

namespace lockstep::ir {

/// Appends instructions to a block, working out their result types. It checks nothing: `verify` does.
class Builder {
 public:
  /// Starts at the function's last block, and adds an entry block if there is none.
  Builder(Module& module, FunctionId function);

  Module& module() const { return module_; }
  Function& function() const { return module_[function_]; }
  TypeId type_of(Value value) const { return module_.type_of(function(), value); }
  BlockId block() const { return block_; }
  void set_block(BlockId block) { block_ = block; }
  BlockId add_block() const { return function().add_block(); }

  InstructionId append(const Instruction& instruction, std::span<const Value> operands);
  InstructionId append(const Instruction& instruction, std::initializer_list<Value> operands) {
    return append(instruction, std::span(operands));
  }

  Value binary(Opcode opcode, Value left, Value right, uint16_t flags = 0);
  /// fneg or freeze.
  Value unary(Opcode opcode, Value value, uint16_t flags = 0);
  Value cast(Opcode opcode, Value value, TypeId type, uint16_t flags = 0);
  /// icmp or fcmp, as the predicate says.
  Value compare(Predicate predicate, Value left, Value right, uint16_t flags = 0);
  Value select(Value condition, Value if_true, Value if_false);
  /// Goes after the block's other phis, with no incoming value yet.
  Value phi(TypeId type);
  void add_incoming(Value phi, Value value, BlockId predecessor);

  /// An alignment of 0 is the type's own, and no count is one element.
  Value allocate(TypeId type, uint64_t alignment = 0, Value count = {});
  Value load(TypeId type, Value address, uint64_t alignment = 0, uint16_t flags = 0, Atomicity atomicity = {});
  InstructionId store(Value value, Value address, uint64_t alignment = 0, uint16_t flags = 0, Atomicity atomicity = {});
  Value element_address(TypeId element, Value base, std::span<const Value> indices, uint16_t flags = 0);
  Value atomic_rmw(Value address, Value value, Atomicity atomicity);
  Value compare_exchange(Value address, Value expected, Value replacement, Atomicity atomicity);
  Value extract_value(Value aggregate, uint32_t index);
  Value insert_value(Value aggregate, Value member, uint32_t index);

  /// With the callee's own signature and attributes.
  Value call(FunctionId callee, std::span<const Value> arguments);
  Value call(SignatureId signature, Value callee, std::span<const Value> arguments);
  /// Declares the intrinsic for these types if need be. Throws std::logic_error if it cannot have them.
  Value intrinsic(Intrinsic intrinsic, TypeId result, std::span<const Value> arguments);
  Value intrinsic(Intrinsic which, TypeId result, std::initializer_list<Value> arguments) {
    return intrinsic(which, result, std::span(arguments));
  }

  void ret(Value value = {});
  void branch(BlockId target);
  void branch(Value condition, BlockId if_true, BlockId if_false);
  /// `cases` are pairs of constant and block.
  void switch_on(Value value, BlockId otherwise, std::span<const Value> cases);

 private:
  Module& module_;
  FunctionId function_;
  BlockId block_;
};

}  // namespace lockstep::ir
