#include "backend/ir/builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "backend/ir/typing.hpp"

namespace lockstep::ir {
namespace {

Instruction memory_access(Instruction instruction, uint64_t alignment, Atomicity atomicity) {
  instruction.set_alignment(alignment);
  instruction.set_atomicity(atomicity);
  return instruction;
}

std::vector<Value> join(std::initializer_list<Value> head, std::span<const Value> rest) {
  std::vector<Value> values(head.size() + rest.size());
  std::ranges::copy(rest, std::ranges::copy(head, values.begin()).out);
  return values;
}

}  // namespace

Builder::Builder(Module& module, FunctionId function) : module_(module), function_(function) {
  block_ = module[function].is_declaration() ? add_block() : module[function].layout.back();
}

InstructionId Builder::append(const Instruction& instruction, std::span<const Value> operands) {
  const InstructionId id = function().create(instruction, operands);
  function()[block_].instructions.push_back(id);
  return id;
}

Value Builder::binary(Opcode opcode, Value left, Value right, uint16_t flags) {
  return append({.opcode = opcode, .flags = flags, .type = type_of(left)}, {left, right});
}

Value Builder::unary(Opcode opcode, Value value, uint16_t flags) { return cast(opcode, value, type_of(value), flags); }

Value Builder::cast(Opcode opcode, Value value, TypeId type, uint16_t flags) {
  return append({.opcode = opcode, .flags = flags, .type = type}, {value});
}

Value Builder::compare(Predicate predicate, Value left, Value right, uint16_t flags) {
  return append({.opcode = predicate < Predicate::Eq ? Opcode::FCmp : Opcode::ICmp,
                 .modifier = static_cast<uint8_t>(predicate),
                 .flags = flags,
                 .type = comparison_type(module_.types, type_of(left))},
                {left, right});
}

Value Builder::select(Value condition, Value if_true, Value if_false) {
  return append({.opcode = Opcode::Select, .type = type_of(if_true)}, {condition, if_true, if_false});
}

Value Builder::phi(TypeId type) {
  Function& body = function();
  const InstructionId id = body.create({.opcode = Opcode::Phi, .type = type}, {});
  std::vector<InstructionId>& list = body[block_].instructions;
  list.insert(std::ranges::find_if(list, [&](InstructionId at) { return body[at].opcode != Opcode::Phi; }), id);
  return id;
}

void Builder::add_incoming(Value phi, Value value, BlockId predecessor) {
  const std::span<const Value> known = function().operands(phi.instruction());
  std::vector<Value> operands(known.begin(), known.end());
  operands.push_back(value);
  operands.emplace_back(predecessor);
  function().set_operands(phi.instruction(), operands);
}

Value Builder::allocate(TypeId type, uint64_t alignment, Value count) {
  Instruction instruction{.opcode = Opcode::Alloca, .type = type::ptr, .detail = type.index};
  instruction.set_alignment(alignment != 0 ? alignment : module_.types.alignment(type));
  return append(instruction, {count ? count : module_.integer(type::i32, 1)});
}

Value Builder::load(TypeId type, Value address, uint64_t alignment, uint16_t flags, Atomicity atomicity) {
  if (alignment == 0) alignment = module_.types.alignment(type);
  return append(memory_access({.opcode = Opcode::Load, .flags = flags, .type = type}, alignment, atomicity), {address});
}

InstructionId Builder::store(Value value, Value address, uint64_t alignment, uint16_t flags, Atomicity atomicity) {
  if (alignment == 0) alignment = module_.types.alignment(type_of(value));
  return append(memory_access({.opcode = Opcode::Store, .flags = flags}, alignment, atomicity), {value, address});
}

Value Builder::element_address(TypeId element, Value base, std::span<const Value> indices, uint16_t flags) {
  if ((flags & flag::inbounds) != 0) flags |= flag::nsw;
  return append({.opcode = Opcode::GetElementPtr, .flags = flags, .type = type_of(base), .detail = element.index},
                join({base}, indices));
}

Value Builder::atomic_rmw(Value address, Value value, Atomicity atomicity) {
  const TypeId type = type_of(value);
  return append(memory_access({.opcode = Opcode::AtomicRmw, .type = type}, module_.types.size(type), atomicity),
                {address, value});
}

Value Builder::compare_exchange(Value address, Value expected, Value replacement, Atomicity atomicity) {
  const TypeId type = type_of(expected);
  const TypeId pair = module_.types.structure(std::array{type, type::i1});
  return append(memory_access({.opcode = Opcode::CmpXchg, .type = pair}, module_.types.size(type), atomicity),
                {address, expected, replacement});
}

Value Builder::extract_value(Value aggregate, uint32_t index) {
  return append({.opcode = Opcode::ExtractValue, .type = module_.types.member(type_of(aggregate), index)},
                {aggregate, module_.integer(type::i32, index)});
}

Value Builder::insert_value(Value aggregate, Value member, uint32_t index) {
  return append({.opcode = Opcode::InsertValue, .type = type_of(aggregate)},
                {aggregate, member, module_.integer(type::i32, index)});
}

Value Builder::call(FunctionId callee, std::span<const Value> arguments) {
  const Function& target = module_[callee];
  const Value result = call(target.signature, module_.constants.address(target.global), arguments);
  function()[result.instruction()].modifier = static_cast<uint8_t>(target.intrinsic);
  return result;
}

Value Builder::call(SignatureId signature, Value callee, std::span<const Value> arguments) {
  const TypeId result = module_.types.result(module_[signature].type);
  return append({.opcode = Opcode::Call, .type = result, .detail = signature.index}, join({callee}, arguments));
}

Value Builder::intrinsic(Intrinsic intrinsic, TypeId result, std::span<const Value> arguments) {
  std::vector<TypeId> parameters;
  parameters.reserve(arguments.size());
  for (const Value argument : arguments) parameters.push_back(type_of(argument));
  const TypeId type = module_.types.function(result, parameters);
  const GlobalId callee = module_.declare_intrinsic(intrinsic, type);
  if (!callee) {
    throw std::logic_error(
        fmt::format("llvm.{} cannot have type {}", base_name(intrinsic), module_.types.to_string(type)));
  }
  return call(module_[callee].function, arguments);
}

void Builder::ret(Value value) { append({.opcode = Opcode::Ret}, std::span(&value, value ? 1 : 0)); }

void Builder::branch(BlockId target) { append({.opcode = Opcode::Br}, {target}); }

void Builder::branch(Value condition, BlockId if_true, BlockId if_false) {
  append({.opcode = Opcode::CondBr}, {condition, if_true, if_false});
}

void Builder::switch_on(Value value, BlockId otherwise, std::span<const Value> cases) {
  append({.opcode = Opcode::Switch}, join({value, otherwise}, cases));
}

}  // namespace lockstep::ir
