#include <stdexcept>

#include "backend/aarch64/expand.hpp"
#include "backend/aarch64/rewriter.hpp"
#include "backend/ir/instruction.hpp"

// Each loop is a few instructions that branch among themselves by number, so that no later pass can part them.

namespace lockstep::aarch64 {
namespace {

using ir::RmwOperation;
using mir::Operand;

/// One loop's access, and the branches back to its start.
class ExclusiveLoop {
 public:
  ExclusiveLoop(Rewriter& out, Operand address, unsigned bytes)
      : out_(out), machine_(out.machine), address_(address), bytes_(bytes), start_(out.function.instructions.size()) {}

  void load(Operand old) { out_.emit(machine_.load_exclusive[std::countr_zero(bytes_)], {old, address_}); }

  /// `left` is extended already, while the bits of `right` above the access are arbitrary.
  void compare(Operand left, Operand right, bool is_signed) {
    const Operand zero = machine_.sized(zero_unit, machine_.size_index(left));
    if (bytes_ >= 4) return out_.emit(machine_.subs[machine_.size_index(left)], {zero, left, right, immediate(0)});
    const Extend byte = is_signed ? Extend::Sxtb : Extend::Uxtb;
    const Extend half = is_signed ? Extend::Sxth : Extend::Uxth;
    out_.emit(machine_.compare_extended, {zero, left, right, immediate(bytes_ == 1 ? byte : half)});
  }

  void store_or_retry(Operand value) {
    out_.emit(machine_.store_exclusive[std::countr_zero(bytes_)], {status(), value, address_});
    retry();
  }

  void store_or_retry(Operand low, Operand high) {
    out_.emit(machine_.store_exclusive_pair, {status(), low, high, address_});
    retry();
  }

 private:
  Operand status() const { return machine_.w(data_scratch); }
  void retry() {
    const auto length = static_cast<int64_t>(out_.function.instructions.size() - start_);
    out_.emit(machine_.cbnz[0], {status(), immediate(-length * instruction_bytes)});
  }

  Rewriter& out_;
  const Machine& machine_;
  Operand address_;
  unsigned bytes_;
  size_t start_;
};

Operand skipping(unsigned instructions) { return immediate((instructions + 1) * instruction_bytes); }

void expand_update(Rewriter& out, Operand old, Operand address, Operand value, RmwOperation operation, unsigned bytes) {
  const Machine& machine = out.machine;
  const unsigned size = bytes == 8 ? 1 : 0;
  old = machine.sized(machine.unit(old), size);
  value = machine.sized(machine.unit(value), size);
  const Operand result = machine.sized(address_scratch, size);
  ExclusiveLoop loop(out, address, bytes);
  const auto combine = [&](const auto& opcodes) { out.emit(opcodes[size], {result, old, value, immediate(0)}); };
  const auto keep_old_if = [&](Condition condition, bool is_signed) {
    const bool must_extend = is_signed && bytes < 4;
    if (must_extend) out.emit(machine.signed_field, {result, old, immediate(0), immediate(8 * bytes - 1)});
    loop.compare(must_extend ? result : old, value, is_signed);
    out.emit(machine.csel[size], {result, old, value, immediate(condition)});
  };

  loop.load(old);
  switch (operation) {
    case RmwOperation::Xchg: return loop.store_or_retry(value);
    case RmwOperation::Add: combine(machine.add); break;
    case RmwOperation::Sub: combine(machine.sub); break;
    case RmwOperation::And: combine(machine.bitwise_and); break;
    case RmwOperation::Or: combine(machine.orr); break;
    case RmwOperation::Xor: combine(machine.eor); break;
    case RmwOperation::Nand:
      combine(machine.bitwise_and);
      out.emit(machine.orn[size], {result, machine.sized(zero_unit, size), result, immediate(0)});
      break;
    case RmwOperation::Max: keep_old_if(Condition::Gt, true); break;
    case RmwOperation::Min: keep_old_if(Condition::Lt, true); break;
    case RmwOperation::UMax: keep_old_if(Condition::Hi, false); break;
    case RmwOperation::UMin: keep_old_if(Condition::Lo, false); break;
    default: throw std::logic_error("an atomic update has no integer operation");
  }
  loop.store_or_retry(result);
}

void expand_swap(Rewriter& out, Operand old, Operand address, Operand expected, Operand replacement, unsigned bytes) {
  const auto narrow = [&](Operand reg) { return out.machine.sized(out.machine.unit(reg), bytes == 8 ? 1 : 0); };
  ExclusiveLoop loop(out, address, bytes);
  loop.load(narrow(old));
  loop.compare(narrow(old), narrow(expected), false);
  out.emit(out.machine.bcc, {immediate(Condition::Ne), skipping(2)});
  loop.store_or_retry(narrow(replacement));
}

/// A pair is known to have been read as one only if a store then succeeds, so a mismatch writes the old value back.
void expand_pair_swap(Rewriter& out, const std::array<Operand, tables::max_operands>& operands) {
  const Machine& machine = out.machine;
  const auto& [old_low, old_high, address, expected_low, expected_high, new_low, new_high] = operands;
  ExclusiveLoop loop(out, address, 16);
  out.emit(machine.load_exclusive_pair, {old_low, old_high, address});
  loop.compare(old_low, expected_low, false);
  out.emit(machine.conditional_compare, {old_high, expected_high, immediate(0), immediate(Condition::Eq)});
  out.emit(machine.bcc, {immediate(Condition::Ne), skipping(3)});
  loop.store_or_retry(new_low, new_high);
  out.emit(machine.bcc, {immediate(Condition::Eq), skipping(2)});
  loop.store_or_retry(old_low, old_high);
}

}  // namespace

bool expand_atomic(Rewriter& out, mir::InstructionId id) {
  const Machine& machine = out.machine;
  const tables::Opcode opcode = out.function.instructions[id].opcode;
  const auto operands = out.operands(id);
  if (opcode == machine.update32 || opcode == machine.update64) {
    const auto operation = static_cast<RmwOperation>(operands[3].value);
    expand_update(out, operands[0], operands[1], operands[2], operation, operands[4].value);
  } else if (opcode == machine.swap32 || opcode == machine.swap64) {
    expand_swap(out, operands[0], operands[1], operands[2], operands[3], operands[4].value);
  } else if (opcode == machine.swap128) {
    expand_pair_swap(out, operands);
  } else {
    return false;
  }
  return true;
}

}  // namespace lockstep::aarch64
