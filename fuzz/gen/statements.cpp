#include "fuzz/gen/statements.hpp"

#include <array>

namespace lockstep::fuzz::gen {
namespace {

struct Statement {
  void (*write)(FunctionWriter&);
  Feature feature;
  unsigned weight;
  /// Whether it holds statements of its own.
  bool nests = false;
};

constexpr Statement statements[] = {
    {write_arithmetic, Feature::Arithmetic, 12},
    {write_shift, Feature::Arithmetic, 6},
    {write_comparison, Feature::Arithmetic, 2},
    {write_select, Feature::Arithmetic, 4},
    {write_cast, Feature::Arithmetic, 4},
    {write_sibling_operations, Feature::Arithmetic, 1},
    {write_division, Feature::Division, 8},
    {write_integer_intrinsic, Feature::Intrinsics, 14},
    {write_overflow_intrinsic, Feature::Intrinsics, 5},
    {write_idiom, Feature::Idioms, 20},
    {write_guarded_poison, Feature::Poison, 10},
    {write_flags_that_hold, Feature::Poison, 4},
    {write_float_arithmetic, Feature::Floats, 12},
    {write_float_intrinsic, Feature::Floats, 8},
    {write_float_conversion, Feature::Floats, 8},
    {write_load, Feature::Memory, 14},
    {write_store, Feature::Memory, 12},
    {write_adjacent_accesses, Feature::Memory, 4},
    {write_memory_intrinsic, Feature::Memory, 4},
    {write_spill_and_reload, Feature::Memory, 4},
    {write_pointer_arithmetic, Feature::Memory, 3},
    {write_stack_scope, Feature::LargeFrames, 6, true},
    {write_atomic, Feature::Atomics, 12},
    {write_aggregate, Feature::Aggregates, 7},
    {write_branch, Feature::Branches, 12, true},
    {write_early_exit, Feature::Branches, 3},
    {write_switch, Feature::Switches, 8, true},
    {write_indirect_branch, Feature::Switches, 2, true},
    {write_loop, Feature::Loops, 10, true},
    {write_irreducible_loop, Feature::Loops, 2, true},
    {write_call, Feature::Calls, 10, true},
    {write_recursion, Feature::Calls, 2, true},
    {write_pressure, Feature::Pressure, 4, true},
    {write_hint, Feature::Hints, 5},
    {write_vectors, Feature::Vectors, 60, true},
};

const Statement& choose_statement(FunctionWriter& writer) {
  const auto weight = [&](const Statement& statement) {
    const bool allowed = writer.module.has(statement.feature) && !(statement.nests && writer.depth >= max_depth);
    // Each level of nesting halves the odds of another, so that a region stays near its budget.
    return allowed ? statement.weight >> (statement.nests ? writer.depth : 0) : 0;
  };
  uint64_t total = 0;
  for (const Statement& statement : statements) total += weight(statement);
  uint64_t ticket = writer.random.below(total);
  const Statement* chosen = statements;
  for (; ticket >= weight(*chosen); ++chosen) ticket -= weight(*chosen);
  return *chosen;
}

}  // namespace

void write_statements(FunctionWriter& writer, unsigned instructions) {
  const unsigned end = writer.module.instruction_count + instructions;
  while (writer.module.instruction_count < end) {
    const Statement& statement = choose_statement(writer);
    writer.depth += statement.nests ? 1 : 0;
    statement.write(writer);
    writer.depth -= statement.nests ? 1 : 0;
  }
}

void write_pressure(FunctionWriter& writer) {
  constexpr unsigned more_than_the_registers = 36;
  Random& random = writer.random;
  const Type type =
      writer.module.has(Feature::Floats) && random.one_in(2) ? writer.float_type() : writer.integer_type();
  const auto combine = [&](const Value& left, const Value& right) {
    return writer.binary(random.pick(type.is_float() ? std::array{"fadd", "fsub"} : std::array{"add", "xor"}), left,
                         right);
  };
  // Each value needs the one before, and they are used in the opposite order, so no schedule can shorten their lives.
  const Value step = writer.variable(type);
  std::vector<Value> live = {writer.variable(type)};
  for (int64_t count = random.between(10, more_than_the_registers); count > 0; --count) {
    live.push_back(combine(live.back(), random.one_in(2) ? step : writer.constant(type)));
  }
  if (writer.module.has(Feature::Calls) && writer.depth < max_depth) write_call(writer);
  write_statements(writer, random.below(8));
  Value total = writer.variable(type);
  for (; !live.empty(); live.pop_back()) total = combine(total, live.back());
  writer.publish(total);
}

void write_hint(FunctionWriter& writer) {
  const Type type = writer.integer_type(64);
  switch (writer.random.below(5)) {
    case 0: {
      const Value limit = writer.constant(type);
      const Value bounded = writer.binary("and", writer.variable(type), limit);
      writer.call_intrinsic("void", "assume", std::array{writer.compare("ule", bounded, limit)});
      return writer.publish(bounded);
    }
    case 1: return writer.publish(writer.intrinsic("expect", type, {writer.variable(type), writer.constant(type)}));
    case 2: return writer.emit(R"(call void asm sideeffect "", "~{{memory}}"())");
    case 3: {
      const Type whole = writer.random.one_in(2) ? i32 : i64;
      return writer.publish(writer.compute(whole, R"(call {} asm "", "=r,0"({:t}))", whole, writer.variable(whole)));
    }
    default: {
      const Value frozen = writer.operand(writer.scalar_type());
      return writer.publish(writer.compute(frozen.type, "freeze {:t}", frozen));
    }
  }
}

}  // namespace lockstep::fuzz::gen
