#include <algorithm>

#include "backend/ir/edit.hpp"
#include "backend/ir/passes/pass.hpp"

namespace lockstep::ir {
namespace {

/// The one block that a branch or a switch can go to, or false.
BlockId only_target(const Module& module, Opcode opcode, std::span<const Value> operands) {
  if (opcode != Opcode::CondBr && opcode != Opcode::Switch) return {};
  if (const std::optional<int64_t> constant = module.signed_value(operands[0])) {
    if (opcode == Opcode::CondBr) return operands[*constant != 0 ? 1 : 2].block();
    const auto found = std::ranges::find(operands.subspan(2), operands[0]);
    return (found == operands.end() ? operands[1] : found[1]).block();
  }
  const bool has_one =
      std::ranges::all_of(operands, [&](Value operand) { return !operand.block() || operand == operands[1]; });
  return has_one ? operands[1].block() : BlockId();
}

bool fold_branches(const Module& module, Function& function) {
  bool changed = false;
  for (const BlockId block : function.layout) {
    const InstructionId exit = function.terminator(block);
    const Value target = only_target(module, function[exit].opcode, function.operands(exit));
    if (!target) continue;
    function[exit] = {.opcode = Opcode::Br, .position = function[exit].position};
    function.set_operands(exit, {&target, 1});
    changed = true;
  }
  return changed;
}

/// Joins each block to its only predecessor, where it is that block's only successor.
bool merge_chains(const Module& module, Function& function, const ControlFlow& flow) {
  IdVector<BlockId, BlockId> merged_into(function.blocks.size());
  IdVector<InstructionId, Value> replacements(function.instructions.size());
  for (const BlockId head : flow.reverse_postorder()) {
    while (!merged_into[head] && function[function.terminator(head)].opcode == Opcode::Br) {
      const BlockId next = function.operands(function.terminator(head))[0].block();
      if (flow.predecessors(next).size() != 1 || module.constants.find_block_address(function.global, next)) break;
      function[head].instructions.pop_back();
      for (const InstructionId id : std::exchange(function[next].instructions, {})) {
        if (function[id].opcode == Opcode::Phi) replacements[id] = function.operands(id)[0];
        function[head].instructions.push_back(id);
      }
      merged_into[next] = head;
    }
  }
  if (std::erase_if(function.layout, [&](BlockId block) { return static_cast<bool>(merged_into[block]); }) == 0)
    return false;
  replace_instructions(function, replacements);
  for (const BlockId block : function.layout) {
    for (const InstructionId id : function[block].instructions) {
      if (function[id].opcode != Opcode::Phi) break;
      for (Value& input : function.operands(id)) {
        if (input.block() && merged_into[input.block()]) input = merged_into[input.block()];
      }
    }
  }
  return true;
}

}  // namespace

Changed remove_unreachable_blocks(Module& module, Function& function, Analyses& analyses) {
  if (analyses.control_flow().preorder().size() == function.layout.size()) return Changed::Nothing;
  return prune_control_flow(module, function) ? Changed::Edges : Changed::Nothing;
}

Changed simplify_control_flow(Module& module, Function& function, Analyses& analyses) {
  bool changed = fold_branches(module, function);
  changed |= prune_control_flow(module, function);
  if (changed) analyses.invalidate(Changed::Edges);
  changed |= merge_chains(module, function, analyses.control_flow());
  return changed ? Changed::Edges : Changed::Nothing;
}

}  // namespace lockstep::ir
