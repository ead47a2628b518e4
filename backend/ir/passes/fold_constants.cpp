#include "backend/ir/edit.hpp"
#include "backend/ir/fold.hpp"
#include "backend/ir/passes/pass.hpp"

namespace lockstep::ir {
namespace {

/// What every edge from a reachable block brings a phi, leaving aside the phi itself; false if they differ. Every path
/// to the phi then passes that value's definition.
Value only_input(const ControlFlow& flow, InstructionId phi, std::span<const Value> inputs) {
  Value only;
  for (size_t at = 0; at < inputs.size(); at += 2) {
    if (inputs[at] == phi || !flow.is_reachable(inputs[at + 1].block())) continue;
    if (only && only != inputs[at]) return {};
    only = inputs[at];
  }
  return only;
}

}  // namespace

/// One sweep, in an order that meets each value before all its users but the phis of loops.
Changed fold_constants(Module& module, Function& function, Analyses& analyses) {
  const ControlFlow& flow = analyses.control_flow();
  IdVector<InstructionId, Value> replacements(function.instructions.size());
  bool changed = false;
  for (const BlockId block : flow.reverse_postorder()) {
    for (const InstructionId id : function[block].instructions) {
      const std::span<Value> operands = function.operands(id);
      for (Value& operand : operands) {
        if (operand.instruction() && replacements[operand.instruction()]) operand = replacements[operand.instruction()];
      }
      replacements[id] =
          function[id].opcode == Opcode::Phi ? only_input(flow, id, operands) : fold(module, function[id], operands);
      changed |= static_cast<bool>(replacements[id]);
    }
  }
  if (!changed) return Changed::Nothing;
  replace_instructions(function, replacements);
  return Changed::Instructions;
}

}  // namespace lockstep::ir
