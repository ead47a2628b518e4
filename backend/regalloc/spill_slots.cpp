#include "backend/regalloc/spill_slots.hpp"

#include <algorithm>
#include <map>
#include <queue>

#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::regalloc {
namespace {

struct Life {
  Position start;
  Position end;
  mir::VirtualRegister reg;
  friend auto operator<=>(const Life&, const Life&) = default;
};

std::vector<Life> spilled_lives(const mir::Function& function, const Liveness& liveness,
                                const IdVector<mir::BlockId, Position>& earliest_edge) {
  std::vector<Life> lives;
  for (const mir::VirtualRegister reg : function.registers.ids()) {
    const Value& value = liveness.values[reg];
    if (!value.is_spilled) continue;
    const bool is_phi = value.defined == liveness.blocks[value.block].start;
    lives.push_back({is_phi ? earliest_edge[value.block] : value.defined, value.end, reg});
  }
  std::ranges::sort(lives);
  return lives;
}

/// The first position at which a phi of each block may be written to its slot.
IdVector<mir::BlockId, Position> find_earliest_edges(const mir::Function& function, const Liveness& liveness) {
  IdVector<mir::BlockId, Position> earliest(liveness.blocks.size());
  for (const mir::BlockId block : liveness.blocks.ids()) {
    earliest[block] = liveness.blocks[block].start;
    for (mir::BlockId predecessor : function.blocks[block].predecessors) {
      const bool splits_edge = predecessor.index >= liveness.blocks.size();
      if (splits_edge) predecessor = function.blocks[predecessor].predecessors[0];
      earliest[block] = std::min(earliest[block], liveness.blocks[predecessor].end);
    }
  }
  return earliest;
}

}  // namespace

void assign_spill_slots(mir::Function& function, const Liveness& liveness, mir::InstructionId first_new) {
  using Tenancy = std::pair<Position, mir::SlotId>;
  std::map<unsigned, std::priority_queue<Tenancy, std::vector<Tenancy>, std::greater<>>> tenancies_by_size;
  IdVector<mir::VirtualRegister, mir::SlotId> slot_of(function.registers.size());
  for (const Life& life : spilled_lives(function, liveness, find_earliest_edges(function, liveness))) {
    const unsigned bytes = move_bytes(function.registers[life.reg].type);
    auto& tenancies = tenancies_by_size[bytes];
    if (!function.calls_returns_twice && !tenancies.empty() && tenancies.top().first < life.start) {
      slot_of[life.reg] = tenancies.top().second;
      tenancies.pop();
    } else {
      slot_of[life.reg] = function.slots.add({.kind = mir::Slot::Kind::Spill, .size = bytes, .alignment = bytes});
    }
    tenancies.emplace(life.end, slot_of[life.reg]);
  }

  for (const mir::InstructionId id : IdRange<mir::InstructionId>{first_new.index, function.instructions.size()}) {
    if (function.instructions[id].opcode != tables::Generic::Copy) continue;
    for (mir::Operand& operand : function.operands(id)) {
      if (operand.kind == mir::Operand::Kind::Slot) operand.index = slot_of[operand.reg()].index;
    }
  }
}

}  // namespace lockstep::regalloc
