#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backend/ir/ids.hpp"
#include "backend/ir/instruction.hpp"

namespace lockstep::ir {

struct Block {
  /// Phis first and a terminator last.
  std::vector<InstructionId> instructions;
  Text name;
  Position position;
};

struct Parameter {
  TypeId type;
  Text name;
};

/// Ids are stable. What exists is what `layout` and its blocks list: to delete or move an instruction or a block, edit
/// those lists, and its row stays behind unused. So side tables are sized by `instructions.size()` and `blocks.size()`.
struct Function {
  /// Has the name, the linkage and the position.
  GlobalId global;
  SignatureId signature;
  Intrinsic intrinsic = Intrinsic::None;
  std::vector<Parameter> parameters;
  /// The blocks in order, the entry first. Empty for a declaration.
  std::vector<BlockId> layout;
  IdVector<BlockId, Block> blocks;
  IdVector<InstructionId, Instruction> instructions;
  /// May stop short, and is empty where no instruction has a name.
  IdVector<InstructionId, Text> instruction_names;
  /// Each instruction's operands come after a cell whose index is their count.
  std::vector<Value> operand_pool;

  bool is_declaration() const { return layout.empty(); }
  BlockId entry() const { return layout.front(); }
  const Instruction& operator[](InstructionId id) const { return instructions[id]; }
  Instruction& operator[](InstructionId id) { return instructions[id]; }
  const Block& operator[](BlockId id) const { return blocks[id]; }
  Block& operator[](BlockId id) { return blocks[id]; }
  InstructionId terminator(BlockId block) const { return blocks[block].instructions.back(); }

  /// `create` and `set_operands` may move these spans.
  std::span<const Value> operands(const Instruction& instruction) const {
    const Value* first = operand_pool.data() + instruction.first_operand;
    return {first, first[-1].index()};
  }
  std::span<const Value> operands(InstructionId id) const { return operands(instructions[id]); }
  std::span<Value> operands(InstructionId id) {
    Value* first = operand_pool.data() + instructions[id].first_operand;
    return {first, first[-1].index()};
  }

  /// Visits the target of each edge, so a block twice if two edges lead to it.
  template <typename Visit>
  void for_each_successor(BlockId block, const Visit& visit) const {
    for (const Value operand : operands(terminator(block))) {
      if (const BlockId target = operand.block()) visit(target);
    }
  }

  /// A new block at the end of the layout.
  BlockId add_block();
  /// A new instruction that is in no block yet. For both of these, `values` must not lie in the pool.
  InstructionId create(Instruction instruction, std::span<const Value> values);
  void set_operands(InstructionId id, std::span<const Value> values);
  /// Frees the body. It still counts as defined, but nothing more may be asked of its blocks and instructions.
  void release_code();
  /// The instructions in all the blocks of the layout.
  size_t instruction_count() const;
};

}  // namespace lockstep::ir
