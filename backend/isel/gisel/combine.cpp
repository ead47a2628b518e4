// One walk, definitions before uses. A combine either edits its instruction in place, after which the others are tried
// again, or names an existing value that is the same. What falls dead is left for instruction selection to drop.
//
// No combine leans on poison: each holds for whatever bits the machine computes, which is why freeze needs no code.

#include <bit>
#include <map>
#include <tuple>
#include <utility>

#include "backend/isel/gisel/builder.hpp"
#include "backend/isel/gisel/passes.hpp"
#include "backend/isel/prepare/fold.hpp"
#include "backend/mir/block_order.hpp"

namespace lockstep::isel::gisel {
namespace {

using enum Generic;
using enum Rewrite;

class Combiner : Builder {
 public:
  Combiner(const Context& context, mir::Function& function)
      : Builder(function), context_(context), values_(function.registers.size()) {}

  void run() {
    for_each_use([&](const mir::Operand& use) { ++values_[use.reg()].uses; });
    for (const mir::BlockId next : mir::order_blocks(function()).blocks) {
      block = next;
      leaves_.clear();
      for (const mir::InstructionId id : std::exchange(function().blocks[block].instructions, {})) visit(id);
    }
    for_each_use([&](mir::Operand& use) { use.index = resolve(use.reg()).index; });
  }

 private:
  struct ValueState {
    Register replacement;
    /// Never too few.
    uint32_t uses = 0;
  };

  template <typename Visit>
  void for_each_use(const Visit& visit) {
    for (const mir::Block& each : function().blocks) {
      for (const mir::InstructionId id : each.instructions) {
        for (mir::Operand& operand : function().operands(id)) {
          if (operand.is_virtual_use()) visit(operand);
        }
      }
    }
  }

  ValueState& state(Register value) {
    if (value.index >= values_.size()) values_.resize(function().registers.size());
    return values_[value];
  }
  Register resolve(Register value) { return state(value).replacement ? state(value).replacement : value; }

  Generic opcode(mir::InstructionId id) const { return as_generic(function().instructions[id].opcode); }
  mir::Operand& operand(mir::InstructionId id, size_t input) const { return function().operands(id)[input + 1]; }
  Register input(mir::InstructionId id, size_t index) const { return operand(id, index).reg(); }
  Register result(mir::InstructionId id) const { return function().operands(id).front().reg(); }

  bool is_scalar_operation(mir::InstructionId id) const {
    return is_generic(function().instructions[id].opcode) && is_pure(opcode(id)) && !type_of(result(id)).is_vector();
  }

  void visit(mir::InstructionId id) {
    origin = function().instructions[id].origin;
    for (mir::Operand& use : function().operands(id)) {
      if (use.is_virtual_use()) use.index = resolve(use.reg()).index;
    }
    const Register same = is_scalar_operation(id) ? simplify(id) : Register();
    if (!same) return append(id);
    const uint32_t uses = state(result(id)).uses;
    state(same).uses += uses;
    state(result(id)).replacement = same;
  }

  /// Notes that a combine applies to the instruction, and hands on the value that replaces it.
  Register by(Rewrite combine, mir::InstructionId id, Register same = {}) const {
    context_.note({combine, opcode(id), type_of(result(id)), origin});
    return same;
  }

  /// Changes an instruction of two inputs, and simplifies it again.
  Register rewrite(Rewrite combine, mir::InstructionId id, Generic operation, Register left, Register right) {
    by(combine, id);
    function().instructions[id].opcode = opcode_of(operation);
    operand(id, 0) = mir::Operand::use(left);
    operand(id, 1) = mir::Operand::use(right);
    ++state(left).uses;
    ++state(right).uses;
    return simplify(id);
  }
  Register rewrite(Rewrite combine, mir::InstructionId id, Generic operation, Register left, int64_t right) {
    return rewrite(combine, id, operation, left, constant(type_of(left), right));
  }

  /// The value that replaces the result, or false if the instruction stays.
  Register simplify(mir::InstructionId id) {
    switch (opcode(id)) {
      case Constant:
      case FConstant:
      case GlobalValue: return earlier_leaf(id);
      case Add:
      case Sub:
      case Mul:
      case UDiv:
      case URem:
      case And:
      case Or:
      case Xor:
      case Shl:
      case LShr:
      case AShr: return simplify_binary(id);
      case ICmp: return simplify_compare(id);
      case Select: {
        const std::optional<int64_t> condition = constant_of(input(id, 0));
        return condition ? by(FoldSelect, id, input(id, (*condition & 1) != 0 ? 1 : 2)) : Register();
      }
      case Trunc: return simplify_truncation(id);
      case AnyExt:
      case ZExt:
      case SExt: return simplify_extension(id);
      case SExtInReg: return simplify_sign_extension(id);
      default: return {};
    }
  }

  Register earlier_leaf(mir::InstructionId id) {
    const mir::Operand& leaf = operand(id, 0);
    const auto [entry, is_new] =
        leaves_.try_emplace({opcode(id), type_of(result(id)).bits, leaf.kind, leaf.index, leaf.value}, result(id));
    return is_new ? Register() : by(ShareLeaf, id, entry->second);
  }

  Register simplify_binary(mir::InstructionId id) {
    const Register left = input(id, 0);
    const std::optional<int64_t> known_left = constant_of(left);
    const std::optional<int64_t> known_right = constant_of(input(id, 1));
    if (!known_right)
      return known_left && is_commutative(opcode(id)) ? rewrite(MoveConstantRight, id, opcode(id), input(id, 1), left)
                                                      : Register();
    const std::optional<int64_t> folded =
        known_left ? fold(opcode(id), type_of(left), *known_left, *known_right) : std::nullopt;
    return folded ? by(FoldArithmetic, id, constant(type_of(left), *folded))
                  : simplify_with_constant(id, left, *known_right);
  }

