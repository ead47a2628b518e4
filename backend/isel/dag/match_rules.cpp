// Rules are matched from the root towards the leaves, so that a node which every user folded is never selected itself.

#include "backend/isel/abi/rules.hpp"
#include "backend/isel/dag/passes.hpp"
#include "backend/isel/match/match.hpp"

namespace lockstep::isel::dag {
namespace {

/// The graph as the matcher table sees it.
struct GraphSubject {
  using Node = NodeId;
  using Operand = Input;

  const Graph& graph;
  const Uses& uses;

  bool holds_its_input(Node node) const { return is_leaf(graph[node].operation()); }

  tables::Opcode opcode(Node node) const { return graph[node].opcode; }
  unsigned input_count(Node node) const { return holds_its_input(node) ? 1 : graph[node].input_count; }
  Operand input(Node node, unsigned index) const {
    if (holds_its_input(node)) return {node, true};
    return {graph.input(node, index), graph[graph.input(node, index)].kind == NodeKind::Operand};
  }
  ValueType result_type(Node node) const { return graph.type(node); }
  mir::IrInstruction origin(Node node) const { return graph[node].origin; }
  unsigned memory_size(Node node) const { return graph[node].bytes; }
  bool has_one_use(Node node) const { return uses[node].values == 1; }

  // A node on a chain cannot move to its user without passing what the chain orders it before. Any other may be
  // repeated, which pays for a leaf, in an address, and for a compare, whose flags no node can hand on.
  bool can_fold(Node node, Node root) const {
    if (graph[node].chain) return false;
    return has_one_use(node) || holds_its_input(node) || graph[root].bytes != 0 ||
           is_free_to_fold(graph[node].operation(), graph.type(node));
  }

  [[gnu::always_inline]] std::optional<Node> definition(Operand operand) const {
    if (operand.is_held() || graph[operand.node()].kind != NodeKind::Operation) return std::nullopt;
    return operand.node();
  }
  ValueType type(Operand operand) const { return operand.is_held() ? ValueType() : graph.type(operand.node()); }
  int64_t immediate(Operand operand) const { return graph[operand.node()].operand.value; }
  bool same(Operand left, Operand right) const {
    if (left.is_held() != right.is_held()) return false;
    return left.is_held() ? graph[left.node()].operand == graph[right.node()].operand : left.node() == right.node();
  }
};

void choose_rule(Workspace& work, NodeId id) {
  const tables::TargetTables& tables = work.context.target.tables;
  const GraphSubject subject{work.graph, work.uses};
  const Match<Input> match = match_dag(tables, work.context.match, subject, id);
  if (!match) {
    fail_to_select(work.context, subject.origin(id),
                   explain_failure(tables, tables::Selector::SelectionDag, work.context.match, subject, id));
  }
  Cover& cover = work.cover;
  cover.choices[id].rule = match.rule;
  cover.choices[id].first_capture = cover.captures.size();
  for (const Input capture : std::span(match.captures).first(tables.selection[match.rule].capture_count))
    cover.captures.push_back(capture);
  for (const tables::BuildStep& step : tables.selection.steps_of(match.rule)) {
    for (const tables::BuildArgument& argument : tables.selection.arguments_of(step)) {
      if (argument.kind == tables::BuildArgument::Kind::Capture && !match.captures[argument.value].is_held())
        cover.need(match.captures[argument.value].node());
    }
  }
}

}  // namespace

void match_rules(Workspace& work) {
  const Graph& graph = work.graph;
  Cover& cover = work.cover;
  cover.choices.assign(graph.size());
  cover.captures.clear();
  cover.dependences.clear();
  cover.choices[graph.root].is_needed = true;
  for (size_t index = graph.size(); index-- > 0;) {
    const NodeId id(index);
    if (!cover.choices[id].is_needed) continue;
    const Node& node = graph[id];
    const uint32_t first = cover.dependences.size();
    if (node.chain) cover.need(node.chain);
    if (node.kind != NodeKind::Operation || !needs_rule(node.opcode)) {
      for (const NodeId input : graph.inputs(id)) {
        if (graph[input].kind != NodeKind::Operand) cover.need(input);
      }
    } else if (!node.is_optional_load() || work.uses[id].values != 0) {
      choose_rule(work, id);
    }
    cover.choices[id].dependences = {first, static_cast<uint32_t>(cover.dependences.size() - first)};
  }
}

}  // namespace lockstep::isel::dag
