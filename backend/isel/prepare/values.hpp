#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "backend/ir/module.hpp"
#include "backend/mir/function.hpp"
#include "backend/support/bits.hpp"
#include "backend/tables/generic_opcodes.hpp"
#include "backend/tables/value_type.hpp"

// How prepared IR reads in the selectors' terms. An aggregate is the list of its scalars, and a vector, which
// by now fills one register, counts as a scalar.

namespace lockstep::isel {

using tables::Generic;
using tables::ValueType;

inline constexpr ValueType i1 = ValueType::integer(1);
inline constexpr ValueType i32 = ValueType::integer(32);
inline constexpr ValueType i64 = ValueType::integer(64);
inline constexpr ValueType i128 = ValueType::integer(128);
inline constexpr ValueType f128 = ValueType::floating(128);

constexpr bool is_wide(ValueType type) { return type.is_integer() && type.bits > 64; }
/// A scalar lives in `part_count` registers of `register_type`, lowest bits first.
constexpr unsigned part_count(ValueType type) { return is_wide(type) ? divide_up(type.bits, 64) : 1; }
constexpr ValueType register_type(ValueType type) {
  return !type.is_integer() || type.is_vector() ? type : type.bits <= 32 ? i32 : i64;
}
constexpr bool is_legal(ValueType type) {
  return type.bits == 64 || type.bits == 32 || !type.is_integer() || type.is_vector();
}

inline ValueType value_type(const ir::Types& types, ir::TypeId scalar) {
  if (types.is_vector(scalar)) return ValueType::vector(value_type(types, types.element(scalar)), types.count(scalar));
  return types.is_float(scalar) ? ValueType::floating(types.width(scalar)) : ValueType::integer(types.width(scalar));
}

/// Calls `visit(type, byte offset)`.
template <typename Visit>
void for_each_scalar(const ir::Types& types, ir::TypeId type, const Visit& visit) {
  if (types.width(type) != 0) return visit(value_type(types, type), 0);
  if (types.scalar_count(type) == 0) return;
  std::vector<ir::Scalar> scalars;
  types.append_scalars(type, scalars);
  for (const ir::Scalar& scalar : scalars) visit(value_type(types, scalar.type), scalar.offset);
}

/// Where the member that extractvalue or insertvalue names starts among the aggregate's scalars.
size_t first_scalar(const ir::Module& module, ir::TypeId aggregate, std::span<const ir::Value> indices);

struct ScalarConstant {
  ValueType type;
  /// The lowest word of a number as an immediate, or a symbol.
  mir::Operand low;
  /// Has the other words of a number, unless they are all zero.
  ir::ConstantId number;

  int64_t word(const ir::Module& module, size_t index) const;
};

/// undef and poison read as zero, so that all the uses of one agree and freeze has nothing to do.
void append_scalars(const ir::Module& module, ir::ConstantId constant, std::vector<ScalarConstant>& scalars);

/// What getelementptr adds to its base: `offset`, and each index, sign-extended or truncated to i64, times its scale.
struct AddressTerms {
  struct Index {
    ir::Value value;
    uint64_t scale;
  };

  uint64_t offset = 0;
  std::vector<Index> indices;

  void read(const ir::Module& module, const ir::Instruction& instruction, std::span<const ir::Value> operands);
};

/// For arithmetic, comparisons, select, and the casts that are not of pointers.
Generic operation_of(ir::Opcode opcode);

struct IntrinsicOperation {
  Generic operation;
  /// The arguments that are values. Any others are hints, or else `immediates`.
  uint8_t inputs = 0;
  uint8_t immediates = 0;
  /// For an overflow intrinsic: what computes its first result. `operation` gives the second.
  std::optional<Generic> arithmetic;
  /// For a checksum: the size of its data, which is a last immediate.
  uint8_t bytes = 0;
};

std::optional<IntrinsicOperation> operation_of(ir::Intrinsic intrinsic);

/// The immediate of G_TRAP: the codes by which debuggers know llvm.trap, llvm.debugtrap and llvm.ubsantrap.
int64_t trap_code(const ir::Module& module, ir::Intrinsic intrinsic, std::span<const ir::Value> arguments);

/// Load or AtomicLoad, Store or AtomicStore, Barrier or Fence: as much as the instruction's ordering needs.
Generic ordered_operation(const ir::Instruction& instruction);
/// The legalisers split an access of an illegal type by its type, so its size need not fit.
constexpr mir::MemoryAccess plain_access(ValueType type) {
  return {static_cast<uint8_t>(std::min<uint64_t>(divide_up(type.bits, 8), UINT8_MAX))};
}
mir::MemoryAccess memory_access(const ir::Instruction& instruction, ValueType type);

/// `a predicate b` is `b swapped(predicate) a`, and the opposite of `a inverse(predicate) b`.
ir::Predicate swapped(ir::Predicate predicate);
ir::Predicate inverse(ir::Predicate predicate);
constexpr bool is_signed(ir::Predicate predicate) { return predicate >= ir::Predicate::Sgt; }
constexpr bool is_equality(ir::Predicate predicate) {
  return predicate == ir::Predicate::Eq || predicate == ir::Predicate::Ne;
}
ir::Predicate as_unsigned(ir::Predicate predicate);

bool is_commutative(Generic operation);
/// Whether it can be removed, repeated or moved, so long as its inputs are there.
constexpr bool is_pure(Generic operation) { return operation != Generic::Arguments && operation < Generic::Load; }
/// A constant or an address, which has no input that is a value.
constexpr bool is_leaf(Generic operation) {
  return operation >= Generic::Constant && operation <= Generic::GlobalValue;
}
/// Whether an instruction that takes it over is no slower for it, so that it may be folded into each of many users.
constexpr bool is_free_to_fold(Generic operation, ValueType type) {
  using enum Generic;
  return operation == ICmp || operation == FCmp || operation == HighHalf ||
         (type.is_vector() && (operation == ZExt || operation == SExt));
}
constexpr bool is_plain_load(Generic operation) { return operation >= Generic::Load && operation <= Generic::ZExtLoad; }

}  // namespace lockstep::isel
