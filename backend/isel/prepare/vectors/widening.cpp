// Arithmetic that widens, and the division by constants that it serves. The multipliers are those of Granlund and
// Montgomery, "Division by invariant integers using multiplication" (1994).

#include <bit>

#include "backend/isel/prepare/vectors/operations.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::isel::vectors {
namespace {

using ir::Opcode;

bool all_lanes_fit(VectorBuilder& builder, const Vector& vector, unsigned bits, bool is_signed) {
  if (!VectorBuilder::is_constant(vector)) return false;
  for (unsigned index = 0; index < vector.count; ++index) {
    const int64_t lane = *builder.module().signed_value(builder.extract(vector, index));
    if (is_signed ? !fits_signed(lane, bits) : !fits_unsigned(lane, bits)) return false;
  }
  return true;
}

/// Whether extending the low `bits` bits of each lane gives it back.
bool is_narrow(VectorBuilder& builder, ir::Value value, unsigned bits, bool is_signed) {
  if (value.constant()) return all_lanes_fit(builder, builder.vector(value), bits, is_signed);
  const Opcode opcode = builder.function()[value.instruction()].opcode;
  const auto operand = [&](size_t index) { return builder.function().operands(value.instruction())[index]; };
  // A mask may be in wide containers already.
  if (is_cast(opcode) && builder.lane_bits(operand(0)) == 1) return false;
  switch (opcode) {
    case Opcode::ZExt: return builder.lane_bits(operand(0)) + (is_signed ? 1 : 0) <= bits;
    case Opcode::SExt: return is_signed && builder.lane_bits(operand(0)) <= bits;
    // Narrowing these is work, which pays only where no instruction multiplies the whole lanes.
    case Opcode::And:
      return bits == 32 && !is_signed && all_lanes_fit(builder, builder.vector(operand(1)), bits, false);
    case Opcode::LShr:
    case Opcode::AShr:
      return bits == 32 && is_signed == (opcode == Opcode::AShr) &&
             builder.uniform_bits(builder.vector(operand(1))).value_or(0) >= bits;
    default: return false;
  }
}

Vector narrowed(VectorBuilder& builder, ir::Value value, ir::TypeId lane) {
  const Vector whole = builder.vector(value);
  if (value.constant()) {
    return builder.map_lanes(builder.shape(lane, whole.count), [&](unsigned index) {
      return builder.integer(lane, *builder.module().signed_value(builder.extract(whole, index)));
    });
  }
  const Opcode opcode = builder.function()[value.instruction()].opcode;
  if (!is_cast(opcode)) return convert(builder, Opcode::Trunc, whole, lane);
  return convert(builder, opcode, builder.vector(builder.function().operands(value.instruction())[0]), lane);
}

struct NarrowPair {
  bool is_signed;
  Vector left;
  Vector right;
};

/// Both operands in the narrowest lanes that hold them, where that saves work. The rules find for themselves a sum or
/// a difference of operands that are half as wide.
std::optional<NarrowPair> narrow_pair(VectorBuilder& builder, Opcode opcode, ir::Value left, ir::Value right) {
  const unsigned whole = builder.lane_bits(left);
  if (whole > 64 || !std::has_single_bit(whole)) return {};
  for (unsigned bits = 8; bits <= whole / (opcode == Opcode::Mul ? 2 : 4); bits *= 2) {
    for (const bool is_signed : {false, true}) {
      if (!is_narrow(builder, left, bits, is_signed) || !is_narrow(builder, right, bits, is_signed)) continue;
      const ir::TypeId lane = builder.integer_type(bits);
      return NarrowPair{is_signed, narrowed(builder, left, lane), narrowed(builder, right, lane)};
    }
  }
  return {};
}

/// In lanes twice as wide as the pair's.
Vector exact_result(VectorBuilder& builder, Opcode opcode, const NarrowPair& pair) {
  if (opcode == Opcode::Mul) return multiply_long(builder, pair.is_signed, pair.left, pair.right);
  const auto extended = [&](const Vector& vector) {
    return convert(builder, pair.is_signed ? Opcode::SExt : Opcode::ZExt, vector,
                   builder.integer_type(2 * vector.container));
  };
  const Vector first = extended(pair.left);
  return binary(builder, opcode, first, extended(pair.right));
}

Vector multiply_high(VectorBuilder& builder, bool is_signed, const Vector& vector, uint64_t factor) {
  const Vector products = multiply_long(builder, is_signed, vector, builder.splat(vector, factor));
  const Vector like = builder.shape(vector.lane, 2 * vector.count);
  const Vector halves = builder.map_parts(like, Fill::Unknown, [&](unsigned index) { return products.parts[index]; });
  std::vector<Lane> high_halves(vector.count);
  for (unsigned index = 0; index < vector.count; ++index) high_halves[index] = {&halves, 2 * index + 1};
  return gather(builder, vector, high_halves);
}

/// These two take a divisor of at least 2.
Vector unsigned_quotient(VectorBuilder& builder, const Vector& dividend, uint64_t divisor) {
  const unsigned bits = dividend.container;
  const unsigned log = std::bit_width(divisor - 1);
  if (std::has_single_bit(divisor)) return binary(builder, Opcode::LShr, dividend, log);

  // The multiplier of one bit less fits in a lane, and is exact if rounding it up errs by little enough.
  const uint64_t scale = uint64_t{1} << (bits + log - 1);
  if (const uint64_t factor = scale / divisor + 1; factor * divisor - scale <= scale >> bits) {
    return binary(builder, Opcode::LShr, multiply_high(builder, false, dividend, factor), log - 1);
  }
  const uint64_t factor = (((uint64_t{1} << log) - divisor) << bits) / divisor + 1;
  const Vector high = multiply_high(builder, false, dividend, factor);
  const Vector rest = binary(builder, Opcode::LShr, binary(builder, Opcode::Sub, dividend, high), 1);
  return binary(builder, Opcode::LShr, binary(builder, Opcode::Add, high, rest), log - 1);
}

Vector signed_quotient(VectorBuilder& builder, const Vector& dividend, uint64_t divisor) {
  const unsigned bits = dividend.container;
  const unsigned log = std::bit_width(divisor - 1);
  if (std::has_single_bit(divisor)) {
    const Vector bias = binary(builder, Opcode::LShr, binary(builder, Opcode::AShr, dividend, bits - 1), bits - log);
    return binary(builder, Opcode::AShr, binary(builder, Opcode::Add, dividend, bias), log);
  }
  const uint64_t factor = (uint64_t{1} << (bits + log - 1)) / divisor + 1;
  const Vector high = binary(builder, Opcode::Add, multiply_high(builder, true, dividend, factor), dividend);
  const Vector floor = binary(builder, Opcode::AShr, high, log - 1);
  return binary(builder, Opcode::Add, floor, binary(builder, Opcode::LShr, dividend, bits - 1));
}

}  // namespace

