#include <array>
#include <bit>
#include <utility>

#include "fuzz/gen/constants.hpp"
#include "fuzz/gen/statements.hpp"

namespace lockstep::fuzz::gen {
namespace {

using ir::WideInt;

constexpr std::array overflow_operations = {"uadd", "sadd", "usub", "ssub", "umul", "smul"};

Value compare_integers(FunctionWriter& writer) {
  const auto [left, right] = choose_operands(writer, writer.integer_type(any_width));
  return writer.compare(choose_integer_predicate(writer.random), left, right);
}

Value compute_intrinsic(FunctionWriter& writer, Type type) {
  Random& random = writer.random;
  const uint64_t kind = random.below(16);
  if (kind < 5) {
    const Value value = writer.variable(type);
    return compute_unary_intrinsic(
        writer, random.pick(std::array{"abs", "ctlz", "cttz", "ctpop", "bitreverse", "bswap"}), value);
  }
  if (kind == 5) {
    const char* name = random.one_in(2) ? "ushl.sat" : "sshl.sat";
    return writer.intrinsic(name, type, {writer.variable(type), choose_shift_amount(writer, type)});
  }
  const auto [left, right] = choose_operands(writer, type);
  if (kind < 9) {
    const char* name = random.one_in(2) ? "fshl" : "fshr";
    return writer.intrinsic(name, type, {left, random.one_in(3) ? left : right, writer.operand(type)});
  }
  if (kind == 9 && writer.module.knows(since::three_way_comparison)) {
    const Type result = integer(random.pick(std::array{2, 8, 32, 64}));
    const std::string name = fmt::format("{}cmp.{}.{}", random.one_in(2) ? 's' : 'u', result, type);
    return {result, writer.call_intrinsic(result.name(), name, std::array{left, right})};
  }
  constexpr std::array names = {"smin", "smax", "umin", "umax", "uadd.sat", "sadd.sat", "usub.sat", "ssub.sat"};
  return writer.intrinsic(random.pick(names), type, {left, right});
}

}  // namespace

OperandPair choose_operands(FunctionWriter& writer, Type type) {
  OperandPair pair{writer.random.one_in(40) ? writer.constant(type) : writer.variable(type), writer.operand(type)};
  if (pair.left.text == pair.right.text && !writer.random.one_in(4)) pair.right = writer.constant(type);
  if (writer.random.one_in(3)) std::swap(pair.left, pair.right);
  return pair;
}

Value choose_condition(FunctionWriter& writer) {
  Random& random = writer.random;
  switch (random.below(12)) {
    case 0: return writer.operand(boolean);
    case 1:
    case 2: return join_conditions(writer);
    case 3: {
      const Type type = writer.integer_type();
      Value tested = writer.variable(type);
      if (!random.one_in(3)) {
        const Value bit = writer.literal(WideInt(type.width, 1).shl(random.below(type.width)));
        tested = writer.binary("and", tested, random.one_in(3) ? writer.operand(type) : bit);
      }
      return writer.compare(random.pick(std::array{"eq", "ne", "eq", "ne", "slt", "sge"}), tested, {type, "0"});
    }
    case 4:
    case 5:
    case 6:
    case 7:
      if (writer.module.has(Feature::Floats)) return compare_floats(writer);
      [[fallthrough]];
    default: return compare_integers(writer);
  }
}

Value join_conditions(FunctionWriter& writer) {
  Random& random = writer.random;
  const OperandPair pair{choose_condition(writer), choose_condition(writer)};
  if (random.one_in(2)) return writer.binary(random.pick(std::array{"and", "or", "xor"}), pair.left, pair.right);
  if (random.one_in(2)) return writer.select(pair.left, pair.right, writer.literal(boolean, 0));
  return writer.select(pair.left, writer.literal(boolean, 1), pair.right);
}

std::string_view choose_integer_predicate(Random& random) {
  return random.pick(std::array{"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"});
}

std::string_view choose_total_opcode(Random& random) {
  return random.pick(std::array{"add", "sub", "and", "or", "xor", "mul"});
}

Value choose_shift_amount(FunctionWriter& writer, Type type) {
  Random& random = writer.random;
  const unsigned width = type.width;
  if (!random.one_in(3)) {
    // Shifts that undo or complement each other make fields and rotations.
    const std::vector<uint64_t>& constants = writer.module.constants;
    const uint64_t earlier = constants.empty() || constants.back() >= width ? width / 2 : constants.back();
    const std::array<uint64_t, 8> amounts = {
        random.below(width),   random.below(width),     random.below(5), width - 1,
        8U << random.below(4), 8 * random.below(width), earlier,         width - earlier};
    return writer.literal(type, random.pick(amounts) % width);
  }
  const Value amount = writer.variable(type);
  if (width > 1 && width <= 64 && random.one_in(4)) return writer.binary("urem", amount, writer.literal(type, width));
  return writer.binary("and", amount, writer.literal(type, std::bit_floor(width) - 1));
}

Value choose_divisor(FunctionWriter& writer, Type type, bool is_signed) {
  for (;;) {
    const WideInt divisor = choose_integer(type.width, writer.module.constants, writer.random);
    if (!divisor.is_zero() && !(is_signed && divisor.is_all_ones())) return writer.literal(divisor);
  }
}

Value compute_unary_intrinsic(FunctionWriter& writer, std::string_view name, const Value& value) {
  const Type type = value.type;
  if (name == "bswap") return writer.intrinsic(type.width % 16 == 0 ? name : "bitreverse", type, {value});
  if (name == "ctpop" || name == "bitreverse") return writer.intrinsic(name, type, {value});
  return writer.intrinsic(name, type, {value, writer.literal(boolean, 0)});
}

OperandPair choose_division_operands(FunctionWriter& writer, Type type, bool is_signed) {
  Random& random = writer.random;
  // The one divisor that i1 has is -1, and -1 divided by it overflows.
  if (type == boolean) return {is_signed ? writer.literal(type, 0) : writer.variable(type), writer.literal(type, 1)};
  if (!random.one_in(3)) return {writer.variable(type), choose_divisor(writer, type, is_signed)};
  const OperandPair pair{writer.operand(type), writer.variable(type)};
  if (!is_signed && random.one_in(2)) return {pair.left, writer.binary("or", pair.right, writer.literal(type, 1))};
  Value is_unsafe = writer.compare("eq", pair.right, writer.literal(type, 0));
  if (is_signed) {
    const Value is_smallest = writer.compare("eq", pair.left, writer.literal(WideInt::signed_min(type.width)));
    const Value is_minus_one = writer.compare("eq", pair.right, writer.literal(type, -1));
    is_unsafe = writer.binary("or", is_unsafe, writer.binary("and", is_smallest, is_minus_one));
  }
  return {pair.left, writer.select(is_unsafe, choose_divisor(writer, type, is_signed), pair.right)};
}

OperandPair compute_with_overflow(FunctionWriter& writer, std::string_view operation, const OperandPair& operands) {
  const Type type = operands.left.type;
  const std::string pair_type = fmt::format("{{ {}, i1 }}", type);
  const std::string pair = writer.call_intrinsic(pair_type, fmt::format("{}.with.overflow.{}", operation, type),
                                                 std::array{operands.left, operands.right});
  const Value result = writer.compute(type, "extractvalue {} {}, 0", pair_type, pair);
  writer.derivations.record(result, operation.substr(1), {operands.left, operands.right});
  return {result, writer.compute(boolean, "extractvalue {} {}, 1", pair_type, pair)};
}

void write_arithmetic(FunctionWriter& writer) {
  const Type type = writer.random.one_in(24) ? boolean : writer.integer_type(any_width);
  const auto [left, right] = choose_operands(writer, type);
  writer.publish(writer.binary(choose_total_opcode(writer.random), left, right));
}

void write_shift(FunctionWriter& writer) {
  const Type type = writer.integer_type(any_width);
  const Value amount = choose_shift_amount(writer, type);
  const Value shifted = amount.text.starts_with('%') ? writer.operand(type) : writer.variable(type);
  writer.publish(writer.binary(writer.random.pick(std::array{"shl", "lshr", "ashr"}), shifted, amount));
}

void write_division(FunctionWriter& writer) {
  const bool is_signed = writer.random.one_in(2);
  const auto [dividend, divisor] = choose_division_operands(writer, writer.integer_type(), is_signed);
  const uint64_t wanted = writer.random.below(5);
  if (wanted <= 2) writer.publish(writer.binary(is_signed ? "sdiv" : "udiv", dividend, divisor));
  if (wanted >= 2) writer.publish(writer.binary(is_signed ? "srem" : "urem", dividend, divisor));
}

void write_comparison(FunctionWriter& writer) { writer.publish(choose_condition(writer)); }

void write_select(FunctionWriter& writer) {
  const Type type = writer.random.one_in(2) ? writer.scalar_type() : writer.integer_type(any_width);
  const Value condition = choose_condition(writer);
  const OperandPair arms{writer.operand(type), writer.operand(type)};
  writer.publish(writer.select(condition, arms.left, arms.right));
}

void write_cast(FunctionWriter& writer) {
  Random& random = writer.random;
  const Value value = writer.variable(random.one_in(6) ? boolean : writer.integer_type(any_width));
  const unsigned width = random.one_in(3) ? 8U << random.below(4) : random.pick(writer.module.widths);
  if (width != value.type.width) return writer.publish(writer.convert(value, integer(width)));
  const bool any_width_allowed = writer.module.has(Feature::OddWidths);
  const Type between = integer(any_width_allowed ? 1 + random.below(width) : 8U << random.below(3));
  writer.publish(writer.convert(writer.convert(value, between), value.type));
}

void write_integer_intrinsic(FunctionWriter& writer) {
  writer.publish(compute_intrinsic(writer, writer.random.one_in(40) ? boolean : writer.integer_type(any_width)));
}

void write_overflow_intrinsic(FunctionWriter& writer) {
  const OperandPair operands =
      choose_operands(writer, writer.random.one_in(40) ? boolean : writer.integer_type(any_width));
  const auto [result, overflowed] = compute_with_overflow(writer, writer.random.pick(overflow_operations), operands);
  switch (writer.random.below(3)) {
    case 0: return writer.publish(writer.select(overflowed, writer.operand(result.type), result));
    case 1: writer.publish(result); [[fallthrough]];
    default: return writer.publish(overflowed);
  }
}

/// Several operations on one pair, which tempt a compiler to share a result or the condition flags between them.
void write_sibling_operations(FunctionWriter& writer) {
  Random& random = writer.random;
  auto [left, right] = choose_operands(writer, writer.integer_type());
  for (int64_t count = random.between(2, 3); count > 0; --count) {
    if (random.one_in(3)) std::swap(left, right);
    writer.publish(random.one_in(2) ? writer.compare(choose_integer_predicate(random), left, right)
                                    : writer.binary(choose_total_opcode(random), left, right));
  }
}

}  // namespace lockstep::fuzz::gen
