// Operations that may give poison. Each comes with a guard, computed without it, that is true only when it does not.
// The value may flow through more operations, but only a select or a phi on the guard lets it out.

#include <array>

#include "fuzz/gen/constants.hpp"
#include "fuzz/gen/statements.hpp"

namespace lockstep::fuzz::gen {
namespace {

using ir::WideInt;

struct Guarded {
  Value value;
  Value is_safe;
};

/// Publishes some of the flagless twins that guards compute, since a compiler may wrongly merge the two.
Value share(FunctionWriter& writer, const Value& twin) {
  if (writer.random.one_in(2)) writer.publish(twin);
  return twin;
}

Guarded wrapping_arithmetic(FunctionWriter& writer, Type type) {
  const OperandPair operands = choose_operands(writer, type);
  const char* opcode = writer.random.pick(std::array{"add", "sub", "mul"});
  const char sign = writer.random.one_in(2) ? 's' : 'u';
  const Value value = writer.binary(fmt::format("{} n{}w", opcode, sign), operands.left, operands.right);
  const auto [wrapped, overflowed] = compute_with_overflow(writer, fmt::format("{}{}", sign, opcode), operands);
  share(writer, wrapped);
  return {value, writer.binary("xor", overflowed, writer.literal(boolean, 1))};
}

Guarded lossless_shift(FunctionWriter& writer, Type type) {
  struct Shift {
    const char* flagged;
    const char* plain;
    const char* inverse;
  };
  const Shift shift = writer.random.pick(std::array<Shift, 4>{{{"shl nuw", "shl", "lshr"},
                                                               {"shl nsw", "shl", "ashr"},
                                                               {"lshr exact", "lshr", "shl"},
                                                               {"ashr exact", "ashr", "shl"}}});
  const OperandPair operands{writer.variable(type), choose_shift_amount(writer, type)};
  const Value value = writer.binary(shift.flagged, operands.left, operands.right);
  const Value plain = share(writer, writer.binary(shift.plain, operands.left, operands.right));
  return {value, writer.compare("eq", writer.binary(shift.inverse, plain, operands.right), operands.left)};
}

Guarded unbounded_shift(FunctionWriter& writer, Type type) {
  const OperandPair operands{writer.operand(type), writer.variable(type)};
  return {writer.binary(writer.random.pick(std::array{"shl", "lshr", "ashr"}), operands.left, operands.right),
          writer.compare("ult", operands.right, writer.literal(type, type.width))};
}

Guarded exact_division(FunctionWriter& writer, Type type) {
  const bool is_signed = writer.random.one_in(2);
  const auto [dividend, divisor] = choose_division_operands(writer, type, is_signed);
  const Value value = writer.binary(is_signed ? "sdiv exact" : "udiv exact", dividend, divisor);
  const Value rest = share(writer, writer.binary(is_signed ? "srem" : "urem", dividend, divisor));
  return {value, writer.compare("eq", rest, writer.literal(type, 0))};
}

Guarded disjoint_or(FunctionWriter& writer, Type type) {
  if (!writer.module.knows(since::disjoint_and_nneg)) return wrapping_arithmetic(writer, type);
  const auto [left, right] = choose_operands(writer, type);
  return {writer.binary("or disjoint", left, right),
          writer.compare("eq", share(writer, writer.binary("and", left, right)), {type, "0"})};
}

Guarded same_sign_comparison(FunctionWriter& writer, Type type) {
  if (!writer.module.knows(since::same_sign)) return exact_division(writer, type);
  const auto [left, right] = choose_operands(writer, type);
  return {writer.compare(fmt::format("samesign {}", choose_integer_predicate(writer.random)), left, right),
          writer.compare("sge", writer.binary("xor", left, right), {type, "0"})};
}

Guarded lossless_cast(FunctionWriter& writer, Type type) {
  if (!writer.module.knows(since::flags_of_casts_and_addresses)) return lossless_shift(writer, type);
  const Value value = writer.variable(type);
  const Type other = integer(8U << writer.random.below(4));
  if (other.width < type.width) {
    const bool is_signed = writer.random.one_in(2);
    const Value restored = writer.cast(is_signed ? "sext" : "zext", writer.cast("trunc", value, other), type);
    return {writer.cast(is_signed ? "trunc nsw" : "trunc nuw", value, other), writer.compare("eq", restored, value)};
  }
  const Value is_positive = writer.compare("sge", value, {type, "0"});
  if (writer.module.has(Feature::Floats)) return {writer.cast("uitofp nneg", value, writer.float_type()), is_positive};
  return {writer.cast("zext nneg", value, other == type ? integer(2 * type.width) : other), is_positive};
}

Guarded partial_intrinsic(FunctionWriter& writer, Type type) {
  const Value value = writer.variable(type);
  const std::string_view name = writer.random.pick(std::array{"abs", "ctlz", "cttz"});
  const Value excluded = writer.literal(name == "abs" ? WideInt::signed_min(type.width) : WideInt(type.width, 0));
  return {writer.intrinsic(name, type, {value, writer.literal(boolean, 1)}), writer.compare("ne", value, excluded)};
}

Guarded unspecified_arm(FunctionWriter& writer, Type type) {
  const Value condition = choose_condition(writer);
  const Value value = writer.variable(type);
  return {writer.select(condition, value, {type, writer.random.one_in(2) ? "poison" : "undef"}), condition};
}

Guarded finite_float_arithmetic(FunctionWriter& writer, Type /*integer_type*/) {
  const Type type = writer.float_type();
  const auto [left, right] = choose_operands(writer, type);
  const char* opcode = writer.random.pick(std::array{"fadd", "fsub", "fmul", "fdiv"});
  const Value plain = share(writer, writer.binary(opcode, left, right));
  // The sum is finite only if all three are.
  const Value sum = writer.binary("fadd", writer.binary("fadd", left, right), plain);
  const Value is_finite = writer.compare("oeq", writer.binary("fsub", sum, sum), {type, float_text({type.width, 0})});
  const char* flags = writer.random.pick(std::array{"nnan", "ninf", "nnan ninf"});
  return {writer.binary(fmt::format("{} {}", opcode, flags), left, right), is_finite};
}

/// One more operation that poison passes through without undefined behaviour.
Value propagate(FunctionWriter& writer, const Value& value) {
  Random& random = writer.random;
  if (!value.type.is_integer() || random.one_in(4)) return writer.compute(value.type, "freeze {:t}", value);
  if (random.one_in(4)) return writer.convert(value, writer.integer_type());
  const Value other = writer.operand(value.type);
  if (random.one_in(3)) return writer.compare(choose_integer_predicate(random), value, other);
  return writer.binary(choose_total_opcode(random), value, other);
}

}  // namespace

void write_guarded_poison(FunctionWriter& writer) {
  constexpr std::array sources = {finite_float_arithmetic, wrapping_arithmetic, wrapping_arithmetic, lossless_shift,
                                  unbounded_shift,         exact_division,      disjoint_or,         lossless_cast,
                                  same_sign_comparison,    partial_intrinsic,   unspecified_arm};
  Random& random = writer.random;
  const auto source = random.pick(std::span(sources).subspan(writer.module.has(Feature::Floats) ? 0 : 1));
  auto [value, is_safe] = source(writer, writer.integer_type());
  while (random.one_in(2)) value = propagate(writer, value);
  const Value fallback = writer.operand(value.type);
  if (!writer.module.has(Feature::Branches) || random.one_in(2)) {
    return writer.publish(writer.select(is_safe, value, fallback));
  }
  const Label before = writer.block();
  const Label safe = writer.new_block();
  const Label after = writer.new_block();
  writer.emit("br {:t}, label %b{}, label %b{}", is_safe, safe, after);
  writer.start(safe);
  writer.emit("br label %b{}", after);
  writer.start(after);
  writer.publish(
      writer.compute(value.type, "phi {} [ {}, %b{} ], [ {}, %b{} ]", value.type, value, safe, fallback, before));
}

/// Needs no guard, because the operands are made to satisfy the flags.
void write_flags_that_hold(FunctionWriter& writer) {
  Random& random = writer.random;
  const Type type = writer.integer_type();
  if (type.width < 4) return write_arithmetic(writer);
  const Value over_half = writer.literal(type, type.width / 2 + 1);
  const bool is_signed = random.one_in(2);
  const auto small = [&] { return writer.binary(is_signed ? "ashr" : "lshr", writer.variable(type), over_half); };
  const Value left = small();
  switch (random.below(3)) {
    case 0: {
      const Value right =
          random.one_in(2) ? small() : writer.literal(type, 1 + random.below(std::min(type.width / 2, 9U)));
      const char* opcode = random.pick(is_signed ? std::array{"add nsw", "sub nsw", "mul nsw"}
                                                 : std::array{"add nuw", "add nuw nsw", "mul nuw"});
      return writer.publish(writer.binary(opcode, left, right));
    }
    case 1: {
      const Value high = writer.binary("shl", writer.variable(type), over_half);
      const bool is_disjoint = !is_signed && writer.module.knows(since::disjoint_and_nneg);
      return writer.publish(writer.binary(is_disjoint ? "or disjoint" : "or", high, left));
    }
    default: {
      const Value factor = writer.literal(type, 1 + random.below(type.width / 2));
      const Value multiple = writer.binary(is_signed ? "mul nsw" : "mul nuw", left, factor);
      writer.publish(multiple);
      return writer.publish(writer.binary(is_signed ? "sdiv exact" : "udiv exact", multiple, factor));
    }
  }
}

}  // namespace lockstep::fuzz::gen
