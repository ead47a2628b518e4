#include "backend/aarch64/branches.hpp"

#include <algorithm>
#include <stdexcept>

#include "backend/aarch64/rewriter.hpp"
#include "backend/mir/block_order.hpp"

namespace lockstep::aarch64 {
namespace {

using mir::BlockId;
using mir::InstructionId;
using mir::Operand;

/// JUMP_TABLE is the longest of the pseudo instructions that are left.
constexpr unsigned max_pseudo_bytes = 5 * instruction_bytes;

/// The target is the last operand of every direct branch. Null if this is none, or if it goes to no block.
Operand* target_of(mir::Function& function, InstructionId id) {
  const std::span<Operand> operands = function.operands(id);
  return !operands.empty() && operands.back().kind == Operand::Kind::Block ? &operands.back() : nullptr;
}

void invert(mir::Function& function, const Machine& machine, InstructionId id) {
  tables::Opcode& opcode = function.instructions[id].opcode;
  if (opcode == machine.bcc) {
    function.operands(id)[0].value ^= 1;
    return;
  }
  for (const unsigned size : {0, 1}) {
    for (const auto& [one, other] :
         {std::pair(machine.cbz[size], machine.cbnz[size]), std::pair(machine.tbz[size], machine.tbnz[size])}) {
      if (opcode != one && opcode != other) continue;
      opcode = opcode == one ? other : one;
      return;
    }
  }
  throw std::logic_error("no inverse for " + std::string(machine.tables.name(opcode)));
}

/// Applies a map of blocks to every branch, jump table and successor list, and works out the predecessors again.
void retarget(mir::Function& function, const IdVector<BlockId, BlockId>& map) {
  IdVector<BlockId, BlockId> last_source(function.blocks.size());
  for (mir::Block& block : function.blocks) block.predecessors.clear();
  std::vector<BlockId> successors;
  for (const BlockId id : function.blocks.ids()) {
    mir::Block& block = function.blocks[id];
    for (const InstructionId instruction : block.instructions) {
      if (Operand* target = target_of(function, instruction)) *target = Operand::of(map[target->block()]);
    }
    successors = block.successors;
    block.successors.clear();
    for (const BlockId successor : successors) {
      if (std::exchange(last_source[map[successor]], id) != id) function.add_edge(id, map[successor]);
    }
  }
  for (std::vector<BlockId>& table : function.jump_tables) {
    for (BlockId& entry : table) entry = map[entry];
  }
}

/// Edges go past the blocks that only jump. Each is visited once, so a cycle of them does no harm.
void bypass_jumps(mir::Function& function, const Machine& machine) {
  const mir::BlockOrder order = mir::order_blocks(function);
  IdVector<BlockId, BlockId> destination;
  for (const BlockId id : function.blocks.ids()) destination.add(id);
  for (auto id = order.blocks.rbegin(); id + 1 != order.blocks.rend(); ++id) {
    const mir::Block& block = function.blocks[*id];
    if (block.instructions.size() != 1 || block.address_of) continue;
    if (function.instructions[block.instructions[0]].opcode != machine.b) continue;
    destination[*id] = destination[block.successors[0]];
  }
  retarget(function, destination);
}

/// It ends the program, or is never reached.
bool is_cold(const mir::Function& function, const Machine& machine, BlockId id) {
  const mir::Block& block = function.blocks[id];
  if (id.index == 0 || !block.successors.empty()) return false;
  return block.instructions.empty() || function.instructions[block.instructions.back()].opcode != machine.ret;
}

void reorder(mir::Function& function, const Machine& machine) {
  std::vector<BlockId> order;
  std::vector<BlockId> cold;
  for (const BlockId id : mir::order_blocks(function).blocks)
    (is_cold(function, machine, id) ? cold : order).push_back(id);
  order.insert(order.end(), cold.begin(), cold.end());
  // A table that no branch uses may name a block that goes.
  IdVector<BlockId, BlockId> number(function.blocks.size(), BlockId(0));
  IdVector<BlockId, mir::Block> blocks;
  blocks.reserve(order.size());
  for (const BlockId id : order) number[id] = blocks.add(std::move(function.blocks[id]));
  function.blocks = std::move(blocks);
  retarget(function, number);
}

void fall_through(mir::Function& function, const Machine& machine, BlockId block) {
  std::vector<InstructionId>& code = function.blocks[block].instructions;
  if (code.empty() || function.instructions[code.back()].opcode != machine.b) return;
  const Operand next = Operand::of(BlockId(block.index + 1));
  // A branch back is usually taken, and so it should be the first.
  const auto goes_back = [&](const Operand& target) { return target.block() <= block; };
  Operand* jump = target_of(function, code.back());
  Operand* conditional = code.size() > 1 ? target_of(function, code.end()[-2]) : nullptr;
  if (conditional != nullptr && *conditional == *jump) {
    code.erase(code.end() - 2);
  } else if (conditional != nullptr && (*conditional == next || (goes_back(*jump) && !goes_back(*conditional)))) {
    invert(function, machine, code.end()[-2]);
    std::swap(*conditional, *jump);
  }
  if (*jump == next) code.pop_back();
}

bool is_conditional(mir::Function& function, const Machine& machine, InstructionId id) {
  return function.instructions[id].opcode != machine.b && target_of(function, id) != nullptr;
}

unsigned most_bytes(mir::Function& function, const Machine& machine, InstructionId id) {
  if (machine.tables[function.instructions[id].opcode].size == 0) return max_pseudo_bytes;
  return is_conditional(function, machine, id) ? 2 * instruction_bytes : instruction_bytes;
}

}  // namespace

void place_blocks(mir::Function& function, const Machine& machine) {
  if (function.blocks.size() == 1) return;
  bypass_jumps(function, machine);
  reorder(function, machine);
  for (const BlockId block : function.blocks.ids()) fall_through(function, machine, block);
}

// Distances are measured as if every branch were relaxed. They can only shrink from there, so one pass is enough.
void relax_branches(mir::Function& function, const Machine& machine) {
  IdVector<BlockId, int64_t> start;
  int64_t address = 0;
  for (const mir::Block& block : function.blocks) {
    start.add(address);
    // Emission pads it, to give it an address of its own.
    if (block.address_of && block.instructions.empty()) address += instruction_bytes;
    for (const InstructionId id : block.instructions) address += most_bytes(function, machine, id);
  }
  const bool all_reach = machine.accepts(machine.tbz[0], 2, address);
  if (all_reach) return;

  Rewriter out(function, machine);
  for (const BlockId block : function.blocks.ids()) {
    address = start[block];
    out.rewrite(block, [&](InstructionId id) {
      const int64_t here = std::exchange(address, address + most_bytes(function, machine, id));
      out.keep(id);
      if (!is_conditional(function, machine, id)) return;
      const mir::Instruction& branch = function.instructions[id];
      Operand* target = target_of(function, id);
      if (machine.accepts(branch.opcode, branch.operand_count - 1, start[target->block()] - here)) return;
      invert(function, machine, id);
      out.emit(machine.b, {std::exchange(*target, immediate(2 * instruction_bytes))});
    });
  }
}

}  // namespace lockstep::aarch64
