#include "backend/isel/dag/passes.hpp"
#include "backend/tables/instructions.hpp"

namespace lockstep::isel::dag {

void emit(Workspace& work, std::span<const NodeId> order, mir::BlockId block) {
  const Graph& graph = work.graph;
  mir::Function& function = work.function;
  Scratch<mir::VirtualRegister> registers(graph.size(), work.scratch);
  Scratch<mir::Operand> operands(work.scratch);
  operands.reserve(tables::max_operands);

  const auto operand_for = [&](NodeId id) {
    const Node& node = graph[id];
    if (node.kind == NodeKind::Operand) return node.operand;
    return mir::Operand::use(registers[id.index],
                             node.kind == NodeKind::InRegister ? node.operand.fixed : tables::Register());
  };
  const auto add_instruction = [&](NodeId id, tables::Opcode opcode) {
    const Node& node = graph[id];
    for (const NodeId input : graph.inputs(id)) operands.push_back(operand_for(input));
    const mir::Instruction instruction{
        opcode, node.rule, node.origin, {static_cast<uint8_t>(node.bytes), node.is_ordered}};
    function.blocks[block].instructions.push_back(function.create(instruction, operands));
    operands.clear();
  };

  for (const NodeId id : order) {
    const Node& node = graph[id];
    switch (node.kind) {
      case NodeKind::CopyFromRegister: registers[id.index] = node.operand.reg(); break;
      case NodeKind::InRegister: registers[id.index] = registers[graph.input(id, 0).index]; break;
      case NodeKind::CopyToRegister:
        operands.push_back(node.operand);
        add_instruction(id, opcode_of(Generic::Copy));
        break;
      case NodeKind::Machine:
        if (node.type != ValueType()) {
          registers[id.index] = function.registers.add({node.type, node.bank});
          operands.push_back(mir::Operand::def(registers[id.index]));
        }
        add_instruction(id, node.opcode);
        break;
      default: break;
    }
  }
}

}  // namespace lockstep::isel::dag
