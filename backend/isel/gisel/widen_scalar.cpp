#include "backend/isel/gisel/legalizer.hpp"

namespace lockstep::isel::gisel {
namespace {

/// What an operation needs in the bits above the width of one of its inputs.
Generic extension_for(const Operation& operation, size_t input) {
  switch (operation.opcode) {
    using enum Generic;
    case Shl: return input == 0 ? AnyExt : ZExt;
    case AShr: return input == 0 ? SExt : ZExt;
    case ICmp: return is_signed(operation.predicate()) ? SExt : ZExt;
    case LShr:
    case UDiv:
    case URem:
    case UMin:
    case UMax:
    case Ctlz:
    case Ctpop:
    case UiToFp: return ZExt;
    case SDiv:
    case SRem:
    case SMin:
    case SMax:
    case Abs:
    case SiToFp: return SExt;
    default: return AnyExt;
  }
}

Register with_wider_types(Legalizer& legalizer, const Operation& operation) {
  std::array<Input, 4> inputs{operation.inputs[0], operation.inputs[1], operation.inputs[2], operation.inputs[3]};
  for (size_t index = 0; index < operation.input_count; ++index) {
    if (inputs[index].is_virtual())
      inputs[index] = legalizer.top_part(operation[index], extension_for(operation, index));
  }
  return legalizer.build(operation.opcode, register_type(operation.type),
                         std::span(inputs).first(operation.input_count), operation.memory);
}

}  // namespace

Register widen_scalar(Legalizer& legalizer, const Operation& operation) {
  const ValueType type = register_type(operation.type);
  const unsigned spare_bits = type.bits - operation.type.bits;
  switch (operation.opcode) {
    using enum Generic;
    case Constant:
      // A truth value that is 0 or 1 seldom needs clearing again.
      return legalizer.constant(type, operation.type == i1 ? operation.inputs[0].value & 1 : operation.inputs[0].value);
    case Trunc: return legalizer.resize(legalizer.part(operation[0]), type, AnyExt);
    case AnyExt:
    case ZExt:
    case SExt: return legalizer.resize(legalizer.top_part(operation[0], operation.opcode), type, operation.opcode);
    case Ctlz: return legalizer.binary(Sub, with_wider_types(legalizer, operation), spare_bits);
    case Cttz:
      return legalizer.build(Cttz, type,
                             {legalizer.binary(Or, legalizer.part(operation[0]), uint64_t{1} << operation.type.bits)});
    case ByteSwap:
    case BitReverse: return legalizer.binary(LShr, with_wider_types(legalizer, operation), spare_bits);
    case Load: return legalizer.load_bytes(type, operation[0], 0, operation.memory);
    case Store: {
      const Register value = legalizer.top_part(operation[0], operation.input_type.bits % 8 == 0 ? AnyExt : ZExt);
      legalizer.store_bytes(value, operation[1], 0, operation.memory);
      return {};
    }
    default: return with_wider_types(legalizer, operation);
  }
}

}  // namespace lockstep::isel::gisel
