#include "backend/isel/gisel/builder.hpp"

#include <algorithm>
#include <bit>

namespace lockstep::isel::gisel {

Register Builder::add_register(ValueType type) {
  definitions_.add({});
  return function_.registers.add({type});
}

void Builder::emit(tables::Opcode opcode, std::span<const mir::Operand> operands, mir::MemoryAccess memory) {
  insert(function_.create({.opcode = opcode, .origin = origin, .memory = memory}, operands));
}

Register Builder::build(Generic operation, ValueType type, std::span<const Input> inputs, mir::MemoryAccess memory) {
  const uint32_t first = function_.operand_pool.size();
  const Register result = type == ValueType() ? Register() : add_register(type);
  if (result) function_.add_operand(mir::Operand::def(result));
  for (const Input& input : inputs) function_.add_operand(input);
  insert(function_.create_from(first, {.opcode = opcode_of(operation), .origin = origin, .memory = memory}));
  return result;
}

void Builder::append(mir::InstructionId id) {
  function_.blocks[block].instructions.push_back(id);
  for (const mir::Operand& operand : function_.operands(id)) {
    if (operand.is_virtual_def()) definitions_[operand.reg()] = id;
  }
}

Register Builder::constant(ValueType type, int64_t value) {
  if (!is_wide(type)) return build(Generic::Constant, type, {mir::Operand::immediate(sign_extend(value, type.bits))});
  Registers parts(part_count(type), constant(i64, value < 0 ? -1 : 0));
  parts.front() = constant(i64, value);
  return merge(type, parts);
}

Register Builder::merge(ValueType type, std::span<const Register> parts) {
  return build(Generic::Merge, type, std::vector<Input>(parts.begin(), parts.end()));
}

Register Builder::resize(Register value, ValueType type, Generic extension) {
  if (type_of(value) == type) return value;
  return build(type.bits < type_of(value).bits ? Generic::Trunc : extension, type, {value});
}

mir::InstructionId Builder::definition(Register value, Generic operation) const {
  const mir::InstructionId id = definitions_[value];
  return id && function_.instructions[id].opcode == operation ? id : mir::InstructionId();
}

std::optional<int64_t> Builder::constant_of(Register value) const {
  const mir::InstructionId id = definition(value, Generic::Constant);
  return id ? std::optional(function_.operands(id)[1].value) : std::nullopt;
}

unsigned Builder::active_bits(Register value, unsigned depth) const {
  constexpr unsigned deepest = 4;
  const unsigned width = type_of(value).bits;
  const mir::InstructionId id = definitions_[value];
  if (!id || depth > deepest) return width;
  const std::span<const mir::Operand> operands = function_.operands(id);
  const auto of_input = [&](size_t index) { return active_bits(operands[index + 1].reg(), depth + 1); };
  switch (as_generic(function_.instructions[id].opcode)) {
    using enum Generic;
    case Constant: return std::bit_width(operands[1].value & low_mask(width));
    case ICmp:
    case FCmp: return 1;
    case ZExtLoad: return 8 * function_.instructions[id].memory.bytes;
    case ExtractLane:
    case ReduceAdd:
    case ReduceSMin:
    case ReduceSMax:
    case ReduceUMin:
    case ReduceUMax: return type_of(operands[1].reg()).bits;
    case ZExt:
    case Trunc: return std::min(of_input(0), width);
    case And: return std::min(of_input(0), of_input(1));
    case Or:
    case Xor: return std::max(of_input(0), of_input(1));
    case Select: return std::max(of_input(1), of_input(2));
    case LShr: {
      const uint64_t amount = constant_of(operands[2].reg()).value_or(0);
      const unsigned active = of_input(0);
      return amount < width ? active - std::min<unsigned>(active, amount) : active;
    }
    default: return width;
  }
}

}  // namespace lockstep::isel::gisel
