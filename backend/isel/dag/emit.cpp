// A node refers only to earlier ones, so the graph's own order is a schedule. It is the source order, for the machine
// scheduler to improve on. But a constant or an address waits for its first user, so that it holds a register no longer
// than it must. Nothing comes between the instructions of one rule.

#include <algorithm>
#include <array>

#include "backend/isel/abi/rules.hpp"
#include "backend/isel/dag/passes.hpp"
#include "backend/isel/match/match.hpp"

namespace lockstep::isel::dag {
namespace {

class Emitter {
 public:
  Emitter(Workspace& work, mir::BlockId block)
      : target_(work.context.target),
        graph_(work.graph),
        cover_(work.cover),
        function_(work.function),
        code_(function_.blocks[block].instructions),
        waiting_(work.inputs) {}

  void run() {
    for (const NodeId id : graph_.ids()) {
      const Cover::Choice& choice = cover_.choices[id];
      if (!choice.is_needed || waits_for_user(choice)) continue;
      waiting_.clear();
      for (const NodeId before : choice.dependences.of<NodeId>(cover_.dependences)) {
        Cover::Choice& other = cover_.choices[before];
        if (waits_for_user(other) && std::exchange(other.is_needed, false)) waiting_.push_back(before);
      }
      if (waiting_.size() > 1) std::ranges::sort(waiting_);
      for (const NodeId before : waiting_) emit_node(before);
      emit_node(id);
    }
  }

 private:
  bool waits_for_user(const Cover::Choice& choice) const {
    return choice.dependences.count == 0 &&
           (!choice.rule || target_.tables.selection.steps_of(choice.rule).size() == 1);
  }

  mir::VirtualRegister& value_of(NodeId id) { return cover_.choices[id].value; }

  static mir::Instruction as_instruction(const Node& node, tables::Opcode opcode) {
    return {.opcode = opcode, .origin = node.origin, .memory = {static_cast<uint8_t>(node.bytes), node.is_ordered}};
  }

  void emit_node(NodeId id) {
    if (cover_.choices[id].rule) return emit_rule(id);
    const Node& node = graph_[id];
    if (node.kind == NodeKind::CopyFromRegister) {
      value_of(id) = node.operand.reg();
    } else if (node.kind == NodeKind::InRegister) {
      value_of(id) = value_of(graph_.input(id, 0));
    } else if (node.kind == NodeKind::CopyToRegister || node.kind == NodeKind::Machine || node.is(Generic::Copy)) {
      emit_unselected(id);
    }
  }

  void emit_unselected(NodeId id) {
    const Node& node = graph_[id];
    const uint32_t first = function_.operand_pool.size();
    if (node.kind == NodeKind::CopyToRegister) {
      function_.add_operand(node.operand);
    } else if (node.type != ValueType()) {
      value_of(id) = function_.registers.add({node.type, target_.bank_of(node.type)});
      function_.add_operand(mir::Operand::def(value_of(id)));
    }
    for (const NodeId each : graph_.inputs(id)) {
      const Node& input = graph_[each];
      const tables::Register fixed = input.kind == NodeKind::InRegister ? input.operand.fixed : tables::Register();
      function_.add_operand(input.kind == NodeKind::Operand ? input.operand : mir::Operand::use(value_of(each), fixed));
    }
    const tables::Opcode opcode = node.kind == NodeKind::CopyToRegister ? opcode_of(Generic::Copy) : node.opcode;
    code_.push_back(function_.create_from(first, as_instruction(node, opcode)));
  }

  void emit_rule(NodeId id) {
    const tables::TargetTables& tables = target_.tables;
    const Cover::Choice& choice = cover_.choices[id];
    const std::span<const Input> captures = std::span(cover_.captures).subspan(choice.first_capture);
    const mir::Instruction root = as_instruction(graph_[id], graph_[id].opcode);
    const std::span<const tables::BuildStep> steps = tables.selection.steps_of(choice.rule);
    for (size_t index = 0; index < steps.size(); ++index) {
      const tables::BuildStep& step = steps[index];
      const uint32_t first = function_.operand_pool.size();
      if (step.result_register) {
        function_.add_operand(mir::Operand::physical(step.result_register, true));
      } else if (step.result_type != ValueType()) {
        value_of(id) = temporaries_[index] = function_.registers.add(temporary_for(target_, step));
        function_.add_operand(mir::Operand::def(temporaries_[index]));
      }
      for (const tables::BuildArgument& argument : tables.selection.arguments_of(step))
        function_.add_operand(operand_for(captures, argument));
      code_.push_back(function_.create_from(first, selected(tables, root, choice.rule, step)));
    }
  }

  mir::Operand operand_for(std::span<const Input> captures, const tables::BuildArgument& argument) {
    switch (argument.kind) {
      using enum tables::BuildArgument::Kind;
      case Capture: {
        const Input input = captures[argument.value];
        return input.is_held() ? graph_[input.node()].operand : mir::Operand::use(value_of(input.node()));
      }
      case Temporary: return mir::Operand::use(temporaries_[argument.value]);
      case Register: return mir::Operand::physical(tables::Register(argument.value));
      default: {
        const auto captured = [&](size_t number) { return graph_[captures[number].node()].operand.value; };
        return mir::Operand::immediate(evaluate_immediate(target_.tables, captured, argument));
      }
    }
  }

  const Target& target_;
  const Graph& graph_;
  Cover& cover_;
  mir::Function& function_;
  std::vector<mir::InstructionId>& code_;
  Nodes& waiting_;
  std::array<mir::VirtualRegister, tables::max_build_steps> temporaries_;
};

}  // namespace

void emit(Workspace& work, mir::BlockId block) { Emitter(work, block).run(); }

}  // namespace lockstep::isel::dag
