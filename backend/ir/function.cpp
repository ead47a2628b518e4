#include "backend/ir/function.hpp"

namespace lockstep::ir {

BlockId Function::add_block() {
  layout.push_back(blocks.add({}));
  return layout.back();
}

InstructionId Function::create(Instruction instruction, std::span<const Value> values) {
  const InstructionId id = instructions.add(instruction);
  set_operands(id, values);
  return id;
}

void Function::set_operands(InstructionId id, std::span<const Value> values) {
  operand_pool.push_back(Value::argument(values.size()));
  instructions[id].first_operand = operand_pool.size();
  for (const Value value : values) operand_pool.push_back(value);
}

void Function::release_code() {
  blocks = {};
  instructions = {};
  instruction_names = {};
  operand_pool = std::vector<Value>();
}

size_t Function::instruction_count() const {
  size_t count = 0;
  for (const BlockId block : layout) count += blocks[block].instructions.size();
  return count;
}

}  // namespace lockstep::ir
