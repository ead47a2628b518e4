#include "backend/isel/abi/rules.hpp"

namespace lockstep::isel {

void fail_to_select(const Context& context, mir::IrInstruction origin, const std::string& explanation) {
  const ir::Position position = origin ? context.source[ir::InstructionId(origin.index)].position
                                       : context.module[context.source.global].position;
  throw InputError(context.module.diagnose(position, "cannot select " + explanation));
}

}  // namespace lockstep::isel
