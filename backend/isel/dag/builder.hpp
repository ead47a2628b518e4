#pragma once

#include "backend/isel/abi/locations.hpp"
#include "backend/isel/dag/block_values.hpp"

namespace lockstep::isel::dag {

/// Turns a function's blocks into graphs, one at a time, each after those that dominate it.
class Builder {
 public:
  Builder(Workspace& work, Skeleton& skeleton)
      : work_(work),
        graph_(work.graph),
        module_(work.context.module),
        source_(work.context.source),
        skeleton_(skeleton),
        values_(work, skeleton) {}

  /// Replaces the workspace's graph.
  void build(ir::BlockId block);

 private:
  using Operands = std::span<const ir::Value>;

  void build_parameters();
  void build_terminator(const ir::Instruction& instruction, Operands operands);
  void build_instruction(ir::InstructionId id);
  void build_arithmetic(const ir::Instruction& instruction, Operands operands);
  void build_aggregate_access(const ir::Instruction& instruction, Operands operands);
  void build_address(const ir::Instruction& instruction, Operands operands);
  void build_memory_access(const ir::Instruction& instruction, Operands operands);
  void build_atomic(const ir::Instruction& instruction, Operands operands);
  void build_call(ir::InstructionId id, Operands operands);
  void build_intrinsic(const ir::Instruction& instruction, Operands arguments);
  void build_va_start(NodeId list);

  /// Both are valid until the next call of either.
  Nodes& gather(Operands operands);
  NodeId node_of(ir::Value value) { return gather({&value, 1}).front(); }
  NodeId times(NodeId count, Generic extension, uint64_t size);
  /// The chain after every access so far.
  NodeId& settled_chain();
  /// Adds a node that comes after every access so far, and before all that follow.
  NodeId effect(Generic operation, ValueType type, std::span<const NodeId> inputs, mir::MemoryAccess access = {});

  Workspace& work_;
  Graph& graph_;
  const ir::Module& module_;
  const ir::Function& source_;
  Skeleton& skeleton_;
  BlockValues values_;
  VariadicFrame variadic_;
  AddressTerms terms_;

  /// Plain loads are not ordered among themselves: they all follow `chain_`, and wait here for the next effect.
  NodeId chain_;
  Nodes loads_;
  Nodes gathered_;
  Nodes results_;
};

}  // namespace lockstep::isel::dag
