#include "backend/isel/match/compare.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "backend/isel/match/executor.hpp"
#include "backend/isel/match/naive.hpp"
#include "backend/tables/selection_text.hpp"

namespace lockstep::isel {
namespace {

/// Levels of operators, from the row at `next`, which it leaves after the subtree.
unsigned pattern_depth(std::span<const tables::PatternNode> rows, size_t& next) {
  const tables::PatternNode& row = rows[next++];
  unsigned deepest = 0;
  for (unsigned input = 0; input < row.input_count; ++input) deepest = std::max(deepest, pattern_depth(rows, next));
  return row.opcode ? deepest + 1 : 0;
}

std::string describe_answer(const tables::TargetTables& tables, const Answer& answer) {
  if (!answer.rule) return "no rule";
  return fmt::format("rule {}, {}, with captures [{}]", answer.rule.index, describe_rule(tables, answer.rule),
                     fmt::join(answer.captures, ", "));
}

std::string describe_node(const tables::TargetTables& tables, const Graph& graph, Graph::Node node, unsigned depth) {
  const Graph::NodeFacts& facts = graph.nodes[node];
  std::string text = fmt::format("({}", tables.name(facts.opcode));
  if (facts.type != tables::ValueType())
    text += ":" + describe_test_value(tables, tables::Test::Type, type_key(facts.type));
  for (unsigned index = 0; index < facts.inputs.count; ++index) {
    const Graph::OperandFacts& operand = graph.operands[facts.inputs.first + index];
    text += index == 0 ? " " : ", ";
    if (operand.definition && graph.input_count(*operand.definition) != 0 && depth < tables::max_pattern_depth) {
      text += describe_node(tables, graph, *operand.definition, depth + 1);
    } else {
      text += operand.type == tables::ValueType() ? std::to_string(operand.immediate)
                                                  : fmt::format("%{}", operand.identity);
    }
  }
  return text + ")";
}

}  // namespace

CountedAnswer run_table(const tables::TargetTables& tables, tables::Selector selector,
                        std::span<const tables::MatchStep> steps, const Graph& graph) {
  CountedAnswer result;
  const Tester<Graph> tester{tables, graph.features, graph, 0};
  const auto count = [&result] { ++result.checks; };
  const auto match = selector == tables::Selector::GlobalISel ? run_gisel_table(steps, tester, count)
                                                              : run_dag_table(steps, tester, count);
  result.answer.rule = match.rule;
  for (unsigned index = 0; match && index < tables.selection[match.rule].capture_count; ++index) {
    result.answer.captures.push_back(graph.operands.at(match.captures[index]).identity);
  }
  return result;
}

LayoutComparer::LayoutComparer(const tables::TargetTables& tables) : tables_(tables) {
  for (const tables::RuleRow& rule : tables.selection.rules) {
    size_t next = rule.pattern.first;
    const tables::Opcode opcode = tables.selection.pattern_nodes[next].opcode;
    roots_.resize(std::max<size_t>(roots_.size(), opcode.index + 1));
    Root& root = roots_[opcode.index];
    if (root.depth == 0) {
      root.rules = {rules_for(tables, tables::Selector::GlobalISel, opcode),
                    rules_for(tables, tables::Selector::SelectionDag, opcode)};
    }
    root.depth = std::max(root.depth, pattern_depth(tables.selection.pattern_nodes, next));
  }
}

Answer LayoutComparer::match_naively(tables::Selector selector, const Graph& graph) const {
  if (depth(graph.opcode(0)) == 0) return {};
  for (const tables::RuleId rule : roots_[graph.opcode(0).index].rules[static_cast<size_t>(selector)]) {
    Attempt attempt = try_rule(tables_, selector, graph, rule);
    if (attempt.matches) return {rule, std::move(attempt.captures)};
  }
  return {};
}

void LayoutComparer::judge(Comparison& comparison, std::string_view matcher, const Answer& answer,
                           const Graph& graph) const {
  if (answer == comparison.expected || !comparison.dissenter.empty()) return;
  comparison.dissenter = matcher;
  comparison.message =
      fmt::format("for {}, {} chose {}, but the naive matcher chose {}", describe_graph(tables_, graph), matcher,
                  describe_answer(tables_, answer), describe_answer(tables_, comparison.expected));
}

Comparison LayoutComparer::compare(tables::Selector selector, const Graph& graph) const {
  Comparison comparison{match_naively(selector, graph)};
  for (size_t layout = 0; layout < comparison.checks.size(); ++layout) {
    const auto steps = tables_.selection.table(selector, static_cast<tables::MatchLayout>(layout));
    const auto [answer, checks] = run_table(tables_, selector, steps, graph);
    comparison.checks[layout] = checks;
    judge(comparison, tables::match_layout_names[layout], answer, graph);
  }
  return comparison;
}

Comparison LayoutComparer::compare(const Selection& selection) const {
  Comparison comparison = compare(selection.selector, selection.graph);
  judge(comparison, "selector", {selection.rule, selection.captures}, selection.graph);
  return comparison;
}

std::string describe_graph(const tables::TargetTables& tables, const Graph& graph) {
  return describe_node(tables, graph, 0, 0);
}

}  // namespace lockstep::isel
