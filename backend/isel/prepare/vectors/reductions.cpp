#include <algorithm>

#include "backend/isel/prepare/values.hpp"
#include "backend/isel/prepare/vectors/operations.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::isel::vectors {
namespace {

using ir::Intrinsic;
using ir::Opcode;

struct Reduction {
  Intrinsic which;
  /// What combines two lanes: an instruction, or else an intrinsic.
  Opcode opcode;
  Intrinsic step = Intrinsic::None;
  /// What the bits above a narrow lane must hold.
  Fill fill = Fill::Unknown;
};

constexpr std::array reductions{
    Reduction{Intrinsic::ReduceAdd, Opcode::Add},
    Reduction{Intrinsic::ReduceMul, Opcode::Mul},
    Reduction{Intrinsic::ReduceAnd, Opcode::And},
    Reduction{Intrinsic::ReduceOr, Opcode::Or},
    Reduction{Intrinsic::ReduceXor, Opcode::Xor},
    Reduction{Intrinsic::ReduceSMin, Opcode::Call, Intrinsic::SMin, Fill::Sign},
    Reduction{Intrinsic::ReduceSMax, Opcode::Call, Intrinsic::SMax, Fill::Sign},
    Reduction{Intrinsic::ReduceUMin, Opcode::Call, Intrinsic::UMin, Fill::Zero},
    Reduction{Intrinsic::ReduceUMax, Opcode::Call, Intrinsic::UMax, Fill::Zero},
    Reduction{Intrinsic::ReduceFAdd, Opcode::FAdd},
    Reduction{Intrinsic::ReduceFMul, Opcode::FMul},
    Reduction{Intrinsic::ReduceFMin, Opcode::Call, Intrinsic::MinNum},
    Reduction{Intrinsic::ReduceFMax, Opcode::Call, Intrinsic::MaxNum},
    Reduction{Intrinsic::ReduceFMinimum, Opcode::Call, Intrinsic::Minimum},
    Reduction{Intrinsic::ReduceFMaximum, Opcode::Call, Intrinsic::Maximum},
};

const Reduction* find_reduction(Intrinsic which) {
  const auto* found = std::ranges::find(reductions, which, &Reduction::which);
  return found == reductions.end() ? nullptr : found;
}

ir::Value combine_in_order(VectorBuilder& builder, const Reduction& reduction, ir::Value total, const Vector& vector) {
  for (unsigned index = 0; index < vector.count; ++index) {
    const ir::Value lane = builder.extract(vector, index);
    total = !total                             ? lane
            : reduction.opcode == Opcode::Call ? builder.intrinsic(reduction.step, vector.lane, {total, lane})
                                               : builder.binary(reduction.opcode, total, lane);
  }
  return total;
}

/// A register whose lanes change nothing. Where a lane may be counted twice, the first will do.
ir::Value neutral_lanes(VectorBuilder& builder, Opcode opcode, const Vector& vector) {
  constexpr uint64_t float_one = 0x3f800000;
  constexpr uint64_t double_one = 0x3ff0000000000000;
  const ir::TypeId type = builder.part_type(vector);
  switch (opcode) {
    using enum Opcode;
    case Call:
      return builder.apply(Intrinsic::SplatLane, type, {builder.as_whole(vector.parts[0]), builder.immediate(0)});
    case Mul: return builder.repeated(type, 1);
    case And: return builder.repeated(type, -1);
    case FAdd: return builder.repeated(type, uint64_t{1} << (vector.container - 1));
    case FMul: return builder.repeated(type, vector.container == 32 ? float_one : double_one);
    default: return builder.repeated(type, 0);
  }
}

/// For dense lanes.
ir::Value combine_in_registers(VectorBuilder& builder, const Reduction& reduction, Vector vector) {
  const unsigned lanes = vector.lanes_in_part();
  if (const unsigned rest = vector.count % lanes; rest != 0) {
    Bytes is_real{};
    std::fill_n(is_real.begin(), rest * vector.container / 8, UINT8_MAX);
    const ir::Value neutral = neutral_lanes(builder, reduction.opcode, vector);
    vector.parts.back() =
        builder.select_bits(builder.constant(builder.part_type(vector), is_real), vector.parts.back(), neutral);
  }

  Vector total{vector.lane, lanes, vector.container, Fill::Unknown, {vector.parts[0]}};
  const auto combine = [&](ir::Value part) {
    Vector other = total;
    other.parts = {part};
    total = reduction.opcode == Opcode::Call ? choose(builder, reduction.step, total, other)
                                             : binary(builder, reduction.opcode, total, other);
  };
  std::ranges::for_each(std::span(vector.parts).subspan(1), combine);
  if (reduction.opcode == Opcode::Add || (reduction.fill != Fill::Unknown && lanes > 2)) {
    return builder.apply(reduction.which, vector.lane, total.parts);
  }
  for (unsigned bytes = vector.part_bits() / 16; 8 * bytes >= vector.container; bytes /= 2) {
    combine(builder.window(total.parts[0], total.parts[0], bytes));
  }
  return builder.extract(total, 0);
}

/// On masks, whose lanes are 0 or -1, every reduction is one that an instruction does.
Intrinsic reduction_of_masks(Intrinsic which) {
  using enum Intrinsic;
  if (which == ReduceAdd || which == ReduceXor) return ReduceAdd;
  return which == ReduceOr || which == ReduceUMax || which == ReduceSMin ? ReduceSMin : ReduceSMax;
}

/// One more than the number of the last true lane, or the number of the first; as an i64.
ir::Value find_true_lane(VectorBuilder& builder, const Vector& mask, bool wants_last) {
  const unsigned bits = std::clamp(mask.container, mask.count <= UINT8_MAX ? 8U : 16U, 32U);
  const Vector like = builder.shape(builder.integer_type(bits), mask.count);
  const Vector numbers = builder.map_lanes(
      like, [&](unsigned index) { return builder.integer(like.lane, wants_last ? index + 1 : index); });
  const Vector chosen = select(builder, mask, numbers, builder.splat(like, wants_last ? 0 : mask.count));
  return builder.cast(Opcode::ZExt, reduce(builder, wants_last ? Intrinsic::ReduceUMax : Intrinsic::ReduceUMin, chosen),
                      ir::type::i64);
}

ir::Value count_trailing_zero_lanes(VectorBuilder& builder, Vector vector) {
  if (vector.lane != ir::type::i1) vector = compare(builder, ir::Predicate::Ne, vector, builder.splat(vector, 0));
  return builder.resize(find_true_lane(builder, vector, false), builder.original.type, Opcode::ZExt);
}

ir::Value extract_last_active(VectorBuilder& builder, const Vector& vector, const Vector& mask, ir::Value otherwise) {
  const ir::Value end = find_true_lane(builder, mask, true);
  const ir::Value last =
      extract_at(builder, vector, builder.binary(Opcode::Sub, end, builder.integer(ir::type::i64, 1)));
  return builder.select(builder.compare(ir::Predicate::Eq, end, builder.integer(ir::type::i64, 0)), otherwise, last);
}

Vector add_slices(VectorBuilder& builder, Vector total, const Vector& terms) {
  std::vector<Lane> slice(total.count);
  for (unsigned first = 0; first < terms.count; first += total.count) {
    for (unsigned index = 0; index < total.count; ++index) slice[index] = {&terms, first + index};
    total = binary(builder, Opcode::Add, total, gather(builder, {total.lane, total.count, terms.container}, slice));
  }
  return total;
}

ir::Value reduce_to_scalar(VectorBuilder& builder, Intrinsic which, std::span<const ir::Value> arguments) {
  if (which == Intrinsic::CountTrailingZeroLanes)
    return count_trailing_zero_lanes(builder, builder.vector(arguments[0]));
  if (which == Intrinsic::ExtractLastActive) {
    return extract_last_active(builder, builder.vector(arguments[0]), builder.vector(arguments[1]), arguments[2]);
  }
  const Reduction* reduction = find_reduction(which);
  if (reduction == nullptr) return {};
  const Vector vector = builder.vector(arguments.back());
  if (arguments.size() == 1) return reduce(builder, which, vector);
  if (!builder.original.has(ir::flag::reassoc)) return combine_in_order(builder, *reduction, arguments[0], vector);
  return builder.binary(reduction->opcode, arguments[0], reduce(builder, which, vector));
}

}  // namespace

