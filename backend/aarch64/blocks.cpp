#include "backend/aarch64/blocks.hpp"

#include <algorithm>
#include <utility>

namespace lockstep::aarch64 {

using mir::BlockId;
using mir::InstructionId;
using mir::Operand;

void retarget(mir::Function& function, const IdVector<BlockId, BlockId>& map) {
  IdVector<BlockId, BlockId> last_source(function.blocks.size());
  for (mir::Block& block : function.blocks) block.predecessors.clear();
  for (const BlockId id : function.blocks.ids()) {
    mir::Block& block = function.blocks[id];
    for (const InstructionId instruction : block.instructions) {
      if (Operand* target = target_of(function, instruction)) target->index = map[target->block()].index;
    }
    size_t kept = 0;
    for (const BlockId old : block.successors) {
      if (std::exchange(last_source[map[old]], id) == id) continue;
      block.successors[kept++] = map[old];
      function.blocks[map[old]].predecessors.push_back(id);
    }
    block.successors.resize(kept);
  }
  for (std::vector<BlockId>& table : function.jump_tables) {
    for (BlockId& entry : table) entry = map[entry];
  }
}

void renumber_blocks(mir::Function& function, std::span<const BlockId> order) {
  // A table that no branch uses may name a block that goes.
  IdVector<BlockId, BlockId> number(function.blocks.size(), BlockId(0));
  IdVector<BlockId, mir::Block> blocks;
  blocks.reserve(order.size());
  for (const BlockId id : order) number[id] = blocks.add(std::move(function.blocks[id]));
  function.blocks = std::move(blocks);
  retarget(function, number);
}

void drop_unreachable_blocks(mir::Function& function) {
  IdVector<BlockId, bool> is_reached(function.blocks.size());
  std::vector<BlockId> reached = {BlockId(0)};
  for (size_t next = 0; next < reached.size(); ++next) {
    for (const BlockId successor : function.blocks[reached[next]].successors) {
      if (!is_reached[successor]) reached.push_back(successor);
      is_reached[successor] = true;
    }
  }
  std::ranges::sort(reached);
  renumber_blocks(function, reached);
}

bool has_inner_branches(const mir::Function& function, const Machine& machine, BlockId block) {
  return std::ranges::any_of(function.blocks[block].instructions, [&](InstructionId id) {
    const tables::InstructionRow& row = machine.tables[function.instructions[id].opcode];
    return row.has(tables::InstructionFlag::Branch) && !row.has(tables::InstructionFlag::IndirectBranch) &&
           function.operands(id).back().kind == Operand::Kind::Immediate;
  });
}

}  // namespace lockstep::aarch64
