#pragma once

// Selection rules, and the match tables that choose among them. docs/match-tables.md describes the steps.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "backend/expr/expr.hpp"
#include "backend/tables/rows.hpp"
#include "backend/tables/value_type.hpp"

namespace lockstep::tables {

constexpr size_t max_captures = 20;
/// The operators in one source pattern, and how deeply they nest.
constexpr size_t max_pattern_operators = 96;
constexpr size_t max_pattern_depth = 24;
/// The instructions that one rule may emit.
constexpr size_t max_build_steps = 16;

enum class Selector : uint8_t { GlobalISel, SelectionDag };
enum class MatchLayout : uint8_t { Flat, Grouped, Nested };

inline constexpr std::array<std::string_view, 3> match_layout_names = {"flat", "grouped", "nested"};

/// One atomic question about a node or one of its operands. It goes with a number, described here.
enum class Test : uint8_t {
  // These read one fact and compare it with the number, so a switch can answer several at once.
  Opcode,
  /// Results and inputs together.
  NumOperands,
  /// A `type_key`.
  Type,
  Bank,
  Literal,
  /// In bytes.
  MemorySize,

  /// A row of SelectionTables::conditions, whose input is the operand's immediate.
  Predicate,
  /// The CodecId that must be able to encode the operand's immediate.
  Encodable,
  OneUse,
  SafeToFold,
  /// The operand equals another. In a PatternNode, the number is that of the other's capture.
  Same,
  /// A bit of the FeatureSet.
  Feature,
  /// A row of SelectionTables::conditions, whose inputs are the captures' immediates.
  Guard,
  /// A row of SelectionTables::opaque_names: a C++ hook in one of LLVM's descriptions.
  Opaque,
};

constexpr bool is_switchable(Test test) { return test <= Test::MemorySize; }

/// A type that ValueType cannot spell has kind None, one lane, and for its bits a row of opaque_names.
constexpr int64_t type_key(ValueType type) {
  return static_cast<int64_t>(type.kind) << 24 | int64_t{type.lanes} << 16 | type.bits;
}

constexpr ValueType type_from_key(int64_t key) {
  return {static_cast<uint16_t>(key), static_cast<uint8_t>(key >> 16), static_cast<ValueType::Kind>(key >> 24)};
}

struct ConditionRow {
  expr::Expr expression;
  /// As it was written.
  Text text;
  friend bool operator==(const ConditionRow&, const ConditionRow&) = default;
};

struct PatternCondition {
  Test test = Test::Opcode;
  int64_t value = 0;
  friend bool operator==(const PatternCondition&, const PatternCondition&) = default;
};

/// A source pattern is these in preorder. Each stands for an operand, and the first for the root's result.
struct PatternNode {
  /// False for a leaf; otherwise the operation that must define the operand.
  Opcode opcode;
  uint8_t input_count = 0;
  /// The capture that takes the operand, or -1.
  int8_t capture = -1;
  /// In pattern_conditions: all that must hold besides the opcode. SelectionDAG ignores Bank.
  Range conditions;
  friend bool operator==(const PatternNode&, const PatternNode&) = default;
};

struct BuildArgument {
  enum class Kind : uint8_t {
    /// The operand in capture `value`: a value, a slot, a symbol or a block.
    Capture,
    /// The result of the rule's step number `value`.
    Temporary,
    /// The Register `value`.
    Register,
    // The rest are immediates, which isel::evaluate_immediate gives.
    Literal,
    CapturedImmediate,
    /// `function` of `inputs`, which are in build_arguments.
    Transform,
  };

  Kind kind = Kind::Literal;
  int64_t value = 0;
  expr::Expr function;
  Range inputs;

