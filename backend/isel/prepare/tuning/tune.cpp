#include "backend/isel/prepare/tuning/tune.hpp"

#include "backend/isel/prepare/tuning/steps.hpp"

namespace lockstep::isel {

IdVector<ir::InstructionId, uint32_t> count_uses(const ir::Function& function) {
  IdVector<ir::InstructionId, uint32_t> uses(function.instructions.size());
  for (const ir::BlockId block : function.layout) {
    for (const ir::InstructionId id : function[block].instructions) {
      for (const ir::Value operand : function.operands(id)) {
        if (operand.instruction()) ++uses[operand.instruction()];
      }
    }
  }
  return uses;
}

void tune(ir::Module& module) {
  for (const ir::FunctionId id : module.functions.ids()) {
    if (module[id].is_declaration() || module[module[id].global].linkage == ir::Linkage::AvailableExternally) continue;
    expand_constant_divisions(module, id);
    split_branch_conditions(module, id);
    sink_foldable_operands(module, id);
  }
}

}  // namespace lockstep::isel
