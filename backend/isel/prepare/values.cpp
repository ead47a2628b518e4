#include "backend/isel/prepare/values.hpp"

#include <stdexcept>

namespace lockstep::isel {

size_t first_scalar(const ir::Module& module, ir::TypeId aggregate, std::span<const ir::Value> indices) {
  size_t first = 0;
  for (const ir::Value index : indices) {
    const uint64_t member = module[index.constant()].bits;
    first += module.types.scalars_before(aggregate, member);
    aggregate = module.types.member(aggregate, member);
  }
  return first;
}

int64_t ScalarConstant::word(const ir::Module& module, size_t index) const {
  if (index == 0) return low.value;
  return number ? static_cast<int64_t>(module.constants.word(number, index)) : 0;
}

void append_scalars(const ir::Module& module, ir::ConstantId constant, std::vector<ScalarConstant>& scalars) {
  using Kind = mir::Operand::Kind;
  const ir::Constant& row = module[constant];
  switch (row.kind) {
    using enum ir::ConstantKind;
    case Integer:
    case Float:
      scalars.push_back({value_type(module.types, row.type), mir::Operand::immediate(row.bits), constant});
      break;
    case Address:
      scalars.push_back({i64, {.kind = Kind::Global, .index = row.global().index, .value = row.offset()}});
      break;
    case BlockAddress:
      scalars.push_back({i64, {.kind = Kind::BlockAddress, .index = row.global().index, .value = row.block().index}});
      break;
    case Aggregate:
      if (module.types.is_vector(row.type)) {
        const uint64_t lane = module[module.constants.elements(constant).front()].bits;
        scalars.push_back({value_type(module.types, row.type), mir::Operand::immediate(lane)});
        break;
      }
      for (const ir::ConstantId element : module.constants.elements(constant)) append_scalars(module, element, scalars);
      break;
    case Bytes:
      for (const char byte : module.constants.bytes(constant)) {
        scalars.push_back({ValueType::integer(8), mir::Operand::immediate(byte)});
      }
      break;
    case Zero:
    case Undef:
    case Poison:
      for_each_scalar(module.types, row.type, [&](ValueType type, uint64_t) { scalars.push_back({type}); });
      break;
    default: throw std::logic_error("a constant that is not a value reached a selector");
  }
}

void AddressTerms::read(const ir::Module& module, const ir::Instruction& instruction,
                        std::span<const ir::Value> operands) {
  offset = 0;
  indices.clear();
  ir::TypeId type = instruction.element_type();
  for (size_t position = 1; position < operands.size(); ++position) {
    const std::optional<int64_t> known = module.signed_value(operands[position]);
    if (position > 1 && module.types.kind(type) == ir::TypeKind::Struct) {
      offset += module.types.offset(type, *known);
      type = module.types.member(type, *known);
      continue;
    }
    if (position > 1) type = module.types.element(type);
    const uint64_t scale = module.types.size(type);
    if (known) {
      offset += *known * scale;
    } else if (scale != 0) {
      indices.push_back({operands[position], scale});
    }
  }
}

Generic operation_of(ir::Opcode opcode) {
#define LOCKSTEP_SAME(name) \
  case ir::Opcode::name: return Generic::name;
  switch (opcode) {
    // clang-format off
    LOCKSTEP_SAME(Add) LOCKSTEP_SAME(Sub) LOCKSTEP_SAME(Mul) LOCKSTEP_SAME(UDiv) LOCKSTEP_SAME(SDiv)
    LOCKSTEP_SAME(URem) LOCKSTEP_SAME(SRem) LOCKSTEP_SAME(Shl) LOCKSTEP_SAME(LShr) LOCKSTEP_SAME(AShr)
    LOCKSTEP_SAME(And) LOCKSTEP_SAME(Or) LOCKSTEP_SAME(Xor) LOCKSTEP_SAME(FAdd) LOCKSTEP_SAME(FSub)
    LOCKSTEP_SAME(FMul) LOCKSTEP_SAME(FDiv) LOCKSTEP_SAME(FRem) LOCKSTEP_SAME(FNeg) LOCKSTEP_SAME(Trunc)
    LOCKSTEP_SAME(ZExt) LOCKSTEP_SAME(SExt) LOCKSTEP_SAME(FpTrunc) LOCKSTEP_SAME(FpExt) LOCKSTEP_SAME(FpToUi)
    LOCKSTEP_SAME(FpToSi) LOCKSTEP_SAME(UiToFp) LOCKSTEP_SAME(SiToFp) LOCKSTEP_SAME(Bitcast) LOCKSTEP_SAME(ICmp)
    LOCKSTEP_SAME(FCmp) LOCKSTEP_SAME(Select)
        // clang-format on
        default : throw std::logic_error("no generic operation for " + std::string(keyword(opcode)));
  }
#undef LOCKSTEP_SAME
}

std::optional<IntrinsicOperation> operation_of(ir::Intrinsic intrinsic) {
  using Operation = IntrinsicOperation;
  switch (intrinsic) {
    using enum ir::Intrinsic;
    case Trap:
    case DebugTrap:
    case UbsanTrap: return Operation{Generic::Trap};
    case StackSave: return Operation{Generic::StackSave};
    case StackRestore: return Operation{Generic::StackRestore, 1};
    case Prefetch: return Operation{Generic::Prefetch, 1, 3};
    case FrameAddress: return Operation{Generic::FrameAddress};
    case SMin: return Operation{Generic::SMin, 2};
    case SMax: return Operation{Generic::SMax, 2};
    case UMin: return Operation{Generic::UMin, 2};
    case UMax: return Operation{Generic::UMax, 2};
    case Abs: return Operation{Generic::Abs, 1};
    case Ctlz: return Operation{Generic::Ctlz, 1};
    case Cttz: return Operation{Generic::Cttz, 1};
    case Ctpop: return Operation{Generic::Ctpop, 1};
    case ByteSwap: return Operation{Generic::ByteSwap, 1};
    case BitReverse: return Operation{Generic::BitReverse, 1};
    case FunnelLeft: return Operation{Generic::FunnelLeft, 3};
    case FunnelRight: return Operation{Generic::FunnelRight, 3};
    case UAddWithOverflow: return Operation{Generic::UAddOverflows, 2, 0, Generic::Add};
    case SAddWithOverflow: return Operation{Generic::SAddOverflows, 2, 0, Generic::Add};
    case USubWithOverflow: return Operation{Generic::USubOverflows, 2, 0, Generic::Sub};
    case SSubWithOverflow: return Operation{Generic::SSubOverflows, 2, 0, Generic::Sub};
    case UMulWithOverflow: return Operation{Generic::UMulOverflows, 2, 0, Generic::Mul};
    case SMulWithOverflow: return Operation{Generic::SMulOverflows, 2, 0, Generic::Mul};
    case UAddSat: return Operation{Generic::UAddSat, 2};
    case SAddSat: return Operation{Generic::SAddSat, 2};
    case USubSat: return Operation{Generic::USubSat, 2};
    case SSubSat: return Operation{Generic::SSubSat, 2};
    case FAbs: return Operation{Generic::FAbs, 1};
    case CopySign: return Operation{Generic::FCopySign, 2};
    case Sqrt: return Operation{Generic::FSqrt, 1};
    case Fma:
    case FMulAdd: return Operation{Generic::Fma, 3};
    case MinNum: return Operation{Generic::FMinNum, 2};
    case MaxNum: return Operation{Generic::FMaxNum, 2};
    case Minimum: return Operation{Generic::FMinimum, 2};
    case Maximum: return Operation{Generic::FMaximum, 2};
    case Floor: return Operation{Generic::FFloor, 1};
    case Ceil: return Operation{Generic::FCeil, 1};
    case Trunc: return Operation{Generic::FTrunc, 1};
    case Round: return Operation{Generic::FRound, 1};
    case RoundEven: return Operation{Generic::FRoundEven, 1};
    case Rint: return Operation{Generic::FRint, 1};
    case NearbyInt: return Operation{Generic::FNearbyInt, 1};
    case Copy: return Operation{Generic::Copy, 1};
    case Splat: return Operation{Generic::Splat, 1};
    case SplatLane: return Operation{Generic::SplatLane, 1, 1};
    case ExtractLane: return Operation{Generic::ExtractLane, 1, 1};
    case InsertLane: return Operation{Generic::InsertLane, 2, 1};
    case CopyLane: return Operation{Generic::CopyLane, 2, 2};
    case HighHalf: return Operation{Generic::HighHalf, 1};
    case Permute: return Operation{Generic::Permute, 2, 1};
    case ByteWindow: return Operation{Generic::ByteWindow, 2, 1};
    case ReverseLanes: return Operation{Generic::ReverseLanes, 1, 1};
    case ICmpMask: return Operation{Generic::ICmpMask, 2, 1};
    case FCmpMask: return Operation{Generic::FCmpMask, 2, 1};
    case BitSelect: return Operation{Generic::BitSelect, 3};
    case ReduceAdd: return Operation{Generic::ReduceAdd, 1};
    case ReduceSMin: return Operation{Generic::ReduceSMin, 1};
    case ReduceSMax: return Operation{Generic::ReduceSMax, 1};
    case ReduceUMin: return Operation{Generic::ReduceUMin, 1};
    case ReduceUMax: return Operation{Generic::ReduceUMax, 1};
    case NeonUMull: return Operation{Generic::UMulLong, 2};
    case NeonSMull: return Operation{Generic::SMulLong, 2};
    case NeonTbl1: return Operation{Generic::Lookup, 2};
    case NeonTbx1: return Operation{Generic::LookupOr, 3};
    case Crc32B: return Operation{Generic::Crc32, 2, 0, {}, 1};
    case Crc32H: return Operation{Generic::Crc32, 2, 0, {}, 2};
    case Crc32W: return Operation{Generic::Crc32, 2, 0, {}, 4};
    case Crc32X: return Operation{Generic::Crc32, 2, 0, {}, 8};
    case Crc32CB: return Operation{Generic::Crc32C, 2, 0, {}, 1};
    case Crc32CH: return Operation{Generic::Crc32C, 2, 0, {}, 2};
    case Crc32CW: return Operation{Generic::Crc32C, 2, 0, {}, 4};
    case Crc32CX: return Operation{Generic::Crc32C, 2, 0, {}, 8};
    default: return {};
  }
}

int64_t trap_code(const ir::Module& module, ir::Intrinsic intrinsic, std::span<const ir::Value> arguments) {
  if (intrinsic == ir::Intrinsic::UbsanTrap) return 'U' << 8 | module[arguments.front().constant()].bits;
  return intrinsic == ir::Intrinsic::DebugTrap ? 0xf000 : 1;
}

Generic ordered_operation(const ir::Instruction& instruction) {
  const ir::Atomicity atomicity = instruction.atomicity();
  if (instruction.opcode == ir::Opcode::Fence) return atomicity.is_single_thread ? Generic::Barrier : Generic::Fence;
  // An aligned plain access is already atomic.
  const bool is_relaxed = atomicity.ordering <= ir::Ordering::Monotonic;
  if (instruction.opcode == ir::Opcode::Load) return is_relaxed ? Generic::Load : Generic::AtomicLoad;
  return is_relaxed ? Generic::Store : Generic::AtomicStore;
}

mir::MemoryAccess memory_access(const ir::Instruction& instruction, ValueType type) {
  return {plain_access(type).bytes,
          instruction.has(ir::flag::is_volatile) || instruction.atomicity().ordering != ir::Ordering::NotAtomic};
}

ir::Predicate swapped(ir::Predicate predicate) {
  switch (predicate) {
    using enum ir::Predicate;
    case Ugt: return Ult;
    case Uge: return Ule;
    case Ult: return Ugt;
    case Ule: return Uge;
    case Sgt: return Slt;
    case Sge: return Sle;
    case Slt: return Sgt;
    case Sle: return Sge;
    case Eq:
    case Ne: return predicate;
    default: {
      constexpr unsigned greater = 2;
      constexpr unsigned less = 4;
      const auto bits = static_cast<unsigned>(predicate);
      return static_cast<ir::Predicate>((bits & ~(greater | less)) | (bits & greater) << 1 | (bits & less) >> 1);
    }
  }
}

ir::Predicate inverse(ir::Predicate predicate) {
  switch (predicate) {
    using enum ir::Predicate;
    case Eq: return Ne;
    case Ne: return Eq;
    case Ugt: return Ule;
    case Uge: return Ult;
    case Ult: return Uge;
    case Ule: return Ugt;
    case Sgt: return Sle;
    case Sge: return Slt;
    case Slt: return Sge;
    case Sle: return Sgt;
    default: return static_cast<ir::Predicate>(static_cast<unsigned>(predicate) ^ static_cast<unsigned>(FTrue));
  }
}

ir::Predicate as_unsigned(ir::Predicate predicate) {
  constexpr int distance = static_cast<int>(ir::Predicate::Sgt) - static_cast<int>(ir::Predicate::Ugt);
  return is_signed(predicate) ? static_cast<ir::Predicate>(static_cast<int>(predicate) - distance) : predicate;
}

bool is_commutative(Generic operation) {
  using enum Generic;
  return operation == Add || operation == Mul || operation == And || operation == Or || operation == Xor ||
         operation == UMulHigh || operation == SMulHigh;
}

}  // namespace lockstep::isel