Vector multiply_long(VectorBuilder& builder, bool is_signed, const Vector& left, const Vector& right) {
  Vector product = builder.doubled(left, [&](unsigned index, bool is_high) {
    return builder.apply(is_signed ? ir::Intrinsic::NeonSMull : ir::Intrinsic::NeonUMull,
                         builder.integers(2 * left.container),
                         {builder.half(left.parts[index], is_high), builder.half(right.parts[index], is_high)});
  });
  product.lane = builder.integer_type(product.container);
  return product;
}

Vector arithmetic(VectorBuilder& builder, Opcode opcode, ir::Value left, ir::Value right) {
  const std::optional<NarrowPair> pair = narrow_pair(builder, opcode, left, right);
  if (!pair) return binary(builder, opcode, builder.vector(left), builder.vector(right));
  const Opcode extension = pair->is_signed || opcode == Opcode::Sub ? Opcode::SExt : Opcode::ZExt;
  return convert(builder, extension, exact_result(builder, opcode, *pair), builder.types().lane(builder.type_of(left)));
}

std::optional<Vector> narrow_distance(VectorBuilder& builder, ir::Value difference) {
  const ir::InstructionId id = difference.instruction();
  if (!id || builder.function()[id].opcode != Opcode::Sub) return {};
  const std::optional<NarrowPair> pair =
      narrow_pair(builder, Opcode::Sub, builder.function().operands(id)[0], builder.function().operands(id)[1]);
  if (!pair) return {};
  const Vector distance = absolute(builder, exact_result(builder, Opcode::Sub, *pair));
  return convert(builder, Opcode::ZExt, distance, builder.types().lane(builder.type_of(difference)));
}

std::optional<Vector> divide_by_constant(VectorBuilder& builder, Opcode opcode, const Vector& dividend,
                                         const Vector& divisor) {
  const std::optional<uint64_t> known = builder.uniform_bits(divisor);
  if (!known || !builder.is_dense(dividend)) return {};
  const bool is_signed = opcode == Opcode::SDiv || opcode == Opcode::SRem;
  const bool is_negative = is_signed && sign_extend(*known, dividend.container) < 0;
  const uint64_t size = (is_negative ? -*known : *known) & low_mask(dividend.container);
  const bool is_power = std::has_single_bit(size);
  if (size < 2 || (dividend.container == 64 && !is_power)) return {};
  if (opcode == Opcode::URem && is_power) return binary(builder, Opcode::And, dividend, size - 1);

  const Vector quotient = (is_signed ? signed_quotient : unsigned_quotient)(builder, dividend, size);
  if (opcode == Opcode::UDiv || opcode == Opcode::SDiv) {
    return is_negative ? binary(builder, Opcode::Sub, builder.splat(quotient, 0), quotient) : quotient;
  }
  const Vector multiple = is_power ? binary(builder, Opcode::Shl, quotient, std::countr_zero(size))
                                   : binary(builder, Opcode::Mul, quotient, size);
  return binary(builder, Opcode::Sub, dividend, multiple);
}

}  // namespace lockstep::isel::vectors
