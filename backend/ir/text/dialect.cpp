#include "backend/ir/text/dialect.hpp"

#include <algorithm>
#include <utility>

#include "backend/ir/builder.hpp"
#include "backend/ir/edit.hpp"

namespace lockstep::ir {
namespace {

unsigned first_release(Intrinsic intrinsic) {
  using enum Intrinsic;
  // clang-format off
  switch (intrinsic) {
    case MemsetInline: case IsFpClass: return 15;
    case ThreadLocalAddress: return 16;
    case Ldexp: case Frexp: return 17;
    case Exp10: return 18;
    case SCmp: case UCmp: case Tan: case Asin: case Acos: case Atan: case Sinh: case Cosh: case Tanh: return 19;
    case Atan2: case SinCos: return 20;
    case Modf: return 21;
    default: return Dialect::oldest;
  }
  // clang-format on
}

/// The first release whose name for the intrinsic spells its pointer type.
unsigned first_overloaded_release(Intrinsic intrinsic) {
  using enum Intrinsic;
  if (intrinsic == StackSave || intrinsic == StackRestore) return 18;
  if (intrinsic == VaStart || intrinsic == VaEnd || intrinsic == VaCopy) return 19;
  return intrinsic == ThreadPointer ? 21 : Dialect::oldest;
}

Value expand_three_way(Builder& builder, bool is_signed, TypeId result, Value left, Value right) {
  const Value above = builder.compare(is_signed ? Predicate::Sgt : Predicate::Ugt, left, right);
  const Value below = builder.compare(is_signed ? Predicate::Slt : Predicate::Ult, left, right);
  const Value one = builder.cast(Opcode::ZExt, above, result);
  return builder.binary(Opcode::Or, one, builder.cast(Opcode::SExt, below, result));
}

/// Each class but the NaNs is a range of magnitudes with a sign. A NaN's bits are open, so all NaNs count as quiet.
Value expand_class_test(Builder& builder, Value number, uint64_t classes) {
  constexpr unsigned quiet_nan = 1;
  constexpr unsigned negative_zero = 5;
  constexpr unsigned positive_zero = 6;
  Module& module = builder.module();
  const TypeId type = builder.type_of(number);
  const unsigned width = module.types.width(type);
  const unsigned fraction_bits = type == type::f32 ? 23 : type == type::f64 ? 52 : 112;
  const TypeId integer = module.types.integer(width);
  const WideInt one(width, 1);
  const WideInt infinity = WideInt::signed_max(width).lshr(fraction_bits).shl(fraction_bits);
  const WideInt bounds[] = {WideInt(width, 0), one, one.shl(fraction_bits), infinity, infinity + one};
  const Value bits = builder.cast(Opcode::Bitcast, number, integer);
  Value found = module.integer(type::i1, 0);
  for (unsigned rank = 0; rank + 1 < std::size(bounds); ++rank) {
    for (const bool negative : {false, true}) {
      if ((classes >> (negative ? negative_zero - rank : positive_zero + rank) & 1) == 0) continue;
      const WideInt first = negative ? bounds[rank] | WideInt::signed_min(width) : bounds[rank];
      const Value distance = builder.binary(Opcode::Sub, bits, module.number(integer, first));
      const Value length = module.number(integer, bounds[rank + 1] - bounds[rank]);
      found = builder.binary(Opcode::Or, found, builder.compare(Predicate::Ult, distance, length));
    }
  }
  const Value is_nan = builder.compare(Predicate::FUno, number, number);
  return builder.select(is_nan, module.integer(type::i1, classes >> quiet_nan & 1), found);
}

/// False if there is no expansion.
Value expand(Builder& builder, InstructionId call) {
  const Instruction instruction = builder.function()[call];
  const std::span<const Value> pooled = builder.function().operands(call);
  const std::vector<Value> operands(pooled.begin(), pooled.end());
  const Intrinsic intrinsic = instruction.intrinsic();
  if (intrinsic == Intrinsic::ThreadLocalAddress) return operands[1];
  if (intrinsic == Intrinsic::SCmp || intrinsic == Intrinsic::UCmp) {
    return expand_three_way(builder, intrinsic == Intrinsic::SCmp, instruction.type, operands[1], operands[2]);
  }
  if (intrinsic != Intrinsic::IsFpClass) return {};
  const TypeId type = builder.type_of(operands[1]);
  const uint64_t classes = *builder.module().signed_value(operands[2]);
  const bool tells_nans_apart = ((classes ^ classes >> 1) & 1) != 0;
  if (tells_nans_apart || (type != type::f32 && type != type::f64 && type != type::f128)) return {};
  return expand_class_test(builder, operands[1], classes);
}

}  // namespace

uint16_t Dialect::spelled_flags(Opcode opcode) const {
  uint16_t missing = 0;
  if (version < 20) missing |= flag::samesign | (opcode == Opcode::FpTrunc || opcode == Opcode::FpExt ? flag::fast : 0);
  if (version < 19 && (opcode == Opcode::Trunc || opcode == Opcode::GetElementPtr)) missing |= flag::nuw | flag::nsw;
  if (version < 19 && opcode == Opcode::UiToFp) missing |= flag::nneg;
  if (version < 18) missing |= flag::disjoint | flag::nneg;
  return ~missing;
}

bool Dialect::has(Intrinsic intrinsic) const { return version >= first_release(intrinsic); }

bool Dialect::sizes_lifetimes(Intrinsic intrinsic) const {
  return version < 22 && (intrinsic == Intrinsic::LifetimeStart || intrinsic == Intrinsic::LifetimeEnd);
}

std::string Dialect::intrinsic_name(Intrinsic intrinsic, std::string name) const {
  constexpr std::string_view pointer = ".p0";
  if (version < first_overloaded_release(intrinsic)) name.erase(name.rfind(pointer));
  for (size_t at = 0; typed_pointers && (at = name.find(pointer, at)) != std::string::npos;) {
    name.insert(at += pointer.size(), "i8");
  }
  return name;
}

std::string Dialect::type_name(std::string name) const {
  constexpr std::string_view pointer = "ptr";
  for (size_t at = 0; typed_pointers && (at = name.find(pointer, at)) != std::string::npos; ++at) {
    if (at == 0 || name[at - 1] == ' ' || name[at - 1] == '(') name.replace(at, pointer.size(), "i8*");
  }
  return name;
}

bool is_beyond(const Module& module, Dialect dialect) {
  const auto copies_structure = [&](SignatureId signature) {
    return dialect.typed_pointers &&
           std::ranges::any_of(module[signature].parameters, [&](AttributesId id) { return bool(module[id].byval); });
  };
  for (const Function& function : module.functions) {
    if (copies_structure(function.signature)) return true;
    for (const BlockId block : function.layout) {
      for (const InstructionId id : function[block].instructions) {
        const Instruction& instruction = function[id];
        if (!dialect.has(instruction.intrinsic())) return true;
        if (instruction.opcode == Opcode::Call && copies_structure(instruction.signature())) return true;
        const bool compares_floats =
            instruction.opcode == Opcode::AtomicRmw && instruction.atomicity().operation >= RmwOperation::FMax;
        if (compares_floats && dialect.version < 15) return true;
      }
    }
  }
  return false;
}

void expand_newer_intrinsics(Module& module, Dialect dialect) {
  for (const FunctionId id : module.functions.ids()) {
    for (const BlockId block : module[id].layout) {
      Builder builder(module, id);
      builder.set_block(block);
      std::vector<std::pair<InstructionId, Value>> expansions;
      for (const InstructionId old : std::exchange(module[id][block].instructions, {})) {
        if (const Value value = dialect.has(module[id][old].intrinsic()) ? Value() : expand(builder, old)) {
          expansions.emplace_back(old, value);
        } else {
          module[id][block].instructions.push_back(old);
        }
      }
      for (const auto& [old, value] : expansions) replace_uses(module[id], old, value);
    }
  }
}

}  // namespace lockstep::ir
