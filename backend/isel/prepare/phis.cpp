#include "backend/isel/prepare/phis.hpp"

#include "backend/ir/analysis/control_flow.hpp"

namespace lockstep::isel {

void rebuild_phis(ir::Function& function, const IdVector<ir::BlockId, ir::BlockId>& owners) {
  const ir::ControlFlow flow(function);
  IdVector<ir::BlockId, ir::Value> incoming(owners.size());
  std::vector<ir::Value> rebuilt;
  for (const ir::BlockId block : function.layout) {
    if (owners[block] != block) continue;
    for (const ir::InstructionId phi : function[block].instructions) {
      if (function[phi].opcode != ir::Opcode::Phi) break;
      const std::span<const ir::Value> operands = function.operands(phi);
      for (size_t index = 0; index < operands.size(); index += 2)
        incoming[operands[index + 1].block()] = operands[index];
      rebuilt.clear();
      for (const ir::BlockId from : flow.predecessors(block))
        rebuilt.insert(rebuilt.end(), {incoming[owners[from]], from});
      function.set_operands(phi, rebuilt);
    }
  }
}

}  // namespace lockstep::isel
