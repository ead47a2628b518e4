#include "backend/isel/abi/rules.hpp"

#include "backend/tables/target_tables.hpp"

namespace lockstep::isel {

mir::Instruction selected(const tables::TargetTables& tables, const mir::Instruction& root, tables::RuleId rule,
                          const tables::BuildStep& step) {
  const tables::InstructionRow& row = tables[step.opcode];
  const bool accesses_memory = row.has(tables::InstructionFlag::MayLoad) || row.has(tables::InstructionFlag::MayStore);
  return {step.opcode, rule, root.origin, accesses_memory ? root.memory : mir::MemoryAccess()};
}

mir::VirtualRegisterInfo temporary_for(const Target& target, const tables::BuildStep& step) {
  return {step.result_type,
          step.result_class ? target.tables[step.result_class].bank : target.bank_of(step.result_type)};
}

void fail_to_select(const Context& context, mir::IrInstruction origin, const std::string& explanation) {
  const ir::Position position = origin ? context.source[ir::InstructionId(origin.index)].position
                                       : context.module[context.source.global].position;
  throw InputError(context.module.diagnose(position, "cannot select " + explanation));
}

}  // namespace lockstep::isel
