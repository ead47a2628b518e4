#include "backend/isel/prepare/rewriter.hpp"
#include "backend/isel/prepare/values.hpp"

namespace lockstep::isel {
namespace {

using ir::Intrinsic;
using ir::Opcode;
using ir::Predicate;

constexpr int64_t deepest_frame = 256;

ir::Value three_way_compare(Rewriter& rewriter, Predicate less, Predicate greater) {
  const auto holds = [&](Predicate predicate) {
    const ir::Value bit = rewriter.compare(predicate, rewriter.operands[0], rewriter.operands[1]);
    return rewriter.cast(Opcode::ZExt, bit, rewriter.original.type);
  };
  const ir::Value above = holds(greater);
  return rewriter.binary(Opcode::Sub, above, holds(less));
}

ir::Value shift_saturating(Rewriter& rewriter, bool is_signed) {
  const ir::TypeId type = rewriter.original.type;
  const ir::Value value = rewriter.operands[0];
  const ir::Value shifted = rewriter.binary(Opcode::Shl, value, rewriter.operands[1]);
  const ir::Value back = rewriter.binary(is_signed ? Opcode::AShr : Opcode::LShr, shifted, rewriter.operands[1]);
  ir::Value limit = rewriter.integer(type, -1);
  if (is_signed) {
    const unsigned width = rewriter.width(value);
    const ir::Value signs = rewriter.binary(Opcode::AShr, value, rewriter.integer(type, width - 1));
    limit = rewriter.binary(Opcode::Xor, signs, rewriter.module().number(type, ir::WideInt::signed_max(width)));
  }
  return rewriter.select(rewriter.compare(Predicate::Eq, back, value), shifted, limit);
}

// A frame record is the caller's frame pointer, then the return address.
Expansion walk_frames(Rewriter& rewriter, bool wants_return_address) {
  const int64_t depth = *rewriter.module().signed_value(rewriter.operands[0]);
  if (depth == 0 && !wants_return_address) return {};
  if (depth < 0 || depth > deepest_frame) rewriter.refuse("a frame more than 256 calls away");
  ir::Value frame = rewriter.intrinsic(Intrinsic::FrameAddress, ir::type::ptr, {rewriter.integer(ir::type::i32, 0)});
  for (int64_t step = 0; step < depth; ++step) frame = rewriter.load(ir::type::ptr, frame);
  if (!wants_return_address) return frame;
  return rewriter.load(ir::type::ptr, rewriter.byte_offset(frame, rewriter.integer(ir::type::i64, 8)));
}

ir::Value mask_pointer(Rewriter& rewriter) {
  const ir::Value address = rewriter.reinterpret(rewriter.operands[0], ir::type::i64);
  const ir::Value mask = rewriter.resize(rewriter.operands[1], ir::type::i64, Opcode::ZExt);
  return rewriter.reinterpret(rewriter.binary(Opcode::And, address, mask), ir::type::ptr);
}

bool is_literal(const ir::Module& module, ir::Value value) {
  if (!value.constant()) return false;
  const ir::ConstantKind kind = module[value.constant()].kind;
  return kind == ir::ConstantKind::Integer || kind == ir::ConstantKind::Float || kind == ir::ConstantKind::Zero;
}

}  // namespace

Expansion expand_intrinsic(Rewriter& rewriter) {
  std::vector<ir::Value>& operands = rewriter.operands;
  operands.erase(operands.begin());
  const Intrinsic intrinsic = rewriter.original.intrinsic();
  const ir::TypeId type = rewriter.original.type;
  switch (intrinsic) {
    using enum Intrinsic;
    case Memcpy:
    case MemcpyInline:
    case Memmove:
    case Memset:
    case MemsetInline:
    case VaCopy: return expand_memory_intrinsic(rewriter);
    case VaEnd:
    case LifetimeStart:
    case LifetimeEnd:
    case InvariantEnd:
    case Assume:
    case DoNothing:
    case SideEffect:
    case NoAliasScopeDecl: return ir::Value();
    case InvariantStart: return rewriter.module().zero(type);
    case ThreadLocalAddress:
    case Expect:
    case ExpectWithProbability: return operands[0];
    case ObjectSize: return rewriter.integer(type, rewriter.module().signed_value(operands[1]) == 0 ? -1 : 0);
    case IsConstant: return rewriter.integer(type, is_literal(rewriter.module(), operands[0]) ? 1 : 0);
    case ClearCache: rewriter.call_library("__clear_cache", type, operands); return ir::Value();
    case LoadRelative:
      return rewriter.byte_offset(operands[0],
                                  rewriter.load(ir::type::i32, rewriter.byte_offset(operands[0], operands[1])));
    case FrameAddress:
    case ReturnAddress: return walk_frames(rewriter, intrinsic == ReturnAddress);
    case PtrMask: return mask_pointer(rewriter);
    case SCmp: return three_way_compare(rewriter, Predicate::Slt, Predicate::Sgt);
    case UCmp: return three_way_compare(rewriter, Predicate::Ult, Predicate::Ugt);
    case UShlSat:
    case SShlSat: return shift_saturating(rewriter, intrinsic == SShlSat);
    case VaStart: return {};
    default:
      if (!operands.empty() && rewriter.types().is_float(rewriter.type_of(operands[0]))) {
        return expand_float_intrinsic(rewriter);
      }
      if (!operation_of(intrinsic)) rewriter.refuse("llvm." + std::string(base_name(intrinsic)));
      return {};
  }
}

}  // namespace lockstep::isel
