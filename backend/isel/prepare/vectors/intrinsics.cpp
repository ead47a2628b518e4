#include <algorithm>
#include <bit>

#include "backend/isel/prepare/values.hpp"
#include "backend/isel/prepare/vectors/operations.hpp"

namespace lockstep::isel::vectors {
namespace {

using ir::Intrinsic;
using ir::Opcode;
using ir::Predicate;

/// The intrinsic itself, on each register. `hint` is a last argument that the selectors ignore.
Vector apply_to_parts(VectorBuilder& builder, Intrinsic which, std::span<const Vector> inputs, ir::Value hint = {}) {
  const Vector& like = inputs.front();
  const ir::TypeId type = builder.types().is_float(like.lane) ? builder.float_part_type(like) : builder.part_type(like);
  return builder.map_parts(like, Fill::Unknown, [&](unsigned index) {
    Values arguments;
    for (const Vector& input : inputs) arguments.push_back(builder.as(input.parts[index], type));
    if (hint) arguments.push_back(hint);
    return builder.apply(which, type, arguments);
  });
}

Vector swap_bytes(VectorBuilder& builder, const Vector& vector, bool reverses_bits) {
  return builder.map_parts(vector, Fill::Unknown, [&](unsigned index) {
    ir::Value bytes = builder.as_bytes(vector.parts[index]);
    const ir::TypeId type = builder.type_of(bytes);
    if (vector.container > 8) {
      bytes = builder.apply(Intrinsic::ReverseLanes, type, {bytes, builder.immediate(vector.container)});
    }
    return reverses_bits ? builder.apply(Intrinsic::BitReverse, type, {bytes}) : bytes;
  });
}

// The two sides share no bit, so they may be added, and one instruction shifts and adds.
Vector funnel_shift(VectorBuilder& builder, bool is_left, std::span<const Vector> inputs) {
  const unsigned bits = inputs[0].container;
  if (const std::optional<uint64_t> known = builder.uniform_bits(inputs[2])) {
    const unsigned amount = *known % bits;
    if (amount == 0) return inputs[is_left ? 0 : 1];
    const unsigned up = is_left ? amount : bits - amount;
    const Vector high = binary(builder, Opcode::Shl, inputs[0], up);
    return binary(builder, Opcode::Add, high, binary(builder, Opcode::LShr, inputs[1], bits - up));
  }
  // The other input moves in two steps, since one shift by the whole width would be poison.
  const Vector amount = binary(builder, Opcode::And, inputs[2], bits - 1);
  const Vector rest = binary(builder, Opcode::Xor, amount, bits - 1);
  const Opcode opposite = is_left ? Opcode::LShr : Opcode::Shl;
  const Vector main = binary(builder, is_left ? Opcode::Shl : Opcode::LShr, inputs[is_left ? 0 : 1], amount);
  const Vector other = binary(builder, opposite, binary(builder, opposite, inputs[is_left ? 1 : 0], 1), rest);
  return binary(builder, Opcode::Or, main, other);
}

Vector copy_sign(VectorBuilder& builder, const Vector& size, const Vector& sign) {
  const ir::Value sign_bits = builder.repeated(builder.part_type(size), uint64_t{1} << (size.container - 1));
  return builder.map_parts(size, Fill::Unknown, [&](unsigned index) {
    return builder.select_bits(sign_bits, sign.parts[index], size.parts[index]);
  });
}

Vector three_way_compare(VectorBuilder& builder, Predicate less, std::span<const Vector> inputs, ir::TypeId lane) {
  const auto holds = [&](Predicate predicate) {
    return convert(builder, Opcode::SExt, compare(builder, predicate, inputs[0], inputs[1]), lane);
  };
  const Vector below = holds(less);
  return binary(builder, Opcode::Sub, below, holds(swapped(less)));
}

/// For lanes that fill their containers.
std::optional<Vector> expand_dense(VectorBuilder& builder, Intrinsic which, std::span<const Vector> inputs) {
  switch (which) {
    using enum Intrinsic;
    case Abs: {
      std::optional<Vector> distance = narrow_distance(builder, builder.operands[1]);
      return distance ? std::move(*distance) : absolute(builder, inputs[0]);
    }
    case Ctlz:
    case Cttz:
      if (inputs[0].container == 64) return {};
      return apply_to_parts(builder, Ctlz, std::array{which == Ctlz ? inputs[0] : swap_bytes(builder, inputs[0], true)},
                            builder.integer(ir::type::i1, 0));
    case ByteSwap:
    case BitReverse: return swap_bytes(builder, inputs[0], which == BitReverse);
    case FunnelLeft:
    case FunnelRight: return funnel_shift(builder, which == FunnelLeft, inputs);
    case CopySign: return copy_sign(builder, inputs[0], inputs[1]);
    case NeonUMull:
    case NeonSMull: return multiply_long(builder, which == NeonSMull, inputs[0], inputs[1]);
    case NeonTbl1:
    case NeonTbx1:
      return builder.map_parts(inputs.back(), Fill::Unknown, [&](unsigned) {
        Values arguments;
        for (const Vector& input : inputs) arguments.push_back(input.parts.front());
        return builder.apply(which, builder.part_type(inputs.back()), arguments);
      });
    default: {
      const std::optional<IntrinsicOperation> operation = operation_of(which);
      if (!operation || operation->arithmetic) return {};
      return apply_to_parts(builder, which, inputs);
    }
  }
}

std::optional<Vector> expand_in_registers(VectorBuilder& builder, Intrinsic which, std::span<const Vector> inputs) {
  const ir::TypeId lane = builder.types().lane(builder.original.type);
  switch (which) {
    using enum Intrinsic;
    case SMin:
    case SMax:
    case UMin:
    case UMax: return choose(builder, which, inputs[0], inputs[1]);
    case SCmp: return three_way_compare(builder, Predicate::Slt, inputs, lane);
    case UCmp: return three_way_compare(builder, Predicate::Ult, inputs, lane);
    case Expect:
    case ExpectWithProbability: return inputs[0];
    case IsConstant: return builder.vector(builder.integer(ir::type::i1, 0));
    default: return builder.is_dense(inputs[0]) ? expand_dense(builder, which, inputs) : std::nullopt;
  }
}

/// The result is one vector, or a structure of two.
Leaves expand_lane_by_lane(VectorBuilder& builder, std::span<const ir::Value> arguments,
                           std::span<const Vector> inputs) {
  const ir::TypeId type = builder.original.type;
  const std::vector<ir::Scalar> results = builder.leaf_types(type);
  std::vector<ir::TypeId> lanes;
  lanes.reserve(results.size());
  for (const ir::Scalar& result : results) lanes.push_back(builder.types().lane(result.type));
  const ir::TypeId scalar_type = lanes.size() == 1 ? lanes[0] : builder.module().types.structure(lanes);

  Values calls;
  calls.reserve(inputs[0].count);
  for (unsigned index = 0; index < inputs[0].count; ++index) {
    Values scalars(arguments.begin(), arguments.end());
    auto input = inputs.begin();
    for (ir::Value& scalar : scalars) {
      if (builder.types().is_vector(builder.type_of(scalar))) scalar = builder.extract(*input++, index);
    }
    calls.push_back(builder.intrinsic(builder.original.intrinsic(), scalar_type, scalars));
  }
  Leaves leaves;
  for (unsigned member = 0; member < results.size(); ++member) {
    leaves.push_back(builder.map_lanes(builder.shape(results[member].type), [&](unsigned index) {
      return results.size() == 1 ? calls[index] : builder.extract_value(calls[index], member);
    }));
  }
  return leaves;
}

/// The shapes of llvm.powi, llvm.ldexp and llvm.frexp do not tie the lengths of their vectors together.
bool has_one_length(const VectorBuilder& builder, std::span<const Vector> inputs) {
  const std::vector<ir::Scalar> results = builder.leaf_types(builder.original.type);
  const auto is_as_long = [&](const ir::Scalar& result) {
    return builder.types().count(result.type) == inputs[0].count;
  };
  return !inputs.empty() && std::ranges::all_of(results, is_as_long) &&
         std::ranges::count(inputs, inputs[0].count, &Vector::count) == std::ssize(inputs);
}

}  // namespace

Vector absolute(VectorBuilder& builder, const Vector& vector) {
  return apply_to_parts(builder, Intrinsic::Abs, {&vector, 1}, builder.integer(ir::type::i1, 0));
}

Vector choose(VectorBuilder& builder, Intrinsic which, const Vector& left, const Vector& right) {
  if (builder.is_dense(left) && (left.container < 64 || builder.types().is_float(left.lane))) {
    return apply_to_parts(builder, which, std::array{left, right});
  }
  const Predicate left_wins = which == Intrinsic::SMin   ? Predicate::Slt
                              : which == Intrinsic::SMax ? Predicate::Sgt
                              : which == Intrinsic::UMin ? Predicate::Ult
                                                         : Predicate::Ugt;
  return select(builder, compare(builder, left_wins, left, right), left, right);
}

Leaves expand_intrinsic(VectorBuilder& builder) {
  if (std::optional<Vector> result = expand_reduction(builder)) return {std::move(*result)};
  const Intrinsic which = builder.original.intrinsic();
  const std::span<const ir::Value> arguments = std::span(builder.operands).subspan(1);
  std::vector<Vector> inputs;
  for (const ir::Value argument : arguments) {
    if (builder.types().is_vector(builder.type_of(argument))) inputs.push_back(builder.vector(argument));
  }
  if (!inputs.empty()) {
    if (std::optional<Vector> result = expand_in_registers(builder, which, inputs)) return {std::move(*result)};
  }
  if (!has_one_length(builder, inputs)) {
    builder.refuse("llvm." + std::string(base_name(which)) + " on vectors of different lengths");
  }
  return expand_lane_by_lane(builder, arguments, inputs);
}

}  // namespace lockstep::isel::vectors
