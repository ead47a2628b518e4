#include "backend/ir/fold.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

// A flag that would make the result poison is ignored: the wrapped value is one of those that poison may become.

namespace lockstep::ir {
namespace {

using Bits = std::optional<WideInt>;

Bits fold_integers(Opcode opcode, const WideInt& left, const WideInt& right) {
  using enum Opcode;
  const unsigned width = left.width();
  if (opcode >= UDiv && opcode <= SRem && right.is_zero()) return std::nullopt;
  if ((opcode == SDiv || opcode == SRem) && right.is_all_ones() && left == WideInt::signed_min(width))
    return std::nullopt;
  switch (opcode) {
    case Add: return left + right;
    case Sub: return left - right;
    case Mul: return left * right;
    case UDiv: return left.udiv(right);
    case SDiv: return left.sdiv(right);
    case URem: return left.urem(right);
    case SRem: return left.srem(right);
    case Shl: return left.shl(right.at_most(width));
    case LShr: return left.lshr(right.at_most(width));
    case AShr: return left.ashr(right.at_most(width));
    case And: return left & right;
    case Or: return left | right;
    default: return left ^ right;
  }
}

bool compare_integers(Predicate predicate, const WideInt& left, const WideInt& right) {
  using enum Predicate;
  switch (predicate) {
    case Eq: return left == right;
    case Ne: return left != right;
    case Ugt: return right.ult(left);
    case Uge: return !left.ult(right);
    case Ult: return left.ult(right);
    case Ule: return !right.ult(left);
    case Sgt: return right.slt(left);
    case Sge: return !left.slt(right);
    case Slt: return left.slt(right);
    default: return !right.slt(left);
  }
}

Bits fold_intrinsic(Intrinsic intrinsic, const WideInt& left, const WideInt& right) {
  using enum Intrinsic;
  switch (intrinsic) {
    case Expect: return left;
    case SMin: return left.slt(right) ? left : right;
    case SMax: return left.slt(right) ? right : left;
    case UMin: return left.ult(right) ? left : right;
    case UMax: return left.ult(right) ? right : left;
    case Abs: return left.is_negative() ? -left : left;
    case Ctlz: return WideInt(64, left.leading_zeros());
    case Cttz: return WideInt(64, left.trailing_zeros());
    case Ctpop: return WideInt(64, left.population());
    default: return std::nullopt;
  }
}

/// A double holds any float exactly, and has enough bits that rounding a sum, product or quotient twice does no harm.
std::optional<double> as_double(const WideInt& bits) {
  if (bits.width() == 32) return std::bit_cast<float>(static_cast<uint32_t>(bits.low()));
  return bits.width() == 64 ? std::optional(std::bit_cast<double>(bits.low())) : std::nullopt;
}

template <typename Number>
Bits round_to(TypeId type, Number value) {
  if (std::isnan(value)) return std::nullopt;
  if (type == type::f32) return WideInt(32, std::bit_cast<uint32_t>(static_cast<float>(value)));
  return type == type::f64 ? Bits(WideInt(64, std::bit_cast<uint64_t>(static_cast<double>(value)))) : std::nullopt;
}

Bits fold_floats(const Instruction& instruction, unsigned width, double left, double right) {
  using enum Opcode;
  switch (instruction.opcode) {
    case FAdd: return round_to(instruction.type, left + right);
    case FSub: return round_to(instruction.type, left - right);
    case FMul: return round_to(instruction.type, left * right);
    case FDiv: return round_to(instruction.type, left / right);
    case FRem: return round_to(instruction.type, std::fmod(left, right));
    case FpTrunc:
    case FpExt: return round_to(instruction.type, left);
    case FpToSi:
    case FpToUi:
      return std::fabs(left) < 0x1p63 ? Bits(WideInt::from_signed(width, static_cast<int64_t>(left))) : std::nullopt;
    default: {
      const unsigned relation = left == right ? 1 : left > right ? 2 : left < right ? 4 : 8;
      return WideInt(1, (instruction.modifier & relation) != 0);
    }
  }
}

Bits fold_numbers(const Instruction& instruction, unsigned width, const WideInt& left, const WideInt& right) {
  using enum Opcode;
  switch (instruction.opcode) {
    case Trunc:
    case ZExt:
    case Bitcast:
    case Freeze: return left;
    case SExt: return left.sext(width);
    case FNeg: return left ^ WideInt::signed_min(width);
    case UiToFp: return left.width() <= 64 ? round_to(instruction.type, left.low()) : std::nullopt;
    case SiToFp: return left.width() <= 64 ? round_to(instruction.type, left.signed_low()) : std::nullopt;
    case ICmp: return WideInt(1, compare_integers(instruction.predicate(), left, right));
    case Call: return fold_intrinsic(instruction.intrinsic(), left, right);
    default:
      if (is_integer_binary(instruction.opcode)) return fold_integers(instruction.opcode, left, right);
      return as_double(left) ? fold_floats(instruction, width, *as_double(left), *as_double(right)) : std::nullopt;
  }
}

bool is_number(const Module& module, Value value) {
  return value.constant() && module[value.constant()].kind <= ConstantKind::Float;
}

/// x + 0, x * 1 and the like.
Value fold_identity(const Module& module, Opcode opcode, Value left, Value right) {
  using enum Opcode;
  const bool commutes = opcode == Add || opcode == Mul || opcode >= And;
  if (commutes && !is_number(module, right)) std::swap(left, right);
  if (!is_number(module, right)) return {};
  const WideInt bits = module.bits(right.constant());
  if (bits.is_zero() && (opcode == Mul || opcode == And)) return right;
  if (bits.is_zero()) return opcode >= UDiv && opcode <= SRem ? Value() : left;
  if (bits.is_all_ones() && (opcode == And || opcode == Or)) return opcode == And ? left : right;
  return bits.at_most(2) == 1 && (opcode == Mul || opcode == UDiv) ? left : Value();
}

Value fold_member(Module& module, std::span<const Value> operands) {
  ConstantId member = operands[0].constant();
  for (const Value index : operands.subspan(1)) {
    if (member) member = module.element(member, module[index.constant()].bits);
  }
  return member;
}

Value fold_address(Module& module, TypeId indexed, std::span<const Value> operands) {
  if (!operands[0].constant() || module[operands[0].constant()].kind != ConstantKind::Address) return {};
  uint64_t offset = module[operands[0].constant()].bits;
  for (size_t at = 1; at < operands.size(); ++at) {
    const std::optional<int64_t> index = module.signed_value(operands[at]);
    if (!index) return {};
    offset += at == 1 ? *index * module.types.size(indexed) : module.types.offset(indexed, *index);
    if (at > 1) indexed = module.types.member(indexed, *index);
  }
  return module.constants.address(module[operands[0].constant()].global(), static_cast<int64_t>(offset));
}

}  // namespace

Value fold(Module& module, const Instruction& instruction, std::span<const Value> operands) {
  const Opcode opcode = instruction.opcode;
  if (opcode == Opcode::Select) {
    const std::optional<int64_t> condition = module.signed_value(operands[0]);
    return condition ? operands[*condition != 0 ? 1 : 2] : operands[1] == operands[2] ? operands[1] : Value();
  }
  if (opcode == Opcode::ExtractValue) return fold_member(module, operands);
  if (opcode == Opcode::GetElementPtr) return fold_address(module, instruction.element_type(), operands);
  if (opcode == Opcode::Call) operands = operands.subspan(1);
  const bool gives_number = module.types.is_integer(instruction.type) || module.types.is_float(instruction.type);
  if (!gives_number || operands.empty() || (opcode > Opcode::Freeze && opcode != Opcode::Call)) return {};
  if (!std::ranges::all_of(operands, [&](Value operand) { return is_number(module, operand); })) {
    return is_integer_binary(opcode) ? fold_identity(module, opcode, operands[0], operands[1]) : Value();
  }
  const Bits bits = fold_numbers(instruction, module.types.width(instruction.type),
                                 module.bits(operands.front().constant()), module.bits(operands.back().constant()));
  return bits ? module.number(instruction.type, *bits) : ConstantId();
}

}  // namespace lockstep::ir
