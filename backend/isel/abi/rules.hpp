#pragma once

#include <string>

#include "backend/isel/abi/context.hpp"
#include "backend/mir/function.hpp"
#include "backend/tables/generic_opcodes.hpp"
#include "backend/tables/selection.hpp"

// What the steps of a rule mean for the machine function, whichever selector matched it.

namespace lockstep::isel {

/// The first few generic opcodes are part of selected code too.
constexpr bool needs_rule(tables::Opcode opcode) {
  return is_generic(opcode) && as_generic(opcode) > tables::Generic::Arguments;
}

/// The instruction, without operands, that one step makes of the rule's root.
mir::Instruction selected(const tables::TargetTables& tables, const mir::Instruction& root, tables::RuleId rule,
                          const tables::BuildStep& step);
mir::VirtualRegisterInfo temporary_for(const Target& target, const tables::BuildStep& step);

/// Throws InputError at the IR line: with `--td`, the missing rule is the user's.
[[noreturn]] void fail_to_select(const Context& context, mir::IrInstruction origin, const std::string& explanation);

}  // namespace lockstep::isel