  Register simplify_with_constant(mir::InstructionId id, Register left, int64_t right) {
    const uint64_t bits = right & low_mask(type_of(left).bits);
    const bool is_power = std::has_single_bit(bits);
    switch (opcode(id)) {
      case Sub: return rewrite(NegateSubtrahend, id, Add, left, -bits);
      case Mul:
        if (bits == 0) return by(ZeroAbsorbs, id, input(id, 1));
        return is_power ? rewrite(MultiplyByPower, id, Shl, left, std::countr_zero(bits)) : Register();
      case UDiv: return is_power ? rewrite(DivideByPower, id, LShr, left, std::countr_zero(bits)) : Register();
      case URem: return is_power ? rewrite(RemainderByPower, id, And, left, bits - 1) : Register();
      case And:
        if (bits == 0) return by(ZeroAbsorbs, id, input(id, 1));
        return (low_mask(active_bits(left)) & ~bits) == 0 ? by(NeedlessMask, id, left) : reassociate(id, left, right);
      case Xor:
        if (const Register inverted = bits == 1 ? invert_compare(left) : Register())
          return by(InvertCompare, id, inverted);
        [[fallthrough]];
      case Add:
      case Or: return bits == 0 ? by(ZeroIsNeutral, id, left) : reassociate(id, left, right);
      default: return bits == 0 ? by(ZeroIsNeutral, id, left) : Register();
    }
  }

  Register reassociate(mir::InstructionId id, Register left, int64_t right) {
    const mir::InstructionId inner = definition(left, opcode(id));
    const std::optional<int64_t> known = inner ? constant_of(input(inner, 1)) : std::nullopt;
    return known
               ? rewrite(Reassociate, id, opcode(id), input(inner, 0), *fold(opcode(id), type_of(left), *known, right))
               : Register();
  }

  Register invert_compare(Register truth) {
    const mir::InstructionId id = definition(truth, ICmp) ? definition(truth, ICmp) : definition(truth, FCmp);
    if (!id) return {};
    ++state(input(id, 0)).uses;
    ++state(input(id, 1)).uses;
    return build(opcode(id), i32,
                 {input(id, 0), input(id, 1), inverse(static_cast<ir::Predicate>(operand(id, 2).value))});
  }

  Register simplify_compare(mir::InstructionId id) {
    const auto predicate = static_cast<ir::Predicate>(operand(id, 2).value);
    const Register left = input(id, 0);
    const std::optional<int64_t> known_left = constant_of(left);
    const std::optional<int64_t> known_right = constant_of(input(id, 1));
    if (known_left && known_right)
      return by(FoldCompare, id, constant(i32, fold(predicate, *known_left, *known_right) ? 1 : 0));
    if (known_left) {
      operand(id, 2) = Input(swapped(predicate));
      return rewrite(SwapCompare, id, ICmp, input(id, 1), left);
    }
    if (known_right != 0 || !is_equality(predicate) || type_of(left) != i32 || active_bits(left) > 1) return {};
    const Register same = predicate == ir::Predicate::Ne ? left : invert_compare(left);
    return same ? by(CompareOfCompare, id, same) : same;
  }

  Register simplify_truncation(mir::InstructionId id) {
    if (const std::optional<int64_t> known = constant_of(input(id, 0))) return by(FoldCast, id, constant(i32, *known));
    for (const Generic extension : {AnyExt, ZExt, SExt}) {
      if (const mir::InstructionId inner = definition(input(id, 0), extension))
        return by(TruncateExtension, id, input(inner, 0));
    }
    return {};
  }

  Register simplify_extension(mir::InstructionId id) {
    const Register value = input(id, 0);
    if (const std::optional<int64_t> known = constant_of(value)) {
      return by(FoldCast, id, constant(i64, opcode(id) == ZExt ? *known & low_mask(32) : *known));
    }
    if (const mir::InstructionId load = sole_load(value, Load))
      return extend_load(load, opcode(id) == SExt ? SExtLoad : ZExtLoad, i64);
    if (const mir::InstructionId load = sole_load(value, ZExtLoad)) return extend_load(load, ZExtLoad, i64);
    const mir::InstructionId load = opcode(id) == ZExt ? mir::InstructionId() : sole_load(value, SExtLoad);
    return load ? extend_load(load, SExtLoad, i64) : Register();
  }

  Register simplify_sign_extension(mir::InstructionId id) {
    const Register value = input(id, 0);
    const int64_t width = operand(id, 1).value;
    if (const std::optional<int64_t> known = constant_of(value))
      return by(FoldCast, id, constant(type_of(value), sign_extend(*known, width)));
    const mir::InstructionId load = sole_load(value, ZExtLoad);
    if (!load || 8 * function().instructions[load].memory.bytes != width) return {};
    return extend_load(load, SExtLoad, type_of(value));
  }

  mir::InstructionId sole_load(Register value, Generic load) {
    return state(value).uses == 1 ? definition(value, load) : mir::InstructionId();
  }

  // The load stays where it is, so no access moves.
  Register extend_load(mir::InstructionId load, Generic operation, ValueType type) {
    function().instructions[load].opcode = opcode_of(operation);
    function().registers[result(load)].type = type;
    state(result(load)).uses = 0;
    return by(ExtendLoad, load, result(load));
  }

  const Context& context_;
  IdVector<Register, ValueState> values_;
  /// The constants and addresses that this block has made so far.
  std::map<std::tuple<Generic, uint16_t, mir::Operand::Kind, uint32_t, int64_t>, Register> leaves_;
};

}  // namespace

void combine(const Context& context, mir::Function& function) { Combiner(context, function).run(); }

}  // namespace lockstep::isel::gisel