ir::Value reduce(VectorBuilder& builder, Intrinsic which, Vector vector) {
  if (vector.container == 0 || vector.count <= 2 ||
      (which == Intrinsic::ReduceMul && builder.lane_width(vector) > 32)) {
    return combine_in_order(builder, *find_reduction(which), {}, vector);
  }
  if (builder.is_dense(vector)) return combine_in_registers(builder, *find_reduction(which), std::move(vector));
  const ir::TypeId lane = vector.lane;
  if (lane == ir::type::i1) which = reduction_of_masks(which);
  vector = builder.filled(vector, find_reduction(which)->fill);
  if (lane == ir::type::i1 && vector.container == 64) vector = builder.contained(vector, 32);
  vector.lane = builder.integer_type(vector.container);
  return builder.cast(Opcode::Trunc, reduce(builder, which, vector), lane);
}

bool is_mask_test(const VectorBuilder& builder, ir::InstructionId id) {
  const ir::Function& function = builder.function();
  if (function[id].opcode != Opcode::ICmp || !is_equality(function[id].predicate())) return false;
  const ir::InstructionId cast = function.operands(id)[0].instruction();
  const ir::Value bound = function.operands(id)[1];
  if (!cast || function[cast].opcode != Opcode::Bitcast || !builder.module().signed_value(bound)) return false;
  const ir::TypeId type = builder.type_of(function.operands(cast)[0]);
  const ir::WideInt bits = builder.module().bits(bound.constant());
  return builder.types().is_vector(type) && builder.types().element(type) == ir::type::i1 &&
         (bits.is_zero() || bits.is_all_ones());
}

ir::Value test_mask(VectorBuilder& builder) {
  const Vector mask = builder.vector(builder.function().operands(builder.operands[0].instruction())[0]);
  const bool wants_all = builder.module().signed_value(builder.operands[1]) != 0;
  const ir::Value found = reduce(builder, wants_all ? Intrinsic::ReduceAnd : Intrinsic::ReduceOr, mask);
  if (wants_all == (builder.original.predicate() == ir::Predicate::Eq)) return found;
  return builder.binary(Opcode::Xor, found, builder.integer(ir::type::i1, 1));
}

std::optional<Vector> expand_reduction(VectorBuilder& builder) {
  const Intrinsic which = builder.original.intrinsic();
  const std::span<const ir::Value> arguments = std::span(builder.operands).subspan(1);
  if (which == Intrinsic::PartialReduceAdd) {
    return add_slices(builder, builder.vector(arguments[0]), builder.vector(arguments[1]));
  }
  const ir::Value result = reduce_to_scalar(builder, which, arguments);
  return result ? std::optional(builder.vector(result)) : std::nullopt;
}

}  // namespace lockstep::isel::vectors
