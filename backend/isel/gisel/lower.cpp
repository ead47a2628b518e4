#include <bit>
#include <stdexcept>

#include "backend/isel/gisel/calls.hpp"
#include "backend/isel/gisel/legalizer.hpp"
#include "backend/isel/prepare/library.hpp"

namespace lockstep::isel::gisel {
namespace {

using enum Generic;
using ir::Predicate;

Register is_negative(Builder& builder, Register value) { return builder.compare(Predicate::Slt, value, 0); }
Register sign_fill(Builder& builder, Register value) {
  return builder.binary(AShr, value, builder.type_of(value).bits - 1);
}

Register overflows(Builder& builder, Generic test, Register left, Register right) {
  switch (test) {
    case UAddOverflows: return builder.compare(Predicate::Ult, builder.binary(Add, left, right), left);
    case USubOverflows: return builder.compare(Predicate::Ult, left, right);
    // A sum is less than its first term exactly when the second is negative, and a difference when it is positive.
    case SAddOverflows: {
      const Register fell = builder.compare(Predicate::Slt, builder.binary(Add, left, right), left);
      return builder.binary(Xor, fell, is_negative(builder, right));
    }
    default: {
      const Register fell = builder.compare(Predicate::Slt, builder.binary(Sub, left, right), left);
      return builder.binary(Xor, fell, builder.compare(Predicate::Sgt, right, 0));
    }
  }
}

Register product_overflows(Builder& builder, const Operation& operation) {
  const bool is_signed = operation.opcode == SMulOverflows;
  if (operation.input_type == i64) {
    const Register high = builder.binary(is_signed ? SMulHigh : UMulHigh, operation[0], operation[1]);
    const Register expected =
        is_signed ? sign_fill(builder, builder.binary(Mul, operation[0], operation[1])) : builder.constant(i64, 0);
    return builder.compare(Predicate::Ne, high, expected);
  }
  const Generic extension = is_signed ? SExt : ZExt;
  const ValueType doubled = ValueType::integer(align_up(2 * operation.input_type.bits, 32));
  const Register left = builder.resize(operation[0], doubled, extension);
  const Register exact = builder.binary(Mul, left, builder.resize(operation[1], doubled, extension));
  const Register wrapped = builder.resize(exact, operation.input_type, extension);
  return builder.compare(Predicate::Ne, exact, builder.resize(wrapped, doubled, extension));
}

Register saturate(Builder& builder, const Operation& operation, Generic arithmetic, Generic test) {
  const Register wrapped = builder.binary(arithmetic, operation[0], operation[1]);
  Register limit;
  if (test == UAddOverflows || test == USubOverflows) {
    limit = builder.constant(operation.type, arithmetic == Add ? -1 : 0);
  } else {
    // A result that wrapped has the wrong sign.
    const Register sign_bit = builder.binary(Shl, builder.constant(operation.type, 1), operation.type.bits - 1);
    limit = builder.binary(Xor, sign_fill(builder, wrapped), sign_bit);
  }
  return builder.select(overflows(builder, test, operation[0], operation[1]), limit, wrapped);
}

// Library division stops at 128 bits, so a wider amount is first folded word by word, by Horner's rule.
Register amount_modulo_width(Legalizer& legalizer, Register amount) {
  const ValueType type = legalizer.type_of(amount);
  if (std::has_single_bit(type.bits)) return legalizer.binary(And, amount, type.bits - 1);
  if (!is_wide(type)) return legalizer.binary(URem, amount, type.bits);
  const int64_t word_weight = (UINT64_MAX % type.bits + 1) % type.bits;
  Register rest = legalizer.binary(URem, legalizer.top_part(amount, ZExt), type.bits);
  for (size_t index = part_count(type) - 1; index-- > 0;) {
    const Register digit = legalizer.binary(URem, legalizer.part(amount, index), type.bits);
    rest = legalizer.binary(URem, legalizer.binary(Add, legalizer.binary(Mul, rest, word_weight), digit), type.bits);
  }
  return legalizer.resize(rest, type, ZExt);
}

Register funnel_shift(Legalizer& legalizer, const Operation& operation) {
  const bool is_left = operation.opcode == FunnelLeft;
  const ValueType type = operation.type;
  const Register high = operation[0];
  const Register low = operation[1];
  const std::optional<uint64_t> known = type == i1 ? 0 : legalizer.known_amount(operation[2]);
  if (known && *known % type.bits == 0) return is_left ? high : low;
  if (known) {
    const int64_t right = is_left ? type.bits - *known % type.bits : *known % type.bits;
    if (is_legal(type)) return legalizer.build(FunnelRight, type, {high, low, legalizer.constant(type, right)});
    const Register upper = legalizer.binary(Shl, high, type.bits - right);
    return legalizer.binary(Or, upper, legalizer.binary(LShr, low, right));
  }
  if (is_legal(type) && legalizer.part(high) == legalizer.part(low)) {
    return legalizer.binary(RotateRight, low,
                            is_left ? legalizer.binary(Sub, legalizer.constant(type, 0), operation[2]) : operation[2]);
  }
  // The other input moves in two steps, since one shift by the whole width would be poison.
  const Register amount = amount_modulo_width(legalizer, operation[2]);
  const Register rest = legalizer.binary(Sub, legalizer.constant(type, type.bits - 1), amount);
  const Generic opposite = is_left ? LShr : Shl;
  const Register main = legalizer.binary(is_left ? Shl : LShr, is_left ? high : low, amount);
  return legalizer.binary(Or, main,
                          legalizer.binary(opposite, legalizer.binary(opposite, is_left ? low : high, 1), rest));
}

Register choose(Builder& builder, const Operation& operation, Predicate first_wins) {
  return builder.select(builder.compare(first_wins, operation[0], operation[1]), operation[0], operation[1]);
}

ValueType library_type(ValueType type) { return is_wide(type) ? i128 : register_type(type); }

Register compare_in_library(Legalizer& legalizer, const Operation& operation) {
  Register answer;
  for (const SoftTest& test : soft_tests(operation.predicate())) {
    const Register order =
        call_library(legalizer, legalizer.target, test.function, i32, std::array{operation[0], operation[1]});
    const Register holds = legalizer.compare(test.predicate, order, 0);
    answer = answer ? legalizer.binary(Or, answer, holds) : holds;
  }
  return answer ? answer : legalizer.constant(i1, 0);
}

}  // namespace

Register lower(Legalizer& legalizer, const Operation& operation) {
  switch (operation.opcode) {
    case UAddOverflows:
    case SAddOverflows:
    case USubOverflows:
    case SSubOverflows: return overflows(legalizer, operation.opcode, operation[0], operation[1]);
    case UMulOverflows:
    case SMulOverflows: return product_overflows(legalizer, operation);
    case UAddSat: return saturate(legalizer, operation, Add, UAddOverflows);
    case SAddSat: return saturate(legalizer, operation, Add, SAddOverflows);
    case USubSat: return saturate(legalizer, operation, Sub, USubOverflows);
    case SSubSat: return saturate(legalizer, operation, Sub, SSubOverflows);
    case FunnelLeft:
    case FunnelRight: return funnel_shift(legalizer, operation);
    case SMin: return choose(legalizer, operation, Predicate::Slt);
    case SMax: return choose(legalizer, operation, Predicate::Sgt);
    case UMin: return choose(legalizer, operation, Predicate::Ult);
    case UMax: return choose(legalizer, operation, Predicate::Ugt);
    case Abs: {
      const Register signs = sign_fill(legalizer, operation[0]);
      return legalizer.binary(Sub, legalizer.binary(Xor, operation[0], signs), signs);
    }
    case Bitcast: return operation[0];
    default: throw std::logic_error("the legaliser's rules name a lowering that does not exist");
  }
}

Register lower_to_library(Legalizer& legalizer, const Operation& operation) {
  if (operation.opcode == FCmp) return compare_in_library(legalizer, operation);
  const bool is_signed = operation.opcode == SDiv || operation.opcode == SRem || operation.opcode == SiToFp;
  const ValueType input = library_type(operation.input_type);
  const ValueType output = library_type(operation.type);
  Registers arguments;
  for (size_t index = 0; index < operation.input_count; ++index) {
    arguments.push_back(legalizer.resize(operation[index], input, is_signed ? SExt : ZExt));
  }
  const std::string name = library_function(operation.opcode, output, input);
  return legalizer.resize(call_library(legalizer, legalizer.target, name, output, arguments), operation.type, AnyExt);
}

}  // namespace lockstep::isel::gisel
