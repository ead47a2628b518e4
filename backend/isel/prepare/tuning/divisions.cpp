#include <algorithm>
#include <bit>

#include "backend/ir/builder.hpp"
#include "backend/ir/edit.hpp"
#include "backend/isel/prepare/tuning/reciprocal.hpp"
#include "backend/isel/prepare/tuning/steps.hpp"
#include "backend/support/bits.hpp"

namespace lockstep::isel {
namespace {

using enum ir::Opcode;
using ir::Value;

/// Works in 32 or 64 bits, whichever first holds the operands.
class Divider {
 public:
  Divider(ir::Builder& builder, unsigned bits)
      : builder_(builder),
        bits_(bits),
        width_(bits <= 32 ? 32 : 64),
        type_(width_ == 32 ? ir::type::i32 : ir::type::i64),
        double_type_(width_ == 32 ? ir::type::i64 : ir::type::i128) {}

  Value expand(ir::Instruction division, Value dividend, uint64_t magnitude, bool is_negative) {
    const bool is_signed = division.opcode == SDiv || division.opcode == SRem;
    if (bits_ != width_) dividend = builder_.cast(is_signed ? SExt : ZExt, dividend, type_);
    Value result = division.has(ir::flag::exact) ? exact_quotient(dividend, magnitude, is_signed)
                   : is_signed                   ? signed_quotient(dividend, magnitude)
                                                 : unsigned_quotient(dividend, magnitude);
    if (division.opcode == URem || division.opcode == SRem) {
      result = builder_.binary(Sub, dividend, with(Mul, result, magnitude));
    } else if (is_negative) {
      result = builder_.binary(Sub, builder_.module().integer(type_, 0), result);
    }
    return bits_ == width_ ? result : builder_.cast(Trunc, result, division.type);
  }

 private:
  Value with(ir::Opcode opcode, Value left, uint64_t right) {
    const ir::TypeId type = builder_.type_of(left);
    return builder_.binary(opcode, left, builder_.module().number(type, ir::WideInt(64, right)));
  }

  /// The double-width product, shifted right by the width and then by `shift`.
  Value high_product(Value value, uint64_t multiplier, unsigned shift) {
    const Value product = with(Mul, builder_.cast(ZExt, value, double_type_), multiplier & low_mask(width_));
    if (width_ == 32) return builder_.cast(Trunc, with(LShr, product, width_ + shift), type_);
    return with(LShr, builder_.cast(Trunc, with(LShr, product, width_), type_), shift);
  }

  Value unsigned_quotient(Value dividend, uint64_t divisor) {
    const auto [multiplier, shift] = find_reciprocal(divisor, width_, bits_);
    if (multiplier >> width_ == 0) return high_product(dividend, multiplier, shift);
    // The multiplier's top bit adds the dividend once more. Taking half of each keeps the sum within the width.
    const Value high = high_product(dividend, multiplier, 0);
    return with(LShr, builder_.binary(Add, with(LShr, builder_.binary(Sub, dividend, high), 1), high), shift - 1);
  }

  /// The shifts round down, which for a negative dividend is one short.
  Value signed_quotient(Value dividend, uint64_t divisor) {
    const auto [multiplier, shift] = find_reciprocal(divisor, width_, bits_ - 1);
    Value floor;
    if (width_ == 32) {
      const Value product = with(Mul, builder_.cast(SExt, dividend, double_type_), multiplier);
      floor = builder_.cast(Trunc, with(AShr, product, width_ + shift), type_);
    } else {
      // Read as unsigned, a negative dividend is 2^64 too large, and so the high product is one multiplier too large.
      const Value excess = with(And, with(AShr, dividend, width_ - 1), multiplier);
      floor = with(AShr, builder_.binary(Sub, high_product(dividend, multiplier, 0), excess), shift);
    }
    return builder_.binary(Add, floor, with(LShr, dividend, width_ - 1));
  }

  /// An odd number has an inverse modulo 2^width, and each of Newton's steps doubles the bits of it that are right.
  Value exact_quotient(Value dividend, uint64_t divisor, bool is_signed) {
    const unsigned zeros = std::countr_zero(divisor);
    const uint64_t odd = divisor >> zeros;
    uint64_t inverse = odd;
    while (odd * inverse != 1) inverse *= 2 - odd * inverse;
    return with(Mul, with(is_signed ? AShr : LShr, dividend, zeros), inverse);
  }

  ir::Builder& builder_;
  unsigned bits_;
  unsigned width_;
  ir::TypeId type_;
  ir::TypeId double_type_;
};

/// False if the instruction stays. The selectors have their own ways with powers of two.
Value expand(ir::Builder& builder, ir::InstructionId id) {
  const ir::Instruction division = builder.function()[id];
  if (division.opcode < UDiv || division.opcode > SRem) return {};
  const ir::Module& module = builder.module();
  const std::span<const Value> operands = builder.function().operands(id);
  const std::optional<int64_t> divisor = module.signed_value(operands[1]);
  const unsigned bits = module.types.width(division.type);
  if (!divisor || bits > 64) return {};
  const bool is_negative = (division.opcode == SDiv || division.opcode == SRem) && *divisor < 0;
  const uint64_t magnitude = (is_negative ? -static_cast<uint64_t>(*divisor) : *divisor) & low_mask(bits);
  if (magnitude == 0 || (std::has_single_bit(magnitude) && !division.has(ir::flag::exact))) return {};
  return Divider(builder, bits).expand(division, operands[0], magnitude, is_negative);
}

}  // namespace

void expand_constant_divisions(ir::Module& module, ir::FunctionId function_id) {
  ir::Builder builder(module, function_id);
  ir::Function& function = module[function_id];
  IdVector<ir::InstructionId, Value> replacements;
  std::vector<ir::InstructionId> old;
  const auto divides = [](const ir::Instruction& each) { return each.opcode >= UDiv && each.opcode <= SRem; };
  if (std::ranges::none_of(function.instructions, divides)) return;
  for (const ir::BlockId block : function.layout) {
    builder.set_block(block);
    old = function[block].instructions;
    function[block].instructions.clear();
    for (const ir::InstructionId id : old) {
      const size_t first_new = function.instructions.size();
      const Value replacement = expand(builder, id);
      if (!replacement) {
        function[block].instructions.push_back(id);
        continue;
      }
      for (const ir::InstructionId made : IdRange<ir::InstructionId>{first_new, function.instructions.size()})
        function[made].position = function[id].position;
      replacements.resize(function.instructions.size());
      replacements[id] = replacement;
    }
  }
  if (!replacements.empty()) ir::replace_instructions(function, replacements);
}

}  // namespace lockstep::isel
