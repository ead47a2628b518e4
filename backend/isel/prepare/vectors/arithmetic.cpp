#include <algorithm>

#include "backend/isel/prepare/values.hpp"
#include "backend/isel/prepare/vectors/operations.hpp"

namespace lockstep::isel::vectors {
namespace {

using ir::Intrinsic;
using ir::Opcode;
using ir::Predicate;

/// Two vectors of i1 may differ in their containers. A constant changes for nothing, and narrowing is the less work.
void match_containers(VectorBuilder& builder, Vector& left, Vector& right) {
  const unsigned container = VectorBuilder::is_constant(left)    ? right.container
                             : VectorBuilder::is_constant(right) ? left.container
                                                                 : std::min(left.container, right.container);
  left = builder.contained(std::move(left), container);
  right = builder.contained(std::move(right), container);
}

Fill common_fill(const Vector& left, const Vector& right) {
  return left.fill == right.fill ? left.fill : Fill::Unknown;
}

Vector logic(VectorBuilder& builder, Opcode opcode, const Vector& left, const Vector& right) {
  if (opcode == Opcode::Xor && builder.uniform_bits(right) == low_mask(builder.lane_width(right))) {
    return builder.map_parts(left, left.fill == Fill::Sign ? Fill::Sign : Fill::Unknown,
                             [&](unsigned index) { return builder.invert(left.parts[index]); });
  }
  return builder.map_parts(left, common_fill(left, right), [&](unsigned index) {
    return builder.logic(opcode, left.parts[index], right.parts[index]);
  });
}

Vector apply_to_parts(VectorBuilder& builder, Opcode opcode, ir::TypeId type, const Vector& left, const Vector& right,
                      Fill fill = Fill::Unknown) {
  return builder.map_parts(left, fill, [&](unsigned index) {
    return builder.apply(opcode, type, {builder.as(left.parts[index], type), builder.as(right.parts[index], type)});
  });
}

Vector shift(VectorBuilder& builder, Opcode opcode, const Vector& value, const Vector& amount) {
  const Fill fill = opcode == Opcode::Shl ? Fill::Unknown : opcode == Opcode::LShr ? Fill::Zero : Fill::Sign;
  const Vector shifted = builder.filled(value, fill);
  const std::optional<uint64_t> known = builder.uniform_bits(amount);
  if (!known) {
    return apply_to_parts(builder, opcode, builder.part_type(value), shifted, builder.filled(amount, Fill::Zero), fill);
  }
  return builder.map_parts(value, fill, [&](unsigned index) {
    return builder.shift(opcode, shifted.parts[index], *known < value.container ? *known : 0);
  });
}

Vector negate(VectorBuilder& builder, const Vector& vector) {
  const ir::TypeId type = builder.part_type(vector);
  return builder.map_parts(vector, Fill::Unknown, [&](unsigned index) {
    return builder.apply_directly(Opcode::Sub, type,
                                  std::array{builder.repeated(type, 0), builder.materialize(vector.parts[index])});
  });
}

std::optional<Vector> binary_in_registers(VectorBuilder& builder, Opcode opcode, const Vector& left,
                                          const Vector& right) {
  switch (opcode) {
    using enum Opcode;
    case And:
    case Or:
    case Xor: return logic(builder, opcode, left, right);
    case Shl:
    case LShr:
    case AShr: return shift(builder, opcode, left, right);
    case Add:
    case Sub:
    case Mul:
      if (opcode == Mul && left.container == 64) return {};
      if (opcode == Sub && builder.uniform_bits(left) == 0) return negate(builder, right);
      return apply_to_parts(builder, opcode, builder.part_type(left), left, right);
    case FRem: return {};
    default:
      if (is_float_binary(opcode)) return apply_to_parts(builder, opcode, builder.float_part_type(left), left, right);
      return divide_by_constant(builder, opcode, left, right);
  }
}

/// The instructions test for equal, greater, and greater or equal, and make any signed test against zero.
ir::Value compare_integers(VectorBuilder& builder, Predicate predicate, ir::Value left, ir::Value right) {
  if (predicate == Predicate::Ne) return builder.invert(compare_integers(builder, Predicate::Eq, left, right));
  const ir::TypeId type = builder.type_of(left);
  if (predicate == Predicate::Sgt && right == builder.repeated(type, -1)) {
    return compare_integers(builder, Predicate::Sge, left, builder.repeated(type, 0));
  }
  if (right == builder.repeated(type, 0) && (predicate == Predicate::Eq || is_signed(predicate))) {
    return builder.apply_directly(Intrinsic::ICmpMask, type,
                                  std::array{builder.materialize(left), right, builder.immediate(predicate)});
  }
  const bool is_less = as_unsigned(predicate) == Predicate::Ult || as_unsigned(predicate) == Predicate::Ule;
  if (is_less) std::swap(left, right);
  return builder.apply(Intrinsic::ICmpMask, type,
                       {left, right, builder.immediate(is_less ? swapped(predicate) : predicate)});
}

/// The instructions make the same three tests, all of which fail on a NaN.
ir::Value compare_floats(VectorBuilder& builder, Predicate predicate, ir::Value left, ir::Value right) {
  using enum Predicate;
  const ir::TypeId type = builder.type_of(left);
  if (predicate >= FUno) return builder.invert(compare_floats(builder, inverse(predicate), left, right));
  if (predicate == FFalse) return builder.repeated(type, 0);
  if (predicate == FOlt || predicate == FOle) return compare_floats(builder, swapped(predicate), right, left);
  if (predicate == FOne || predicate == FOrd) {
    const ir::Value above = compare_floats(builder, predicate == FOne ? FOgt : FOge, left, right);
    return builder.logic(Opcode::Or, above, compare_floats(builder, FOlt, left, right));
  }
  const ir::TypeId floats = builder.floats(builder.lane_bits(left), builder.width(left));
  return builder.apply(Intrinsic::FCmpMask, type,
                       {builder.as(left, floats), builder.as(right, floats), builder.immediate(predicate)});
}

Vector resize(VectorBuilder& builder, const Vector& vector, ir::TypeId lane, Fill extension) {
  const bool widens = builder.types().width(lane) > builder.lane_width(vector);
  Vector result = widens ? builder.filled(vector, extension) : vector;
  if (!widens) result.fill = Fill::Unknown;
  result.lane = lane;
  return lane == ir::type::i1 ? result : builder.contained(result, builder.shape(lane, vector.count).container);
}

Vector extend_floats(VectorBuilder& builder, const Vector& vector) {
  Vector result = builder.doubled(vector, [&](unsigned index, bool is_high) {
    const ir::Value part = builder.as(vector.parts[index], builder.float_part_type(vector));
    return builder.apply(Opcode::FpExt, builder.floats(64), {builder.half(part, is_high)});
  });
  result.lane = ir::type::f64;
  return result;
}

Vector truncate_floats(VectorBuilder& builder, const Vector& vector) {
  const ir::TypeId pair = builder.integers(64);
  const auto rounded = [&](unsigned index) {
    const ir::Value part = builder.as(vector.parts[index], builder.floats(64));
    return builder.as(builder.apply(Opcode::FpTrunc, builder.floats(32, half_register_bits), {part}), pair);
  };
  return builder.map_parts(builder.shape(ir::type::f32, vector.count), Fill::Unknown, [&](unsigned index) {
    if (2 * index + 1 == vector.parts.size()) return rounded(2 * index);
    return builder.apply(Intrinsic::Permute, pair,
                         {rounded(2 * index), rounded(2 * index + 1), builder.immediate(tables::Permutation::ZipLow)});
  });
}

/// The instructions keep the width of the lanes. Every step that comes before or after one is exact.
std::optional<Vector> convert_in_registers(VectorBuilder& builder, Opcode opcode, const Vector& vector,
                                           const Vector& like) {
  switch (opcode) {
    using enum Opcode;
    case FpExt: return extend_floats(builder, vector);
    case FpTrunc: return truncate_floats(builder, vector);
    case FpToSi:
    case FpToUi: {
      const Vector source = builder.lane_width(like) > vector.container ? extend_floats(builder, vector) : vector;
      Vector whole = builder.map_parts(source, Fill::Unknown, [&](unsigned index) {
        return builder.apply(opcode, builder.part_type(source),
                             {builder.as(source.parts[index], builder.float_part_type(source))});
      });
      whole.lane = builder.integer_type(whole.container);
      return resize(builder, whole, like.lane, Fill::Unknown);
    }
    case SiToFp:
    case UiToFp: {
      if (builder.lane_width(vector) > like.container) return {};
      const Vector source =
          resize(builder, vector, builder.integer_type(like.container), opcode == SiToFp ? Fill::Sign : Fill::Zero);
      return builder.map_parts(like, Fill::Unknown, [&](unsigned index) {
        return builder.apply(opcode, builder.float_part_type(like), {source.parts[index]});
      });
    }
    default: return resize(builder, vector, like.lane, opcode == SExt ? Fill::Sign : Fill::Zero);
  }
}

}  // namespace

Vector binary(VectorBuilder& builder, Opcode opcode, Vector left, Vector right) {
  if (left.container != 0) {
    match_containers(builder, left, right);
    if (std::optional<Vector> result = binary_in_registers(builder, opcode, left, right)) return std::move(*result);
  }
  return builder.map_lanes(left, [&](unsigned index) {
    const ir::Value first = builder.extract(left, index);
    return builder.binary(opcode, first, builder.extract(right, index));
  });
}

Vector binary(VectorBuilder& builder, Opcode opcode, const Vector& left, int64_t right) {
  return binary(builder, opcode, left, builder.splat(left, right));
}

Vector negate_floats(VectorBuilder& builder, const Vector& vector) {
  if (vector.container == 0) {
    return builder.map_lanes(vector, [&](unsigned index) { return builder.unary(Opcode::FNeg, vector.parts[index]); });
  }
  const ir::TypeId type = builder.float_part_type(vector);
  return builder.map_parts(vector, Fill::Unknown, [&](unsigned index) {
    return builder.apply(Opcode::FNeg, type, {builder.as(vector.parts[index], type)});
  });
}

Vector compare(VectorBuilder& builder, Predicate predicate, Vector left, Vector right) {
  if (left.container == 0) {
    return builder.map_lanes(builder.shape(ir::type::i1, left.count), [&](unsigned index) {
      return builder.compare(predicate, left.parts[index], right.parts[index]);
    });
  }
  match_containers(builder, left, right);
  // Sign extension keeps the unsigned order too.
  const Fill fill = is_signed(predicate) || common_fill(left, right) == Fill::Sign ? Fill::Sign : Fill::Zero;
  left = builder.filled(left, fill);
  right = builder.filled(right, fill);
  return builder.map_parts({ir::type::i1, left.count, left.container}, Fill::Sign, [&](unsigned index) {
    return (predicate < Predicate::Eq ? compare_floats : compare_integers)(builder, predicate, left.parts[index],
                                                                           right.parts[index]);
  });
}

Vector select(VectorBuilder& builder, const Vector& condition, Vector yes, Vector no) {
  if (yes.container == 0) {
    return builder.map_lanes(yes, [&](unsigned index) {
      return builder.select(builder.extract(condition, index), yes.parts[index], no.parts[index]);
    });
  }
  match_containers(builder, yes, no);
  const Vector mask = builder.contained(builder.filled(condition, Fill::Sign), yes.container);
  return builder.map_parts(yes, common_fill(yes, no), [&](unsigned index) {
    return builder.select_bits(mask.parts[index], yes.parts[index], no.parts[index]);
  });
}

Vector convert(VectorBuilder& builder, Opcode opcode, const Vector& vector, ir::TypeId lane) {
  const Vector like = builder.shape(lane, vector.count);
  if (vector.container != 0 && like.container != 0) {
    if (std::optional<Vector> result = convert_in_registers(builder, opcode, vector, like)) return std::move(*result);
  }
  return builder.map_lanes(like,
                           [&](unsigned index) { return builder.cast(opcode, builder.extract(vector, index), lane); });
}

}  // namespace lockstep::isel::vectors
