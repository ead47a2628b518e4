#include "backend/aarch64/branches.hpp"

#include <algorithm>
#include <stdexcept>

#include "backend/aarch64/blocks.hpp"
#include "backend/aarch64/rewriter.hpp"
#include "backend/aarch64/tuning/chains.hpp"
#include "backend/mir/block_order.hpp"

namespace lockstep::aarch64 {
namespace {

using mir::BlockId;
using mir::InstructionId;
using mir::Operand;

/// JUMP_TABLE is the longest of the pseudo instructions that are left.
constexpr unsigned max_pseudo_bytes = 5 * instruction_bytes;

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

/// Hand-written MIR may also jump by a number of bytes.
bool jumps_to_block(mir::Function& function, const Machine& machine, InstructionId id) {
  return function.instructions[id].opcode == machine.b && target_of(function, id) != nullptr;
}

/// Edges go past the blocks that only jump. Each is visited once, so a cycle of them does no harm.
void bypass_jumps(mir::Function& function, const Machine& machine) {
  const auto only_jumps = [&](const mir::Block& block) {
    return block.instructions.size() == 1 && !block.address_of &&
           jumps_to_block(function, machine, block.instructions[0]);
  };
  if (std::ranges::none_of(function.blocks, only_jumps)) return;
  const mir::BlockOrder order = mir::order_blocks(function);
  IdVector<BlockId, BlockId> destination;
  for (const BlockId id : function.blocks.ids()) destination.add(id);
  for (auto id = order.blocks.rbegin(); id + 1 != order.blocks.rend(); ++id) {
    const mir::Block& block = function.blocks[*id];
    if (only_jumps(block)) destination[*id] = destination[block.successors[0]];
  }
  retarget(function, destination);
}

void fall_through(mir::Function& function, const Machine& machine, BlockId block) {
  std::vector<InstructionId>& code = function.blocks[block].instructions;
  if (code.empty() || !jumps_to_block(function, machine, code.back())) return;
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

void place_blocks(mir::Function& function, const Machine& machine, bool reorders) {
  if (function.may_have(machine.barrier)) {
    const auto is_barrier = [&](InstructionId id) { return function.instructions[id].opcode == machine.barrier; };
    for (mir::Block& block : function.blocks) std::erase_if(block.instructions, is_barrier);
  }
  if (reorders && function.blocks.size() > 1) {
    bypass_jumps(function, machine);
    renumber_blocks(function, chain_blocks(function, machine));
  }
  for (const BlockId block : function.blocks.ids()) fall_through(function, machine, block);
}

// Distances are measured as if every branch were relaxed. They can only shrink from there, so one pass is enough.
void relax_branches(mir::Function& function, const Machine& machine) {
  // Most functions are so small that the shortest branch reaches across them, whatever their instructions are.
  size_t count = 0;
  for (const mir::Block& block : function.blocks) count += block.instructions.size() + 1;
  if (machine.accepts(machine.tbz[0], 2, count * max_pseudo_bytes)) return;

  IdVector<BlockId, int64_t> start;
  int64_t address = 0;
  for (const mir::Block& block : function.blocks) {
    start.add(address);
    // Emission pads it, to give it an address of its own.
    if (block.address_of && block.instructions.empty()) address += instruction_bytes;
    for (const InstructionId id : block.instructions) address += most_bytes(function, machine, id);
  }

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
