#include "backend/isel/match/naive.hpp"

#include <array>
#include <optional>

#include "backend/tables/codec.hpp"

namespace lockstep::isel {
namespace {

using tables::Test;

/// An operand, the node that has it and the node that defines it. The root's result stands as an operand of the root.
struct Spot {
  Graph::Node user = 0;
  uint8_t input = tables::result_operand;
  Graph::OperandFacts operand;
};

class Walk {
 public:
  Walk(const tables::TargetTables& tables, tables::Selector selector, const Graph& graph, tables::RuleId rule)
      : tables_(tables), selector_(selector), graph_(graph), next_row_(tables.selection[rule].pattern.first) {
    attempt_.captures.resize(tables.selection[rule].capture_count);
  }

  Attempt run() && {
    const Spot root{.operand = {.definition = 0, .type = graph_.nodes[0].type, .bank = graph_.nodes[0].bank}};
    attempt_.matches = visit(root) && (!guard_ || judge(*guard_, evaluate(guard_->value, immediates_)));
    return std::move(attempt_);
  }

 private:
  bool visit(const Spot& spot) {
    const tables::PatternNode& row = tables_.selection.pattern_nodes[next_row_++];
    const std::optional<Graph::Node> node = spot.operand.definition;
    if (row.opcode &&
        !compare({Test::Opcode, row.opcode.index}, (node ? graph_.opcode(*node) : tables::Opcode()).index)) {
      return false;
    }
    for (const tables::PatternCondition& condition : row.conditions.of(tables_.selection.pattern_conditions)) {
      if (!holds(condition, spot)) return false;
    }
    if (row.capture >= 0) {
      attempt_.captures[row.capture] = spot.operand.identity;
      immediates_[row.capture] = spot.operand.immediate;
    }
    for (uint8_t input = 0; input < row.input_count; ++input) {
      attempt_.path.push_back(input);
      if (!visit({*node, input, graph_.operands[graph_.input(*node, input)]})) return false;
      attempt_.path.pop_back();
    }
    return true;
  }

  bool holds(tables::PatternCondition condition, const Spot& spot) {
    const Graph::OperandFacts& operand = spot.operand;
    const Graph::NodeFacts& node = graph_.nodes[operand.definition.value_or(0)];
    const int64_t value = condition.value;
    attempt_.found = operand.immediate;
    switch (condition.test) {
      case Test::Opcode: return compare(condition, node.opcode.index);
      case Test::NumOperands: return compare(condition, node.inputs.count + (node.type == tables::ValueType() ? 0 : 1));
      case Test::Type: return compare(condition, type_key(operand.type));
      case Test::Bank: return selector_ == tables::Selector::SelectionDag || compare(condition, operand.bank.index);
      case Test::Literal: return compare(condition, operand.immediate);
      case Test::MemorySize: return compare(condition, node.memory_size);
      case Test::Predicate: return judge(condition, evaluate(value, {&operand.immediate, 1}));
      case Test::Encodable: return judge(condition, can_encode(tables_, tables::CodecId(value), operand.immediate));
      case Test::OneUse: return judge(condition, node.has_one_use);
      case Test::SafeToFold: return judge(condition, node.can_fold);
      case Test::Same: return judge(condition, attempt_.captures[value] == operand.identity);
      case Test::Feature: return judge(condition, (graph_.features >> value & 1) != 0);
      case Test::Opaque: return judge(condition, graph_.hook_holds(value, spot.user, spot.input));
      case Test::Guard: guard_ = condition;
    }
    return true;
  }

  bool evaluate(int64_t condition, std::span<const int64_t> inputs) const {
    return tables_.evaluate(tables_.selection.conditions[condition].expression, inputs) != 0;
  }

  bool compare(tables::PatternCondition condition, int64_t found) {
    attempt_.found = found;
    return judge(condition, found == condition.value);
  }

  bool judge(tables::PatternCondition condition, bool passes) {
    attempt_.wanted = condition;
    if (passes) ++attempt_.tests_passed;
    return passes;
  }

  const tables::TargetTables& tables_;
  tables::Selector selector_;
  const Graph& graph_;
  size_t next_row_;
  std::array<int64_t, tables::max_captures> immediates_{};
  /// It needs every capture, so it waits for the end.
  std::optional<tables::PatternCondition> guard_;
  Attempt attempt_;
};

}  // namespace

Attempt try_rule(const tables::TargetTables& tables, tables::Selector selector, const Graph& graph,
                 tables::RuleId rule) {
  return Walk(tables, selector, graph, rule).run();
}

std::vector<tables::RuleId> rules_for(const tables::TargetTables& tables, tables::Selector selector,
                                      tables::Opcode root) {
  std::vector<tables::RuleId> rules;
  for (size_t index = 0; index < tables.selection.rules.size(); ++index) {
    const tables::RuleRow& rule = tables.selection.rules[index];
    const bool is_used = rule.in_global_isel || selector == tables::Selector::SelectionDag;
    if (is_used && tables.selection.pattern_nodes[rule.pattern.first].opcode == root) rules.emplace_back(index);
  }
  return rules;
}

}  // namespace lockstep::isel
