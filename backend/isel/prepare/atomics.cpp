#include "backend/isel/prepare/rewriter.hpp"

namespace lockstep::isel {
namespace {

using ir::Opcode;
using ir::RmwOperation;

constexpr ir::Atomicity strongest{ir::Ordering::Sequential, ir::Ordering::Sequential};

ir::Value apply(Rewriter& rewriter, RmwOperation operation, ir::Value old, ir::Value operand) {
  const ir::TypeId type = rewriter.type_of(old);
  const auto call = [&](ir::Intrinsic intrinsic) { return rewriter.intrinsic(intrinsic, type, {old, operand}); };
  switch (operation) {
    case RmwOperation::Xchg: return operand;
    case RmwOperation::Add: return rewriter.binary(Opcode::Add, old, operand);
    case RmwOperation::Sub: return rewriter.binary(Opcode::Sub, old, operand);
    case RmwOperation::And: return rewriter.binary(Opcode::And, old, operand);
    case RmwOperation::Nand:
      return rewriter.binary(Opcode::Xor, rewriter.binary(Opcode::And, old, operand), rewriter.integer(type, -1));
    case RmwOperation::Or: return rewriter.binary(Opcode::Or, old, operand);
    case RmwOperation::Xor: return rewriter.binary(Opcode::Xor, old, operand);
    case RmwOperation::Max: return call(ir::Intrinsic::SMax);
    case RmwOperation::Min: return call(ir::Intrinsic::SMin);
    case RmwOperation::UMax: return call(ir::Intrinsic::UMax);
    case RmwOperation::UMin: return call(ir::Intrinsic::UMin);
    case RmwOperation::FAdd: return rewriter.binary(Opcode::FAdd, old, operand);
    case RmwOperation::FSub: return rewriter.binary(Opcode::FSub, old, operand);
    case RmwOperation::FMax: return call(ir::Intrinsic::MaxNum);
    case RmwOperation::FMin: return call(ir::Intrinsic::MinNum);
  }
  return {};
}

/// Returns the old value.
ir::Value exchange_loop(Rewriter& rewriter, RmwOperation operation, ir::Value address, ir::Value operand) {
  const ir::TypeId type = rewriter.type_of(operand);
  const ir::TypeId bits = rewriter.module().types.integer(rewriter.width(operand));
  // A torn first guess only costs one more turn.
  const ir::Value guess = rewriter.unary(Opcode::Freeze, rewriter.load(bits, address, rewriter.original.alignment()));
  const ir::BlockId before = rewriter.block();
  const ir::BlockId loop = rewriter.add_block();
  const ir::BlockId after = rewriter.add_block();
  rewriter.branch(loop);

  rewriter.set_block(loop);
  const ir::Value expected = rewriter.phi(bits);
  const ir::Value old = rewriter.reinterpret(expected, type);
  const ir::Value updated = rewriter.reinterpret(apply(rewriter, operation, old, operand), bits);
  const ir::Value outcome = rewriter.compare_exchange(address, expected, updated, strongest);
  rewriter.add_incoming(expected, guess, before);
  rewriter.add_incoming(expected, rewriter.extract_value(outcome, 0), loop);
  rewriter.branch(rewriter.extract_value(outcome, 1), after, loop);
  rewriter.set_block(after);
  return old;
}

}  // namespace

Expansion expand_atomic(Rewriter& rewriter) {
  const ir::Instruction& access = rewriter.original;
  const bool is_store = access.opcode == Opcode::Store;
  const ir::TypeId type = is_store ? rewriter.type_of(rewriter.operands[0]) : access.type;
  const bool is_wide = rewriter.types().width(type) > 64;
  if (!is_wide && !rewriter.types().is_float(type)) return {};

  const ir::TypeId bits = rewriter.module().types.integer(rewriter.types().width(type));
  const ir::Value address = rewriter.operands[is_store ? 1 : 0];
  if (access.opcode == Opcode::AtomicRmw) {
    return exchange_loop(rewriter, access.atomicity().operation, address, rewriter.operands[1]);
  }
  if (is_store) {
    const ir::Value value = rewriter.reinterpret(rewriter.operands[0], bits);
    if (is_wide) {
      exchange_loop(rewriter, RmwOperation::Xchg, address, value);
    } else {
      rewriter.store(value, address, access.alignment(), access.flags, access.atomicity());
    }
    return ir::Value();
  }
  // Armv8.0 knows that it read 128 bits at once only by writing them back.
  const ir::Value zero = rewriter.integer(bits, 0);
  return rewriter.reinterpret(is_wide
                                  ? rewriter.extract_value(rewriter.compare_exchange(address, zero, zero, strongest), 0)
                                  : rewriter.load(bits, address, access.alignment(), access.flags, access.atomicity()),
                              type);
}

}  // namespace lockstep::isel
