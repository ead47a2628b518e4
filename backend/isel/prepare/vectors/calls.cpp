// AAPCS64 knows only vectors of 64 and 128 bits. Every other shape goes where llc puts it.

#include "backend/isel/prepare/vectors/calls.hpp"

#include <algorithm>
#include <bit>

#include "backend/isel/prepare/unsupported.hpp"
#include "backend/isel/prepare/vectors/operations.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::isel::vectors {
namespace {

using ir::Opcode;

/// How one leaf is passed.
struct Passing {
  /// Its container is zero where each lane is passed alone.
  Vector shape;
  /// Of each part.
  ir::TypeId type;

  /// Lanes that are passed alone in X registers start at an even one, as an i128 does. So the first two go as one.
  bool joins_first_two(const VectorBuilder& builder) const {
    return shape.container == 0 && shape.count > 1 && builder.lane_width(shape) > 32 && builder.lane_width(shape) < 64;
  }
};

unsigned passed_container(unsigned lane_bits, unsigned count) {
  if (lane_bits > 64) return 0;
  const bool is_native = lane_bits >= 8 && std::has_single_bit(lane_bits);
  if (count == 1) return is_native ? lane_bits : 0;
  if (std::has_single_bit(count)) {
    const unsigned container = std::max({8U, std::bit_ceil(lane_bits), half_register_bits / count});
    return is_native || count * container <= register_bits ? container : 0;
  }
  const unsigned padded = std::bit_ceil(count) * lane_bits;
  return is_native && (padded == half_register_bits || padded == register_bits) ? lane_bits : 0;
}

std::vector<Passing> passings(const VectorBuilder& builder, ir::TypeId type) {
  std::vector<Passing> all;
  for (const ir::Scalar& leaf : builder.leaf_types(type)) {
    Passing& passing = all.emplace_back(Passing{builder.shape(leaf.type), builder.types().lane(leaf.type)});
    if (!builder.types().is_vector(leaf.type)) continue;
    Vector& shape = passing.shape;
    shape.container = passed_container(builder.lane_width(shape), shape.count);
    if (shape.container != 0 || builder.lane_width(shape) == 64) {
      passing.type = shape.count * shape.container <= half_register_bits ? ir::type::f64 : ir::type::f128;
    }
  }
  return all;
}

/// An array stays one, since its members go all in registers or all on the stack.
ir::TypeId passed_type(const VectorBuilder& builder, ir::TypeId type) {
  if (!builder.types().has_vector(type)) return type;
  std::vector<ir::TypeId> parts;
  for (const Passing& passing : passings(builder, type)) {
    const bool joins = passing.joins_first_two(builder);
    if (joins) parts.push_back(ir::type::i128);
    parts.insert(parts.end(), passing.shape.part_count() - (joins ? 2 : 0), passing.type);
  }
  if (parts.size() > ir::max_value_scalars)
    builder.refuse("an argument or a result that takes more than 4096 registers");
  if (builder.types().is_vector(type) && parts.size() == 1) return parts[0];
  const bool is_block = builder.types().kind(type) == ir::TypeKind::Array && !parts.empty() &&
                        std::ranges::count(parts, parts[0]) == std::ssize(parts);
  return is_block ? builder.module().types.array(parts[0], parts.size()) : builder.module().types.structure(parts);
}

/// A result with too many parts for the registers goes to memory, at an address that becomes the first argument.
bool is_returned_in_memory(const VectorBuilder& builder, ir::TypeId type) {
  return builder.types().has_vector(type) && !fits_result_registers(builder.types(), passed_type(builder, type));
}

Values send_leaf(VectorBuilder& builder, const Passing& passing, const Vector& leaf) {
  Values parts;
  if (passing.shape.container != 0) {
    for (const ir::Value part : builder.contained(leaf, passing.shape.container).parts)
      parts.push_back(builder.as(part, passing.type));
    return parts;
  }
  for (unsigned index = 0; index < leaf.count; ++index)
    parts.push_back(builder.reinterpret(builder.extract(leaf, index), passing.type));
  if (passing.joins_first_two(builder)) {
    const ir::Value low = builder.cast(Opcode::ZExt, parts[0], ir::type::i128);
    const ir::Value high = builder.cast(Opcode::ZExt, parts[1], ir::type::i128);
    parts[1] = builder.binary(Opcode::Or, low, builder.binary(Opcode::Shl, high, builder.integer(ir::type::i128, 64)));
    parts.erase(parts.begin());
  }
  return parts;
}

/// Takes its parts from `next` on.
Vector receive_leaf(VectorBuilder& builder, const Passing& passing, const Vector& like, Leaves::const_iterator& next) {
  const auto take = [&](unsigned) { return (next++)->parts.front(); };
  if (passing.shape.container != 0)
    return builder.contained(builder.map_parts(passing.shape, Fill::Unknown, take), like.container);
  const ir::Value pair = passing.joins_first_two(builder) ? take(0) : ir::Value();
  return builder.map_lanes(like, [&](unsigned index) {
    if (!pair || index >= 2) return builder.reinterpret(take(index), like.lane);
    return builder.cast(Opcode::Trunc, builder.binary(Opcode::LShr, pair, builder.integer(ir::type::i128, 64 * index)),
                        like.lane);
  });
}

ir::Value send(VectorBuilder& builder, ir::Value value) {
  const ir::TypeId type = builder.type_of(value);
  if (!builder.types().has_vector(type)) return value;
  const Leaves leaves = builder.leaves(value);
  auto leaf = leaves.begin();
  Leaves parts;
  for (const Passing& passing : passings(builder, type)) {
    for (const ir::Value part : send_leaf(builder, passing, *leaf++)) parts.push_back(builder.vector(part));
  }
  return builder.assemble(passed_type(builder, type), parts);
}

Leaves receive(VectorBuilder& builder, ir::TypeId type, ir::Value passed) {
  Leaves parts = builder.leaves(passed);
  if (!builder.types().has_vector(type)) return parts;
  const std::vector<ir::Scalar> types = builder.leaf_types(type);
  auto next = parts.cbegin();
  Leaves leaves;
  for (const Passing& passing : passings(builder, type)) {
    leaves.push_back(receive_leaf(builder, passing, builder.shape(types[leaves.size()].type), next));
  }
  return leaves;
}

/// `arguments` has the types of the parameters, and for a variadic call those of the other arguments after them.
ir::SignatureId passed_signature(const VectorBuilder& builder, ir::SignatureId id, std::vector<ir::TypeId> arguments) {
  ir::Module& module = builder.module();
  ir::Signature signature = module[id];
  signature.parameters.resize(arguments.size(), ir::no_attributes);
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (!module.types.has_vector(arguments[index])) continue;
    arguments[index] = passed_type(builder, arguments[index]);
    ir::AttributesId& attributes = signature.parameters[index];
    attributes = module.intern(ir::Attributes{.stack_alignment = module[attributes].stack_alignment});
  }
  arguments.resize(module.types.count(signature.type));

