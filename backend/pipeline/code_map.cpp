#include "backend/pipeline/code_map.hpp"

#include <algorithm>

#include "backend/aarch64/machine.hpp"
#include "backend/mc/object/layout.hpp"

namespace lockstep::pipeline {

void map_silent_rules(const mir::Function& function, const aarch64::Machine& machine, MappedFunction& mapped) {
  const auto is_silent = [&](const tables::BuildStep& step) {
    return is_generic(step.opcode) || step.opcode == machine.barrier;
  };
  for (const mir::Block& block : function.blocks) {
    for (const mir::InstructionId id : block.instructions) {
      const mir::Instruction& instruction = function.instructions[id];
      if (instruction.rule && std::ranges::all_of(machine.tables.selection.steps_of(instruction.rule), is_silent)) {
        mapped.silent_rules.push_back({instruction.rule, instruction.origin});
      }
    }
  }
}

void map_code(const mir::Function& function, const ir::Function& source, const mc::Place& start,
              std::span<const mc::Place> places, MappedFunction& mapped) {
  mapped.name = function.name;
  mapped.section = start.section.index;
  mapped.offset = start.offset;
  mapped.instructions.reserve(places.size());
  for (const mir::Block& block : function.blocks) {
    for (const mir::InstructionId id : block.instructions) {
      const auto offset = static_cast<uint32_t>(places[mapped.instructions.size()].offset);
      mapped.instructions.push_back({function.instructions[id].rule, function.instructions[id].origin, offset});
    }
  }
  mapped.block_count = source.blocks.size();
  mapped.block_of.resize(source.instructions.size());
  for (const ir::BlockId block : source.layout) {
    for (const ir::InstructionId id : source.blocks[block].instructions) {
      mapped.block_of[mir::IrInstruction(id.index)] = mir::IrBlock(block.index);
    }
  }
}

}  // namespace lockstep::pipeline
