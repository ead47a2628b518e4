// The IR leaves a few floating-point results open, and each is closed here before it can be seen: the bits of a NaN,
// the sign of the zero that minnum picks, what minnum does with a signalling NaN, and whether fmuladd rounds twice.

#include <array>
#include <limits>

#include "fuzz/gen/constants.hpp"
#include "fuzz/gen/statements.hpp"

namespace lockstep::fuzz::gen {
namespace {

Value zero(Type type) { return {type, float_text({type.width, 0})}; }

Value signed_power_of_two(Type type, int exponent, bool is_negative) {
  const ir::WideInt sign = ir::WideInt(type.width, is_negative ? 1 : 0).shl(type.width - 1);
  return {type, float_text(sign | power_of_two(type.width, exponent))};
}

Value negate_sometimes(FunctionWriter& writer, const Value& value) {
  return writer.random.one_in(3) ? writer.compute(value.type, "fneg {:t}", value) : value;
}

Value compute_minimum_or_maximum(FunctionWriter& writer, const OperandPair& operands) {
  const Type type = operands.left.type;
  if (writer.random.one_in(2)) {
    return writer.intrinsic(writer.random.one_in(2) ? "minimum" : "maximum", type, {operands.left, operands.right});
  }
  // Adding zero leaves no -0 to tie with +0, and the only NaN is a quiet one.
  const auto tame = [&](const Value& value) {
    const Value sum = writer.binary("fadd", value, zero(type));
    const ir::WideInt infinity = power_of_two(type.width, std::numeric_limits<int16_t>::max());
    return writer.select(writer.compare("ord", value, value), sum, {type, float_text(infinity | infinity.lshr(1))});
  };
  const char* name = writer.random.one_in(2) ? "minnum" : "maxnum";
  return writer.intrinsic(name, type, {tame(operands.left), tame(operands.right)});
}

Value compute_multiply_add(FunctionWriter& writer, Type type) {
  const bool may_fuse = writer.random.one_in(3);
  // The product of two bytes is exact, so fusing it changes nothing.
  const auto factor = [&] {
    return negate_sometimes(writer, may_fuse ? writer.cast("sitofp", writer.variable(i8), type) : writer.operand(type));
  };
  const char* name = may_fuse ? "fmuladd" : "fma";
  return negate_sometimes(
      writer, writer.intrinsic(name, type, {factor(), factor(), negate_sometimes(writer, writer.variable(type))}));
}

Value classify(FunctionWriter& writer, const Value& value) {
  constexpr uint64_t nan_classes = 3;
  uint64_t classes = writer.random.one_in(2) ? writer.random.below(1024)
                                             : writer.random.pick(std::array{3, 0x204, 0x1f8, 0x108, 0x90, 0x60, 0x3c});
  if (!value.has_exact_bits && (classes & nan_classes) != 0) classes |= nan_classes;
  const std::array arguments = {value, Value{i32, std::to_string(classes)}};
  return {boolean, writer.call_intrinsic("i1", "is.fpclass." + value.type.suffix(), arguments)};
}

/// A conversion to an integer is poison unless the number fits, so a select on its range guards it.
Value convert_in_range(FunctionWriter& writer, const Value& value, Type type) {
  Random& random = writer.random;
  const bool is_signed = random.one_in(2);
  const int magnitude = static_cast<int>(type.width) - (is_signed ? 1 : 0);
  Value number = value;
  if (random.one_in(3)) {
    number = writer.intrinsic(random.pick(std::array{"floor", "ceil", "trunc", "round"}), value.type, {value});
  }
  const Value converted = writer.cast(is_signed ? "fptosi" : "fptoui", number, type);
  const Value above = writer.compare("ogt", number, signed_power_of_two(value.type, is_signed ? magnitude : 0, true));
  const Value below = writer.compare("olt", number, signed_power_of_two(value.type, magnitude, false));
  const Value fits = writer.binary("and", above, below);
  return writer.select(fits, converted, writer.operand(type));
}

Value round_to_long(FunctionWriter& writer, const Value& value) {
  const Value magnitude = writer.intrinsic("fabs", value.type, {value});
  const Value fits = writer.compare("olt", magnitude, signed_power_of_two(value.type, 62, false));
  const char* name = writer.random.pick(std::array{"lround", "llround", "lrint", "llrint"});
  const std::array arguments = {writer.select(fits, value, zero(value.type))};
  return {i64, writer.call_intrinsic("i64", fmt::format("{}.i64.{}", name, value.type.suffix()), arguments)};
}

/// The functions of libm that take a number apart or put it together, and so are exact.
Value compute_exact_library_function(FunctionWriter& writer, const Value& value) {
  const Type type = value.type;
  uint64_t kind = writer.random.below(3);
  if (kind == 1 && !writer.module.knows(since::modf)) kind = 2;
  if (kind == 0) {
    const std::array arguments = {value, writer.cast("sext", writer.operand(i8), i32)};
    return {type, writer.call_intrinsic(type.name(), fmt::format("ldexp.{}.i32", type.suffix()), arguments), false};
  }
  const std::string pair_type = fmt::format("{{ {}, {} }}", type, kind == 1 ? type : i32);
  const std::string name = kind == 1 ? "modf." + type.suffix() : fmt::format("frexp.{}.i32", type.suffix());
  const std::string pair = writer.call_intrinsic(pair_type, name, std::array{value});
  if (writer.random.one_in(2)) return writer.compute(type, "extractvalue {} {}, 0", pair_type, pair);
  if (kind == 1) return writer.compute(type, "extractvalue {} {}, 1", pair_type, pair);
  // Only a finite number has an exponent.
  const Value exponent = writer.compute(i32, "extractvalue {} {}, 1", pair_type, pair);
  const Value is_finite = writer.compare("oeq", writer.binary("fsub", value, value), zero(type));
  return writer.select(is_finite, exponent, writer.operand(i32));
}

}  // namespace

Value compare_floats(FunctionWriter& writer) {
  constexpr std::array predicates = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                     "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};
  const Type type = writer.float_type();
  const auto [left, right] =
      writer.random.one_in(5) ? OperandPair{writer.variable(type), zero(type)} : choose_operands(writer, type);
  return writer.compare(writer.random.pick(predicates), left, right);
}

void write_float_arithmetic(FunctionWriter& writer) {
  constexpr std::array opcodes = {"fadd", "fadd", "fsub", "fsub", "fmul", "fmul", "fmul", "fdiv", "fdiv", "frem"};
  const auto [left, right] = choose_operands(writer, writer.float_type());
  const Value result = writer.binary(writer.random.pick(opcodes), left, right);
  writer.publish(writer.random.one_in(2) ? result : negate_sometimes(writer, result));
}

void write_float_intrinsic(FunctionWriter& writer) {
  constexpr std::array unary = {"fabs", "sqrt", "floor", "ceil", "trunc", "round", "roundeven", "rint", "nearbyint"};
  const Type type = writer.float_type();
  const uint64_t kind = writer.random.below(10);
  if (kind == 3 && writer.module.knows(since::float_classes))
    return writer.publish(classify(writer, writer.variable(type)));
  if (kind == 5 && writer.module.knows(since::exponent_intrinsics)) {
    return writer.publish(compute_exact_library_function(writer, writer.variable(type)));
  }
  switch (kind) {
    case 0: return writer.publish(compute_minimum_or_maximum(writer, choose_operands(writer, type)));
    case 1:
    case 2: return writer.publish(compute_multiply_add(writer, type));
    case 4: {
      const auto [magnitude, sign] = choose_operands(writer, type);
      return writer.publish(writer.intrinsic("copysign", type, {magnitude, writer.with_exact_bits(sign)}));
    }
    default: {
      const Value value = writer.variable(type);
      return writer.publish(writer.intrinsic(writer.random.pick(unary), type, {value}));
    }
  }
}

void write_float_conversion(FunctionWriter& writer) {
  Random& random = writer.random;
  const Type type = writer.float_type();
  const Type whole = random.one_in(2) ? writer.integer_type() : integer(32U << random.below(2));
  const uint64_t kind = random.below(9);
  if (kind < 2) return writer.publish(writer.convert(writer.variable(whole), type));
  const Value value = writer.variable(type);
  if (kind < 5) return writer.publish(convert_in_range(writer, value, whole));
  if (kind == 5) return writer.publish(round_to_long(writer, value));
  if (kind == 6) {
    const std::string name = fmt::format("fpto{}i.sat.{}.{}", random.one_in(2) ? 's' : 'u', whole, type.suffix());
    return writer.publish({whole, writer.call_intrinsic(whole.name(), name, std::array{value})});
  }
  const unsigned other_width = writer.module.has(Feature::Quads) && random.one_in(2) ? 128 : 32;
  writer.publish(writer.convert(value, floating(type.width == 64 ? other_width : 64)));
}

}  // namespace lockstep::fuzz::gen