  ir::TypeId result = module.types.result(signature.type);
  if (module.types.has_vector(result)) signature.result = ir::no_attributes;
  if (is_returned_in_memory(builder, result)) {
    arguments.insert(arguments.begin(), ir::type::ptr);
    signature.parameters.insert(signature.parameters.begin(), module.intern(ir::Attributes{.sret = result}));
    if (signature.tail == ir::TailKind::Tail) signature.tail = ir::TailKind::None;
    result = ir::type::void_type;
  }
  signature.type =
      module.types.function(passed_type(builder, result), arguments, module.types.is_variadic(signature.type));
  return module.intern(signature);
}

}  // namespace

std::vector<ir::InstructionId> rewrite_parameters(VectorBuilder& builder) {
  ir::Module& module = builder.module();
  ir::Function& function = builder.function();
  std::vector<ir::TypeId> types;
  std::vector<ir::InstructionId> stand_ins;
  for (const ir::Parameter& parameter : function.parameters) {
    types.push_back(parameter.type);
    stand_ins.push_back(module.types.has_vector(parameter.type)
                            ? function.create({.opcode = Opcode::Freeze, .type = parameter.type}, {})
                            : ir::InstructionId());
  }
  const unsigned added = is_returned_in_memory(builder, module.result_type(function)) ? 1 : 0;
  for (const ir::InstructionId id : function.instructions.ids()) {
    for (ir::Value& operand : function.operands(id)) {
      if (!operand.is_argument()) continue;
      operand = stand_ins[operand.index()] ? stand_ins[operand.index()] : ir::Value::argument(operand.index() + added);
    }
  }

  function.signature = passed_signature(builder, function.signature, std::move(types));
  const ir::TypeId type = module[function.global].type = module[function.signature].type;
  function.parameters.insert(function.parameters.begin(), added, {});
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    function.parameters[index].type = module.types.members(type)[index];
  }
  return stand_ins;
}

void receive_parameters(VectorBuilder& builder, std::span<const ir::InstructionId> stand_ins) {
  uint32_t number = builder.function().parameters.size() - stand_ins.size();
  for (const ir::InstructionId id : stand_ins) {
    if (id) builder.define(id, receive(builder, builder.function()[id].type, ir::Value::argument(number)));
    ++number;
  }
}

Leaves expand_call(VectorBuilder& builder) {
  const ir::TypeId type = builder.original.type;
  const ir::Value callee = builder.operands[0];
  Values arguments;
  if (is_returned_in_memory(builder, type)) {
    const uint64_t registers = divide_up(builder.types().size(type), register_bits / 8);
    arguments.push_back(builder.temporary(builder.module().types.array(ir::type::f128, registers)));
  }
  std::vector<ir::TypeId> types;
  for (const ir::Value argument : std::span(builder.operands).subspan(1)) {
    types.push_back(builder.type_of(argument));
    arguments.push_back(send(builder, argument));
  }
  if (callee.constant() && builder.module()[callee.constant()].kind == ir::ConstantKind::InlineAssembly &&
      builder.types().is_vector(type) && builder.types().is_aggregate(passed_type(builder, type))) {
    builder.refuse("inline assembly on a vector that is not in one register");
  }
  const ir::Value result =
      builder.call(passed_signature(builder, builder.original.signature(), types), callee, arguments);
  if (arguments.size() > types.size()) return load(builder, type, arguments[0]);
  return type == ir::type::void_type ? Leaves() : receive(builder, type, result);
}

void expand_return(VectorBuilder& builder) {
  const ir::Value value = builder.operands[0];
  if (!is_returned_in_memory(builder, builder.type_of(value))) return builder.ret(send(builder, value));
  store(builder, builder.type_of(value), builder.leaves(value), ir::Value::argument(0));
  builder.ret();
}

}  // namespace lockstep::isel::vectors
