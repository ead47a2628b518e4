// The steps for the intrinsics that are not lane-wise, or that have no scalar form.

#include <array>

#include "fuzz/gen/vectors/steps.hpp"

namespace lockstep::fuzz::gen {
namespace {

/// minnum leaves open what it makes of a signalling NaN and which zero it picks, so neither is left for it to meet.
Value without_nans_or_negative_zeros(FunctionWriter& writer, const Value& vector) {
  const Value zero{vector.type, "zeroinitializer"};
  const Value is_ordinary = writer.compute(boolean.with_lanes(vector.type.lanes), "fcmp one {:t}, {}", vector, zero);
  return writer.select(is_ordinary, vector, zero);
}

Value call(VectorPool& pool, Type result, std::string_view name, std::span<const Value> arguments) {
  return {result, pool.writer.call_intrinsic(result.name(), name, arguments)};
}

}  // namespace

void reduce_lanes(VectorPool& pool) {
  FunctionWriter& writer = pool.writer;
  std::vector<Value> arguments = {pool.take()};
  const Type type = arguments.front().type;
  constexpr std::array on_floats = {"fminimum", "fmaximum", "fadd", "fmul", "fmin", "fmax"};
  const size_t too_new = writer.module.knows(since::nan_propagating_reductions) ? 0 : 2;
  const std::string_view name =
      type.is_float()
          ? pool.random.pick(std::span(on_floats).subspan(too_new))
          : pool.random.pick(std::array{"add", "add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"});
  if (name == "fadd" || name == "fmul") arguments.insert(arguments.begin(), writer.operand(type.lane()));
  if (name == "fmin" || name == "fmax") arguments.front() = without_nans_or_negative_zeros(writer, arguments.front());
  const std::string full_name = fmt::format("vector.reduce.{}.{}", name, type.suffix());
  writer.publish({type.lane(), writer.call_intrinsic(type.lane().name(), full_name, arguments), type.is_integer()});
}

void find_active_lane(VectorPool& pool) {
  if (!pool.writer.module.knows(since::active_lanes)) return extract_lane(pool);
  const Value data = pool.take();
  const Value mask = pool.operand(boolean.with_lanes(data.type.lanes));
  if (pool.random.one_in(2)) {
    const std::array arguments = {data, mask, pool.scalar(data.type.lane())};
    const std::string name = "experimental.vector.extract.last.active." + data.type.suffix();
    return pool.writer.publish(call(pool, data.type.lane(), name, arguments));
  }
  const Type count = pool.random.one_in(2) ? i32 : i64;
  const std::string name = fmt::format("experimental.cttz.elts.{}.{}", count, mask.type.suffix());
  pool.writer.publish(call(pool, count, name, std::array{mask, Value{boolean, "false"}}));
  pool.add(data);
}

void multiply_long(VectorPool& pool) {
  const unsigned width = 8U << pool.random.below(3);
  const Type narrow = integer(width).with_lanes(64 / width);
  const std::array factors = {pool.operand(narrow), pool.operand(narrow)};
  const Type wide = integer(2 * width).with_lanes(narrow.lanes);
  const std::string name = fmt::format("aarch64.neon.{}mull.{}", pool.random.one_in(2) ? 's' : 'u', wide.suffix());
  pool.add(call(pool, wide, name, factors));
}

void look_up_table(VectorPool& pool) {
  constexpr unsigned twice_the_table = 32;
  const Type type = i8.with_lanes(8U << pool.random.below(2));
  const Value limit = VectorPool::literal(type, [](unsigned) { return twice_the_table - 1; });
  std::vector<Value> arguments = {pool.operand(i8.with_lanes(16)), pool.operand(type)};
  if (!pool.random.one_in(4)) arguments.back() = pool.writer.binary("and", arguments.back(), limit);
  const bool keeps_old_lanes = pool.random.one_in(2);
  if (keeps_old_lanes) arguments.insert(arguments.begin(), pool.operand(type));
  pool.add(
      call(pool, type, fmt::format("aarch64.neon.tb{}1.{}", keeps_old_lanes ? 'x' : 'l', type.suffix()), arguments));
}

}  // namespace lockstep::fuzz::gen
