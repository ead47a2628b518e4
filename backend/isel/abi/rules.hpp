#pragma once

#include <string>

#include "backend/isel/abi/context.hpp"
#include "backend/mir/function.hpp"
#include "backend/tables/generic_opcodes.hpp"
#include "backend/tables/target_tables.hpp"

// What the steps of a rule mean for the machine function, whichever selector matched it.

namespace lockstep::isel {

/// The first few generic opcodes are part of selected code too.
constexpr bool needs_rule(tables::Opcode opcode) {
  return is_generic(opcode) && as_generic(opcode) > tables::Generic::Arguments;
}

/// The instruction, without operands, that one step makes of the rule's root.
inline mir::Instruction selected(const tables::TargetTables& tables, const mir::Instruction& root, tables::RuleId rule,
                                 const tables::BuildStep& step) {
  const tables::InstructionRow& row = tables[step.opcode];
  const bool accesses_memory = row.has(tables::InstructionFlag::MayLoad) || row.has(tables::InstructionFlag::MayStore);
  return {step.opcode, rule, root.origin, accesses_memory ? root.memory : mir::MemoryAccess()};
}

inline mir::VirtualRegisterInfo temporary_for(const Target& target, const tables::BuildStep& step) {
  return {step.result_type,
          step.result_class ? target.tables[step.result_class].bank : target.bank_of(step.result_type)};
}

/// Throws InputError at the IR line: with `--td`, the missing rule is the user's.
[[noreturn]] void fail_to_select(const Context& context, mir::IrInstruction origin, const std::string& explanation);

}  // namespace lockstep::isel
