#pragma once

// What a selector calls: match_gisel or match_dag on a root, and then, for each of `selection.steps_of(match.rule)`,
// an instruction whose inputs are `selection.arguments_of(step)`.

#include <vector>

#include "backend/isel/match/compare.hpp"
#include "backend/isel/match/executor.hpp"
#include "backend/isel/match/explain.hpp"
#include "backend/isel/match/observer.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::isel {

/// Copies the nodes under a root into a Graph, as a tree.
template <Subject S>
class GraphRecorder {
 public:
  GraphRecorder(const S& subject, typename S::Node root, Graph& graph)
      : subject_(subject), root_(root), graph_(graph) {}

  Graph::Node record(typename S::Node node, unsigned depth) {
    const tables::Opcode opcode = subject_.opcode(node);
    // No pattern looks into a phi or a call, and they can have thousands of operands.
    const bool is_open = is_generic(opcode) && !tables::generic_names[opcode.index].node.empty();
    const tables::Range inputs{static_cast<uint32_t>(graph_.operands.size()),
                               is_open ? static_cast<uint32_t>(subject_.input_count(node)) : 0};
    const auto id = static_cast<Graph::Node>(graph_.nodes.size());
    graph_.nodes.push_back({opcode,
                            inputs,
                            subject_.result_type(node),
                            {},
                            subject_.memory_size(node),
                            subject_.has_one_use(node),
                            id == 0 || (is_open && subject_.can_fold(node, root_))});
    if constexpr (BankedSubject<S>) graph_.nodes[id].bank = subject_.result_bank(node);
    graph_.operands.resize(inputs.first + inputs.count);
    for (unsigned index = 0; index < inputs.count; ++index) {
      const typename S::Operand operand = subject_.input(node, index);
      Graph::OperandFacts facts{identity(operand), {}, subject_.type(operand), {}, subject_.immediate(operand)};
      if constexpr (BankedSubject<S>) facts.bank = subject_.bank(operand);
      const auto definition = subject_.definition(operand);
      if (definition && depth > 1) facts.definition = record(*definition, depth - 1);
      graph_.operands[inputs.first + index] = facts;
    }
    return id;
  }

  uint32_t identity(const typename S::Operand& operand) {
    for (uint32_t index = 0; index < distinct_.size(); ++index) {
      if (subject_.same(distinct_[index], operand)) return index;
    }
    distinct_.push_back(operand);
    return distinct_.size() - 1;
  }

 private:
  const S& subject_;
  typename S::Node root_;
  Graph& graph_;
  std::vector<typename S::Operand> distinct_;
};

template <Subject S>
void show_to_observer(SelectionObserver& observer, tables::Selector selector, const Tester<S>& tester,
                      const Match<typename S::Operand>& match) {
  const unsigned depth = observer.depth(tester.subject.opcode(tester.root));
  if (depth == 0) return;
  Selection selection{selector, {.features = tester.features}, match.rule};
  GraphRecorder<S> recorder(tester.subject, tester.root, selection.graph);
  recorder.record(tester.root, depth);
  const unsigned count = match ? tester.tables.selection[match.rule].capture_count : 0;
  for (unsigned index = 0; index < count; ++index)
    selection.captures.push_back(recorder.identity(match.captures[index]));
  if constexpr (requires { tester.subject.origin(tester.root); }) {
    if (const auto origin = tester.subject.origin(tester.root)) selection.origin = origin.index;
  }
  observer.observe(selection);
}

template <BankedSubject S>
Match<typename S::Operand> match_gisel(const tables::TargetTables& tables, const MatchOptions& options,
                                       const S& subject, typename S::Node root) {
  const Tester<S> tester{tables, options.features, subject, root};
  const auto match = run_gisel_table(tables.selection.table(tables::Selector::GlobalISel, options.layout), tester);
  if (options.observer != nullptr) show_to_observer(*options.observer, tables::Selector::GlobalISel, tester, match);
  return match;
}

template <Subject S>
Match<typename S::Operand> match_dag(const tables::TargetTables& tables, const MatchOptions& options, const S& subject,
                                     typename S::Node root) {
  const Tester<S> tester{tables, options.features, subject, root};
  const auto match = run_dag_table(tables.selection.table(tables::Selector::SelectionDag, options.layout), tester);
  if (options.observer != nullptr) show_to_observer(*options.observer, tables::Selector::SelectionDag, tester, match);
  return match;
}

/// For the error when no rule matches: the root, and the rules that came nearest, one on each line.
template <Subject S>
std::string explain_failure(const tables::TargetTables& tables, tables::Selector selector, const MatchOptions& options,
                            const S& subject, typename S::Node root) {
  Graph graph{.features = options.features};
  GraphRecorder<S>(subject, root, graph).record(root, std::max(LayoutComparer(tables).depth(subject.opcode(root)), 1U));
  return describe_graph(tables, graph) + "\n" + describe_nearest_misses(tables, selector, graph);
}

/// The value of a build argument that `is_immediate`. `captured(number)` gives the immediate in a capture.
template <typename Captured>
int64_t evaluate_immediate(const tables::TargetTables& tables, const Captured& captured,
                           const tables::BuildArgument& argument) {
  if (argument.kind == tables::BuildArgument::Kind::Literal) return argument.value;
  if (argument.kind != tables::BuildArgument::Kind::Transform) return captured(argument.value);
  std::array<int64_t, tables::max_captures> values{};
  size_t count = 0;
  for (const tables::BuildArgument& input : argument.inputs.of(tables.selection.build_arguments)) {
    values[count++] = evaluate_immediate(tables, captured, input);
  }
  return static_cast<int64_t>(tables.evaluate(argument.function, values));
}

}  // namespace lockstep::isel