  constexpr bool is_immediate() const { return kind >= Kind::Literal; }
  friend bool operator==(const BuildArgument&, const BuildArgument&) = default;
};

/// One instruction to emit. The last step of a rule defines the root's value, if the root has one.
struct BuildStep {
  Opcode opcode;
  /// False if the instruction has no result.
  RegisterClass result_class;
  ValueType result_type;
  /// Set by `(set WZR, ...)`: the result goes to this register, and is no value.
  Register result_register;
  /// Nothing may come between the step before and this one.
  bool glued = false;
  /// In build_arguments: the instruction's inputs.
  Range arguments;
  friend bool operator==(const BuildStep&, const BuildStep&) = default;
};

/// Rules are numbered in their order of priority: of those that match, the lowest wins.
struct RuleRow {
  Origin origin;
  /// The source pattern, with fragments expanded.
  Text text;
  /// In pattern_nodes.
  Range pattern;
  /// In build_steps.
  Range steps;
  uint8_t capture_count = 0;
  /// False if one of its nodes has no generic opcode.
  bool in_global_isel = true;
  friend bool operator==(const RuleRow&, const RuleRow&) = default;
};

/// A pattern in one of LLVM's descriptions that gave no rule, or not all of its rules.
struct LeftOutPattern {
  Origin origin;
  Text reason;
  friend bool operator==(const LeftOutPattern&, const LeftOutPattern&) = default;
};

/// As MatchStep::operand: the node's own result.
constexpr uint8_t result_operand = 255;

enum class MatchAction : uint8_t {
  /// Goes on if `test` holds with `value`, and otherwise to `next`.
  Check,
  /// Reads what `test` reads, and goes where the Case with that value says, or else to `next`. It is followed by
  /// `value` cases, in ascending order.
  Switch,
  Case,
  /// Capture `value` takes the operand.
  Capture,
  /// Rule `value` has matched.
  Accept,
  Reject,

  /// GlobalISel: node slot `value` takes the definition of the operand.
  RecordNode,

  /// SelectionDAG: the cursor moves to the operand's definition, or `value` levels up.
  MoveChild,
  MoveParent,
  /// SelectionDAG: remembers the operand for the next Same.
  Mark,
};

struct MatchStep {
  MatchAction action = MatchAction::Reject;
  Test test = Test::Opcode;
  /// The node that the step is about. GlobalISel: its slot, the root's being 0. SelectionDAG: always 0, for the step
  /// is about the node under the cursor, which every jump returns to the root.
  uint8_t node = 0;
  /// One of that node's inputs, or result_operand.
  uint8_t operand = 0;
  uint32_t next = 0;
  /// For Same in GlobalISel: the other operand, as slot * 256 + input.
  int64_t value = 0;
  friend bool operator==(const MatchStep&, const MatchStep&) = default;
};

// X(row type, member, the generated file that holds it)
// clang-format off
#define LOCKSTEP_SELECTION_TABLES(X)                  \
  X(RuleRow, rules, GlobalISel)                       \
  X(PatternNode, pattern_nodes, GlobalISel)           \
  X(PatternCondition, pattern_conditions, GlobalISel) \
  X(ConditionRow, conditions, GlobalISel)             \
  X(Text, opaque_names, GlobalISel)                   \
  X(BuildStep, build_steps, GlobalISel)               \
  X(BuildArgument, build_arguments, GlobalISel)       \
  X(LeftOutPattern, left_out, GlobalISel)             \
  X(MatchStep, gisel_flat, GlobalISel)                \
  X(MatchStep, gisel_grouped, GlobalISel)             \
  X(MatchStep, gisel_nested, GlobalISel)              \
  X(MatchStep, dag_flat, DAGISel)                     \
  X(MatchStep, dag_grouped, DAGISel)                  \
  X(MatchStep, dag_nested, DAGISel)
// clang-format on

struct SelectionTables {
#define LOCKSTEP_TABLE_MEMBER(Row, member, file) std::span<const Row> member;
  LOCKSTEP_SELECTION_TABLES(LOCKSTEP_TABLE_MEMBER)
#undef LOCKSTEP_TABLE_MEMBER

  const RuleRow& operator[](RuleId id) const { return rules[id.index]; }
  std::span<const BuildStep> steps_of(RuleId id) const { return (*this)[id].steps.of(build_steps); }
  std::span<const BuildArgument> arguments_of(const BuildStep& step) const {
    return step.arguments.of(build_arguments);
  }
  std::span<const MatchStep> table(Selector selector, MatchLayout layout) const {
    const auto layouts = selector == Selector::GlobalISel ? std::array{gisel_flat, gisel_grouped, gisel_nested}
                                                          : std::array{dag_flat, dag_grouped, dag_nested};
    return layouts[static_cast<size_t>(layout)];
  }
};

}  // namespace lockstep::tables
