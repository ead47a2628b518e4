// Rules are matched from the root towards the leaves, so that a node which every user folded is never selected itself.
// The machine nodes are then made in the other direction, since a node needs its inputs first.

#include <array>

#include "backend/isel/abi/rules.hpp"
#include "backend/isel/dag/passes.hpp"
#include "backend/isel/match/match.hpp"

namespace lockstep::isel::dag {
namespace {

/// The graph as the matcher table sees it.
struct GraphSubject {
  using Node = NodeId;
  /// A node's value, or else what the node holds: an immediate, a slot, a symbol or a block.
  struct Operand {
    NodeId node;
    bool is_held = false;
  };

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

  std::optional<Node> definition(Operand operand) const {
    return !operand.is_held && graph[operand.node].kind == NodeKind::Operation ? std::optional(operand.node)
                                                                               : std::nullopt;
  }
  ValueType type(Operand operand) const { return operand.is_held ? ValueType() : graph.type(operand.node); }
  int64_t immediate(Operand operand) const { return graph[operand.node].operand.value; }
  bool same(Operand left, Operand right) const {
    return left.is_held == right.is_held &&
           (left.is_held ? graph[left.node].operand == graph[right.node].operand : left.node == right.node);
  }
};

using NodeMatch = Match<GraphSubject::Operand>;

class RuleMatcher {
 public:
  explicit RuleMatcher(Workspace& work)
      : work_(work),
        tables_(work.context.target.tables),
        choices_(work.graph.size(), work.scratch),
        captures_(work.scratch),
        inputs_(work.scratch) {
    captures_.reserve(work.graph.size());
    inputs_.reserve(tables::max_operands);
  }

  void run() {
    choose_rules();
    for (const NodeId id : work_.graph.ids()) work_.uses.entries[id].is_live = choice(id).is_needed;
    work_.rebuild([&](NodeId id, const Node& node, std::span<const NodeId> inputs) {
      if (choice(id).rule) return Replacement{build(id, node)};
      return Replacement{work_.graph.add(node.is(Generic::Copy) ? as_machine_node(node) : node, inputs)};
    });
  }

 private:
  struct Choice {
    bool is_needed = false;
    tables::RuleId rule;
    uint32_t first_capture = 0;
  };

  Choice& choice(NodeId id) { return choices_[id.index]; }

  static mir::Instruction as_instruction(const Node& node) {
    return {
        .opcode = node.opcode, .origin = node.origin, .memory = {static_cast<uint8_t>(node.bytes), node.is_ordered}};
  }

  Node as_machine_node(Node node) const {
    node.kind = NodeKind::Machine;
    node.bank = work_.context.target.bank_of(node.type);
    return node;
  }

  void choose_rules() {
    const Graph& graph = work_.graph;
    choice(graph.root).is_needed = true;
    for (size_t index = graph.size(); index-- > 0;) {
      const NodeId id(index);
      if (!choice(id).is_needed) continue;
      if (graph[id].chain) choice(graph[id].chain).is_needed = true;
      if (graph[id].kind != NodeKind::Operation || !needs_rule(graph[id].opcode)) {
        for (const NodeId input : graph.inputs(id)) choice(input).is_needed = true;
      } else if (!graph[id].is_optional_load() || work_.uses[id].values != 0) {
        choose_rule(id);
      }
    }
  }

  void choose_rule(NodeId id) {
    const GraphSubject subject{work_.graph, work_.uses};
    const NodeMatch match = match_dag(tables_, work_.context.match, subject, id);
    if (!match) {
      fail_to_select(work_.context, subject.origin(id),
                     explain_failure(tables_, tables::Selector::SelectionDag, work_.context.match, subject, id));
    }
    choice(id).rule = match.rule;
    choice(id).first_capture = captures_.size();
    for (const GraphSubject::Operand capture :
         std::span(match.captures).first(tables_.selection[match.rule].capture_count)) {
      captures_.push_back(capture);
      if (!capture.is_held) choice(capture.node).is_needed = true;
    }
  }

  NodeId build(NodeId id, const Node& root) {
    match_.rule = choice(id).rule;
    std::copy_n(captures_.begin() + choice(id).first_capture, tables_.selection[match_.rule].capture_count,
                match_.captures.begin());
    const std::span<const tables::BuildStep> steps = tables_.selection.steps_of(match_.rule);
    for (size_t index = 0; index < steps.size(); ++index) {
      const tables::BuildStep& step = steps[index];
      const mir::MemoryAccess memory = selected(tables_, as_instruction(root), match_.rule, step).memory;
      Node machine{NodeKind::Machine, memory.is_ordered, step.opcode, {}, memory.bytes, match_.rule};
      inputs_.clear();
      if (step.result_register) {
        inputs_.push_back(work_.graph.operand(mir::Operand::physical(step.result_register, true)));
      } else if (step.result_type != ValueType()) {
        const mir::VirtualRegisterInfo result = temporary_for(work_.context.target, step);
        machine.type = result.type;
        machine.bank = result.bank;
      }
      for (const tables::BuildArgument& argument : tables_.selection.arguments_of(step))
        inputs_.push_back(node_for(argument));
      // A rule's instructions are one unit: the first takes the chain, and each of the others is glued to the last.
      (index == 0 ? machine.chain : machine.glue) = index == 0 ? root.chain : built_[index - 1];
      built_[index] = work_.graph.add(machine, inputs_);
    }
    return built_[steps.size() - 1];
  }

  NodeId node_for(const tables::BuildArgument& argument) {
    using Kind = tables::BuildArgument::Kind;
    if (argument.is_immediate()) {
      return work_.graph.immediate(
          evaluate_immediate(tables_, GraphSubject{work_.previous, work_.uses}, match_, argument));
    }
    if (argument.kind == Kind::Temporary) return built_[argument.value];
    if (argument.kind == Kind::Register)
      return work_.graph.operand(mir::Operand::physical(tables::Register(argument.value)));
    const GraphSubject::Operand capture = match_.captures[argument.value];
    return capture.is_held ? work_.graph.operand(work_.previous[capture.node].operand)
                           : work_.replacements[capture.node].value;
  }

  Workspace& work_;
  const tables::TargetTables& tables_;
  Scratch<Choice> choices_;
  Scratch<GraphSubject::Operand> captures_;
  NodeMatch match_;
  Scratch<NodeId> inputs_;
  std::array<NodeId, tables::max_build_steps> built_;
};

}  // namespace

void match_rules(Workspace& work) { RuleMatcher(work).run(); }

}  // namespace lockstep::isel::dag
