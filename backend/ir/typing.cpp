#include "backend/ir/typing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lockstep::ir {
namespace {

size_t arity(Opcode opcode) {
  using enum Opcode;
  if (is_cast(opcode) || opcode == FNeg || opcode == Freeze) return 1;
  return opcode == Select || opcode == InsertElement || opcode == ShuffleVector ? 3 : 2;
}

bool same_shape(const Types& types, TypeId one, TypeId other) {
  return types.is_vector(one) == types.is_vector(other) &&
         (!types.is_vector(one) || types.count(one) == types.count(other));
}

bool is_valid_cast(const Types& types, Opcode opcode, TypeId source, TypeId result) {
  const TypeId from = types.lane(source);
  const TypeId to = types.lane(result);
  if (opcode == Opcode::Bitcast) {
    return types.width(source) != 0 && types.width(source) == types.width(result) &&
           (from == type::ptr) == (to == type::ptr);
  }
  if (!same_shape(types, source, result)) return false;
  const bool are_integers = types.is_integer(from) && types.is_integer(to);
  const bool are_floats = types.is_float(from) && types.is_float(to);
  using enum Opcode;
  switch (opcode) {
    case Trunc: return are_integers && types.width(from) > types.width(to);
    case ZExt:
    case SExt: return are_integers && types.width(from) < types.width(to);
    case FpTrunc: return are_floats && types.width(from) > types.width(to);
    case FpExt: return are_floats && types.width(from) < types.width(to);
    case FpToUi:
    case FpToSi: return types.is_float(from) && types.is_integer(to);
    case UiToFp:
    case SiToFp: return types.is_integer(from) && types.is_float(to);
    case PtrToInt: return from == type::ptr && types.is_integer(to);
    default: return types.is_integer(from) && to == type::ptr;
  }
}

/// The rule that is broken, or null.
const char* broken_rule(const Types& types, Opcode opcode, TypeId result, std::span<const TypeId> operands) {
  const auto unless = [](bool holds, const char* rule) { return holds ? nullptr : rule; };
  const TypeId first = operands.front();
  const TypeId lane = types.lane(first);
  const bool are_same = first == operands.back();
  const auto is_boolean = [&](TypeId type, TypeId shape) {
    return types.lane(type) == type::i1 && same_shape(types, type, shape);
  };
  using enum Opcode;
  switch (opcode) {
    case ICmp:
      return unless(are_same && (types.is_integer(lane) || lane == type::ptr) && is_boolean(result, first),
                    "integers or pointers of one type");
    case FCmp:
      return unless(are_same && types.is_float(lane) && is_boolean(result, first),
                    "floating-point operands of one type");
    case Select:
      return unless((first == type::i1 || is_boolean(first, result)) && operands[1] == result && operands[2] == result,
                    "an i1 and two values of one type");
    case Freeze: return unless(first == result, "an operand of the result's type");
    case ExtractElement:
      return unless(lane != first && lane == result && types.is_integer(operands[1]), "a vector and an integer");
    case InsertElement:
      return unless(lane != first && first == result && operands[1] == lane && types.is_integer(operands[2]),
                    "a vector, one of its elements and an integer");
    case ShuffleVector:
      return unless(lane != first && operands[1] == first && types.is_vector(result) && types.lane(result) == lane &&
                        types.lane(operands[2]) == type::i32 && same_shape(types, operands[2], result),
                    "two vectors of one type and a vector of i32");
    default:
      if (is_integer_binary(opcode))
        return unless(are_same && first == result && types.is_integer(lane), "integer operands of one type");
      return unless(are_same && first == result && types.is_float(lane), "floating-point operands of one type");
  }
}

}  // namespace

TypeId comparison_type(Types& types, TypeId compared) {
  return types.is_vector(compared) ? types.vector(type::i1, types.count(compared)) : type::i1;
}

TypeId indexed_member(const Module& module, TypeId type, Value index) {
  const Types& types = module.types;
  if (types.kind(type) == TypeKind::Array || types.is_vector(type)) return types.element(type);
  if (types.kind(type) != TypeKind::Struct || !index.constant()) return {};
  ConstantId number = index.constant();
  if (const std::span<const ConstantId> lanes = module.constants.elements(number);
      module[number].kind == ConstantKind::Aggregate) {
    if (lanes.empty() || std::ranges::count(lanes, lanes[0]) != std::ssize(lanes)) return {};
    number = lanes[0];
  }
  const Constant& constant = module[number];
  const bool is_number = constant.kind == ConstantKind::Integer || constant.kind == ConstantKind::Zero;
  if (!is_number || types.lane(constant.type) != type::i32 || constant.bits >= types.count(type)) return {};
  return types.member(type, constant.bits);
}

std::string find_type_fault(const Types& types, Opcode opcode, TypeId result, std::span<const TypeId> operands) {
  if (operands.size() != arity(opcode)) {
    return fmt::format("'{}' takes {} operands, not {}", keyword(opcode), arity(opcode), operands.size());
  }
  if (is_cast(opcode)) {
    if (is_valid_cast(types, opcode, operands[0], result)) return {};
    return fmt::format("'{}' cannot convert '{}' to '{}'", keyword(opcode), types.to_string(operands[0]),
                       types.to_string(result));
  }
  const char* rule = broken_rule(types, opcode, result, operands);
  return rule == nullptr ? std::string() : fmt::format("'{}' needs {}", keyword(opcode), rule);
}

bool has_expression(const Module& module, ConstantId id) {
  return module[id].kind == ConstantKind::Expression ||
         std::ranges::any_of(module.constants.elements(id),
                             [&](ConstantId part) { return has_expression(module, part); });
}

}  // namespace lockstep::ir
