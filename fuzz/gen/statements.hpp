#pragma once

#include <string_view>

#include "fuzz/gen/writer.hpp"

namespace lockstep::fuzz::gen {

/// Regions and calls nest no deeper, which bounds the steps of a run.
constexpr unsigned max_depth = 3;

/// Writes statements of the enabled features until about that many instructions have been added.
void write_statements(FunctionWriter& writer, unsigned instructions);

// A statement appends instructions to the current block, publishes its results, and may end in a later block.

void write_arithmetic(FunctionWriter& writer);
void write_shift(FunctionWriter& writer);
void write_division(FunctionWriter& writer);
void write_comparison(FunctionWriter& writer);
void write_select(FunctionWriter& writer);
void write_cast(FunctionWriter& writer);
void write_integer_intrinsic(FunctionWriter& writer);
void write_overflow_intrinsic(FunctionWriter& writer);
void write_sibling_operations(FunctionWriter& writer);
void write_idiom(FunctionWriter& writer);
void write_guarded_poison(FunctionWriter& writer);
void write_flags_that_hold(FunctionWriter& writer);
void write_float_arithmetic(FunctionWriter& writer);
void write_float_intrinsic(FunctionWriter& writer);
void write_float_conversion(FunctionWriter& writer);
void write_load(FunctionWriter& writer);
void write_store(FunctionWriter& writer);
void write_adjacent_accesses(FunctionWriter& writer);
void write_memory_intrinsic(FunctionWriter& writer);
void write_spill_and_reload(FunctionWriter& writer);
void write_pointer_arithmetic(FunctionWriter& writer);
void write_stack_scope(FunctionWriter& writer);
void write_atomic(FunctionWriter& writer);
void write_aggregate(FunctionWriter& writer);
void write_branch(FunctionWriter& writer);
void write_early_exit(FunctionWriter& writer);
void write_switch(FunctionWriter& writer);
void write_indirect_branch(FunctionWriter& writer);
void write_loop(FunctionWriter& writer);
void write_irreducible_loop(FunctionWriter& writer);
void write_call(FunctionWriter& writer);
void write_recursion(FunctionWriter& writer);
void write_pressure(FunctionWriter& writer);
void write_hint(FunctionWriter& writer);
void write_vectors(FunctionWriter& writer);

// Parts that several statements use.

struct OperandPair {
  Value left;
  Value right;
};

/// At least one is a variable, but for a rare pair of constants.
OperandPair choose_operands(FunctionWriter& writer, Type type);
/// An i1: a comparison, or a combination of them.
Value choose_condition(FunctionWriter& writer);
/// Two conditions, joined by a bitwise operation or by the select that stands for && or ||.
Value join_conditions(FunctionWriter& writer);
std::string_view choose_integer_predicate(Random& random);
/// An operation that is defined for all operands.
std::string_view choose_total_opcode(Random& random);
/// Below the width.
Value choose_shift_amount(FunctionWriter& writer, Type type);
/// A constant other than 0 and, if signed, -1. The type is wider than i1.
Value choose_divisor(FunctionWriter& writer, Type type, bool is_signed);
/// abs, ctlz, cttz, ctpop, bitreverse or bswap, defined for every operand.
Value compute_unary_intrinsic(FunctionWriter& writer, std::string_view name, const Value& value);
/// Operands whose division neither is by zero nor overflows.
OperandPair choose_division_operands(FunctionWriter& writer, Type type, bool is_signed);
/// The result of llvm.`operation`.with.overflow, then whether it overflowed.
OperandPair compute_with_overflow(FunctionWriter& writer, std::string_view operation, const OperandPair& operands);
/// Runs of neighbouring values with holes in them: long ones suit a jump table, and short ones a search.
std::vector<ir::WideInt> choose_cases(FunctionWriter& writer, unsigned width, bool starts_low);
Value compare_floats(FunctionWriter& writer);

}  // namespace lockstep::fuzz::gen
