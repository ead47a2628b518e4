#include "backend/ir/edit.hpp"

#include <algorithm>

#include "backend/ir/analysis/control_flow.hpp"

namespace lockstep::ir {
namespace {

/// Follows a chain of replacements to its end, and shortens it.
Value resolve(IdVector<InstructionId, Value>& replacements, Value value) {
  Value last = value;
  while (last.instruction() && replacements[last.instruction()]) last = replacements[last.instruction()];
  while (value != last) value = std::exchange(replacements[value.instruction()], last);
  return last;
}

bool drop_unreachable_blocks(const Module& module, Function& function) {
  const ControlFlow flow(function);
  if (flow.reverse_postorder().size() == function.layout.size()) return false;
  bool changed = std::erase_if(function.layout, [&](BlockId block) {
                   return !flow.is_reachable(block) && !module.constants.find_block_address(function.global, block);
                 }) != 0;
  for (const BlockId block : function.layout) {
    std::vector<InstructionId>& list = function[block].instructions;
    if (flow.is_reachable(block) || function[list.front()].opcode == Opcode::Unreachable) continue;
    list = {function.create({.opcode = Opcode::Unreachable, .position = function[block].position}, {})};
    changed = true;
  }
  return changed;
}

bool drop_stale_phi_inputs(Function& function) {
  const ControlFlow flow(function);
  IdVector<BlockId, uint32_t> edges(function.blocks.size());
  std::vector<Value> kept;
  bool changed = false;
  for (const BlockId block : function.layout) {
    for (const InstructionId phi : function[block].instructions) {
      if (function[phi].opcode != Opcode::Phi) break;
      const std::span<const Value> inputs = function.operands(phi);
      if (inputs.size() == 2 * flow.predecessors(block).size()) continue;
      for (const BlockId predecessor : flow.predecessors(block)) ++edges[predecessor];
      kept.clear();
      for (size_t at = 0; at < inputs.size(); at += 2) {
        if (edges[inputs[at + 1].block()] == 0) continue;
        --edges[inputs[at + 1].block()];
        kept.insert(kept.end(), {inputs[at], inputs[at + 1]});
      }
      function.set_operands(phi, kept);
      changed = true;
    }
  }
  return changed;
}

}  // namespace

bool has_side_effects(const Function& function, InstructionId id) {
  const Instruction& instruction = function[id];
  switch (instruction.opcode) {
    case Opcode::Load:
      return instruction.has(flag::is_volatile) || instruction.atomicity().ordering > Ordering::Unordered;
    case Opcode::Call: return !is_pure(instruction.intrinsic());
    case Opcode::Store:
    case Opcode::AtomicRmw:
    case Opcode::CmpXchg:
    case Opcode::Fence: return true;
    default: return is_terminator(instruction.opcode);
  }
}

void replace_uses(Function& function, Value from, Value to) {
  for (const InstructionId id : function.instructions.ids()) std::ranges::replace(function.operands(id), from, to);
}

void replace_instructions(Function& function, IdVector<InstructionId, Value>& replacements) {
  replacements.resize(function.instructions.size());
  for (const BlockId block : function.layout) {
    std::erase_if(function[block].instructions, [&](InstructionId id) { return static_cast<bool>(replacements[id]); });
    for (const InstructionId id : function[block].instructions) {
      for (Value& operand : function.operands(id)) operand = resolve(replacements, operand);
    }
  }
}

bool erase_unneeded(Function& function, const std::function<bool(InstructionId)>& is_needed) {
  IdVector<InstructionId, bool> is_kept(function.instructions.size());
  std::vector<InstructionId> pending;
  const auto keep = [&](InstructionId id) {
    if (!id || is_kept[id]) return;
    is_kept[id] = true;
    pending.push_back(id);
  };
  for (const BlockId block : function.layout) {
    for (const InstructionId id : function[block].instructions) {
      if (is_needed(id)) keep(id);
    }
  }
  while (!pending.empty()) {
    const InstructionId id = pending.back();
    pending.pop_back();
    for (const Value operand : function.operands(id)) keep(operand.instruction());
  }
  size_t erased = 0;
  for (const BlockId block : function.layout) {
    erased += std::erase_if(function[block].instructions, [&](InstructionId id) { return !is_kept[id]; });
  }
  return erased != 0;
}

bool prune_control_flow(Module& module, Function& function) {
  const bool dropped_blocks = drop_unreachable_blocks(module, function);
  return drop_stale_phi_inputs(function) || dropped_blocks;
}

}  // namespace lockstep::ir
