// The steps that compute with vectors.

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "fuzz/gen/constants.hpp"
#include "fuzz/gen/statements.hpp"
#include "fuzz/gen/vectors/lift.hpp"
#include "fuzz/gen/vectors/shuffles.hpp"
#include "fuzz/gen/vectors/steps.hpp"

namespace lockstep::fuzz::gen {
namespace {

Value take_integers(VectorPool& pool) {
  Value vector = pool.take();
  if (vector.type.is_integer()) return vector;
  return pool.writer.cast("bitcast", vector, integer(vector.type.width).with_lanes(vector.type.lanes));
}

Value choose_lane(VectorPool& pool, Type vector) {
  FunctionWriter& writer = pool.writer;
  const Type type = pool.random.pick(std::array{i8, i32, i64, i64});
  if (!pool.random.one_in(4)) return {type, std::to_string(pool.random.below(vector.lanes))};
  const Value any = writer.variable(type);
  return std::has_single_bit(vector.lanes) ? writer.binary("and", any, writer.literal(type, vector.lanes - 1))
                                           : writer.binary("urem", any, writer.literal(type, vector.lanes));
}

}  // namespace

void apply_lane_wise(VectorPool& pool) {
  std::vector<Value> operands = {pool.take()};
  const Type type = operands.front().type;
  for (uint64_t more = pool.random.below(3); more > 0; --more)
    operands.push_back(pool.operand(pool.random.one_in(5) ? pool.choose_type().with_lanes(type.lanes) : type));
  pool.add(compute_lane_wise(pool.writer, operands, pool.random.between(1, 4)));
}

/// A shift or a division by a constant that differs from lane to lane.
void apply_uneven_constant(VectorPool& pool) {
  Random& random = pool.random;
  const Value vector = take_integers(pool);
  const unsigned width = vector.type.width;
  const bool shifts = width < 3 || width > max_arithmetic_width || random.one_in(2);
  const Value right = VectorPool::literal(vector.type, [&](unsigned) {
    if (shifts) return std::to_string(random.below(width));
    const ir::WideInt divisor = choose_integer(width, {}, random);
    return divisor.is_zero() || divisor.is_all_ones() ? "3" : divisor.to_signed_string();
  });
  const char* opcode =
      shifts ? random.pick(std::array{"shl", "lshr", "ashr"}) : random.pick(std::array{"udiv", "sdiv", "urem", "srem"});
  pool.add(pool.writer.binary(opcode, vector, right));
}

void apply_cast(VectorPool& pool) {
  const Value vector = take_integers(pool);
  const unsigned width = vector.type.width;
  const Type type = pool.choose_type().with_lanes(vector.type.lanes);
  const bool is_signed = pool.random.one_in(2);
  if (type == vector.type || width > max_arithmetic_width) return pool.add(vector);
  const char* opcode = is_signed ? "sitofp" : "uitofp";
  if (type.is_integer()) opcode = type.width < width ? "trunc" : is_signed ? "sext" : "zext";
  pool.add(pool.writer.cast(opcode, vector, type));
}

void apply_bitcast(VectorPool& pool) {
  constexpr unsigned most_lanes = 128;
  const Value vector = pool.take();
  const unsigned bits = vector.type.bits();
  Type lane = pool.choose_type().lane();
  if (bits % lane.width != 0) lane = integer(std::gcd(bits, lane.width));
  if (bits / lane.width > most_lanes) lane = vector.type.lane();
  Value result = pool.writer.cast("bitcast", vector, lane.with_lanes(bits / lane.width));
  result.has_exact_bits = true;
  pool.add(result);
}

void apply_shuffle(VectorPool& pool) {
  const Value left = pool.take();
  const std::vector<unsigned> mask = choose_shuffle_mask(left.type.lanes, pool.random);
  const bool needs_right = std::ranges::max(mask) >= left.type.lanes;
  pool.add(pool.shuffle(left, needs_right ? pool.operand(left.type) : Value{left.type, "poison"}, mask));
}

/// As the vectorisers insert one vector in another: padded with poison, which the second shuffle leaves behind.
void blend_in_shorter(VectorPool& pool) {
  const Value whole = pool.take();
  const unsigned lanes = whole.type.lanes;
  const unsigned length = pool.random.one_in(2) ? (lanes + 1) / 2 : 1 + pool.random.below(lanes);
  const unsigned first = pool.random.one_in(2) ? lanes - length : pool.random.below(lanes - length + 1);
  const Value part = pool.operand(whole.type.with_lanes(length));
  std::vector<unsigned> padding(lanes, UINT32_MAX);
  std::iota(padding.begin(), padding.begin() + length, 0);
  std::vector<unsigned> blend(lanes);
  std::iota(blend.begin(), blend.end(), 0);
  std::iota(blend.begin() + first, blend.begin() + first + length, lanes);
  pool.add(pool.shuffle(whole, pool.shuffle(part, {part.type, "poison"}, padding), blend));
}

void replace_lane(VectorPool& pool) {
  const Value vector = pool.take();
  const Type lane = vector.type.lane();
  const Value scalar = pool.random.one_in(4) ? pool.writer.constant(lane) : pool.scalar(lane);
  pool.add(pool.insert(vector, scalar, choose_lane(pool, vector.type)));
}

void extract_lane(VectorPool& pool) {
  const Value vector = pool.take();
  const Value index = choose_lane(pool, vector.type);
  pool.writer.publish(pool.writer.compute(vector.type.lane(), "extractelement {:t}, {:t}", vector, index));
}

void select_whole(VectorPool& pool) {
  const Value one = pool.take();
  const Value other = pool.operand(one.type);
  pool.add(pool.writer.select(choose_condition(pool.writer), one, other));
}

}  // namespace lockstep::fuzz::gen
