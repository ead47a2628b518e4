#include "backend/isel/abi/rules.hpp"

#include <fmt/core.h>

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

void fail_to_select(const Context& context, std::string_view selector, const mir::Instruction& root,
                    tables::ValueType type) {
  const ir::Position position = root.origin ? context.source[ir::InstructionId(root.origin.index)].position
                                            : context.module[context.source.global].position;
  const std::string result = type.bits == 0 ? "" : fmt::format(" of type {}{}", type.is_float() ? 'f' : 'i', type.bits);
  throw InputError(context.module.diagnose(
      position, fmt::format("{} cannot select {}{}: no pattern in the description matches it", selector,
                            tables::generic_names[root.opcode.index].record, result)));
}

}  // namespace lockstep::isel
