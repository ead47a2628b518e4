#include "backend/regalloc/edges.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "backend/tables/generic_opcodes.hpp"

// A block with one predecessor carries on with its registers. A join copies the predecessor that holds the most, and a
// loop header also loads what the loop reads and sets aside what it does not. A boundary is at most one entry for each
// register, so an edge costs a constant, and its phis.

namespace lockstep::regalloc {
namespace {

using mir::BlockId;
using mir::InstructionId;
using mir::Operand;
using mir::VirtualRegister;

// How many registers a loop header leaves for the loop's own values, before it admits a value that the loop reads, or
// one that merely passes through. Few of a loop's own values outlive its calls.
constexpr int spare_for_read = 3;
constexpr int spare_for_passing = 8;
constexpr int spare_safe_for_passing = 3;

}  // namespace

Edges::Edges(mir::Function& function, const tables::TargetTables& tables, const RegisterFile& file,
             const mir::BlockOrder& order, Liveness& liveness, Registers& registers)
    : function_(function),
      tables_(tables),
      file_(file),
      order_(order),
      liveness_(liveness),
      registers_(registers),
      boundaries_(function.blocks.size()),
      loaded_(function.registers.size(), no_unit),
      votes_(function.registers.size()),
      predecessor_number_(function.blocks.size()) {}

std::span<const Edges::Holding> Edges::entry_of(BlockId block) const {
  return {holdings_.begin() + boundaries_[block].entry, holdings_.begin() + boundaries_[block].entry_end};
}

std::span<const Edges::Holding> Edges::exit_of(BlockId block) const {
  return {holdings_.begin() + boundaries_[block].exit, holdings_.begin() + boundaries_[block].exit_end};
}

std::span<const InstructionId> Edges::phis_of(BlockId block) const {
  const std::vector<InstructionId>& all = function_.blocks[block].instructions;
  const auto is_phi = [&](InstructionId id) { return function_.instructions[id].opcode == tables::Generic::Phi; };
  return {all.begin(), std::ranges::find_if_not(all, is_phi)};
}

void Edges::record() {
  for_each_unit(registers_.occupied(), [&](Unit unit) { append(holdings_, {registers_.holder(unit), unit}); });
}

void Edges::load(std::span<const Holding> holdings) {
  for (const Holding& holding : holdings) loaded_[holding.reg] = holding.unit;
}

void Edges::unload(std::span<const Holding> holdings) {
  for (const Holding& holding : holdings) loaded_[holding.reg] = no_unit;
}

void Edges::enter(BlockId block) {
  registers_.clear();
  const size_t predecessors = function_.blocks[block].predecessors.size();
  if (predecessors == 1 && phis_of(block).empty()) {
    inherit(block);
  } else if (predecessors != 0) {
    gather_candidates(block);
    place_candidates(block);
  }
  boundaries_[block].entry = holdings_.size();
  record();
  boundaries_[block].entry_end = holdings_.size();
}

void Edges::leave(BlockId block) {
  boundaries_[block].exit = holdings_.size();
  record();
  boundaries_[block].exit_end = holdings_.size();
  boundaries_[block].is_left = true;
}

void Edges::inherit(BlockId block) {
  const std::span<const Holding> holdings = exit_of(function_.blocks[block].predecessors[0]);
  load(holdings);
  for (const VirtualRegister reg : liveness_.blocks[block].live_in) {
    if (loaded_[reg] != no_unit) registers_.assign(reg, loaded_[reg]);
  }
  unload(holdings);
}

void Edges::gather_candidates(BlockId block) {
  const std::vector<BlockId>& predecessors = function_.blocks[block].predecessors;
  BlockId model;
  uint32_t voters = 0;
  for (const BlockId predecessor : predecessors) {
    if (!boundaries_[predecessor].is_left) continue;
    ++voters;
    for (const Holding& holding : exit_of(predecessor)) ++votes_[holding.reg];
    if (!model || exit_of(predecessor).size() >= exit_of(model).size()) model = predecessor;
  }

  candidates_.clear();
  load(exit_of(model));
  for (const VirtualRegister reg : liveness_.blocks[block].live_in) {
    const uint64_t distance = registers_.distance(reg);
    const bool is_worth_loading = order_.is_header(block)
                                      ? distance < Registers::loop_exit_distance
                                      : votes_[reg] != 0 && registers_.is_used_until(reg, liveness_.blocks[block].end);
    // A value that some predecessor has in no register is at home already.
    if (votes_[reg] == voters || is_worth_loading) candidates_.push_back({reg, loaded_[reg], false, distance});
  }
  for (const InstructionId phi : phis_of(block)) {
    const std::span<const Operand> operands = function_.operands(phi);
    const VirtualRegister reg = operands[0].reg();
    if (liveness_.values[reg].use_count == 0) continue;
    const Operand& input = *(std::ranges::find(operands, Operand::of(model)) - 1);
    candidates_.push_back({reg, loaded_[input.reg()], true, registers_.distance(reg)});
  }
  unload(exit_of(model));
  for (const BlockId predecessor : predecessors) {
    for (const Holding& holding : exit_of(predecessor)) votes_[holding.reg] = 0;
  }
}

void Edges::place_candidates(BlockId block) {
  const bool is_header = order_.is_header(block);
  const bool loop_calls =
      is_header &&
      liveness_.has_call_between(liveness_.blocks[block].start,
                                 liveness_.blocks[order_.blocks[order_.loops[order_.loop_of[block]].last]].end);
  // A loop's phis go first: in memory, each would cost a store as well as a load on every turn.
  std::ranges::sort(candidates_, {}, [&](const Candidate& candidate) {
    return std::tuple(!(is_header && candidate.is_phi), candidate.distance, candidate.reg);
  });
  UnitSet held = 0;
  for (const Candidate& candidate : candidates_) held |= candidate.is_phi ? 0 : set_of(candidate.unit);

  for (const auto& [reg, previous, is_phi, distance] : candidates_) {
    UnitSet free = registers_.choosable(reg) & ~registers_.occupied();
    if (is_header && !is_phi) {
      const bool is_passing = distance >= Registers::loop_exit_distance;
      if (loop_calls) free &= registers_.safe_units(reg);
      const int spare = loop_calls   ? is_passing * spare_safe_for_passing
                        : is_passing ? spare_for_passing
                                     : spare_for_read;
      if (std::popcount(free) <= spare) free = 0;
    }
    const UnitSet unclaimed = free & ~held;
    const bool may_stay = !is_phi && (free & set_of(previous)) != 0;
    const Unit unit = may_stay ? previous : registers_.choose_free(reg, unclaimed != 0 ? unclaimed : free, previous);
    if (unit == no_unit) {
      registers_.evict(reg);
    } else {
      registers_.assign(reg, unit);
    }
  }
}

void Edges::resolve(Mover& mover) {
  for (const BlockId block : order_.blocks) resolve_into(block, mover);
  if (splits_.empty()) return;
  std::ranges::sort(splits_, {}, &Split::from);
  IdVector<BlockId, BlockId> replacement(function_.blocks.size());
  for (auto first = splits_.begin(); first != splits_.end();) {
    const auto last = std::find_if(first, splits_.end(), [&](const Split& split) { return split.from != first->from; });
    redirect({first, last}, replacement);
    first = last;
  }
}

void Edges::resolve_into(BlockId block, Mover& mover) {
  const size_t predecessor_count = function_.blocks[block].predecessors.size();
  const size_t phi_count = phis_of(block).size();
  if (predecessor_count <= 1 && phi_count == 0) return;
  for (size_t number = 0; number < predecessor_count; ++number) {
    predecessor_number_[function_.blocks[block].predecessors[number]] = number;
  }

  // A row for each predecessor. The moves of a phi that nothing reads keep no value.
  phi_moves_.assign(predecessor_count * phi_count, {});
  load(entry_of(block));
  for (size_t column = 0; column < phi_count; ++column) {
    const std::span<const Operand> operands = function_.operands(function_.blocks[block].instructions[column]);
    const VirtualRegister phi = operands[0].reg();
    if (liveness_.values[phi].use_count == 0) continue;
    for (size_t index = 1; index < operands.size(); index += 2) {
      const size_t row = predecessor_number_[operands[index + 1].block()];
      phi_moves_[row * phi_count + column] = {.to = Location::of(loaded_[phi], phi), .value = operands[index].reg()};
    }
  }
  unload(entry_of(block));
  std::vector<InstructionId>& instructions = function_.blocks[block].instructions;
  instructions.erase(instructions.begin(), instructions.begin() + phi_count);

  for (size_t row = 0; row < predecessor_count; ++row) {
    const BlockId predecessor = function_.blocks[block].predecessors[row];
    moves_.assign(phi_moves_.begin() + row * phi_count, phi_moves_.begin() + (row + 1) * phi_count);
    std::erase_if(moves_, [](const Move& move) { return !move.value; });
    for (const auto& [reg, unit] : entry_of(block)) {
      if (liveness_.values[reg].block != block) moves_.push_back({.to = Location::of(unit), .value = reg});
    }
    load(exit_of(predecessor));
    for (Move& move : moves_) move.from = Location::of(loaded_[move.value], move.value);
    unload(exit_of(predecessor));

    code_.clear();
    mover.emit_parallel(moves_, code_);
    if (code_.empty()) continue;
    insert_on_edge(predecessor, block);
    if (!splits_.empty() && splits_.back().from == predecessor && splits_.back().to == block) {
      function_.blocks[block].predecessors[row] = splits_.back().middle;
    }
  }
}

bool Edges::ends_in_lone_jump(BlockId block) const {
  const std::vector<InstructionId>& instructions = function_.blocks[block].instructions;
  if (function_.instructions[instructions.back()].opcode != file_.jump) return false;
  return instructions.size() == 1 ||
         !tables_[function_.instructions[instructions.end()[-2]].opcode].has(tables::InstructionFlag::Terminator);
}

void Edges::insert_on_edge(BlockId from, BlockId to) {
  if (ends_in_lone_jump(from)) {
    std::vector<InstructionId>& instructions = function_.blocks[from].instructions;
    instructions.insert(instructions.end() - 1, code_.begin(), code_.end());
    return;
  }
  code_.push_back(function_.create({.opcode = file_.jump}, {Operand::of(to)}));
  const BlockId middle = function_.blocks.add({.instructions = code_, .successors = {to}, .predecessors = {from}});
  splits_.push_back({from, to, middle});
}

/// The splits are all those of one block, taken together so that a huge jump table is rewritten only once.
void Edges::redirect(std::span<const Split> splits, IdVector<BlockId, BlockId>& replacement) {
  for (const Split& split : splits) replacement[split.to] = split.middle;
  const auto replace = [&](BlockId& target) { target = replacement[target] ? replacement[target] : target; };
  mir::Block& block = function_.blocks[splits[0].from];
  std::ranges::for_each(block.successors, replace);
  for (const InstructionId id : std::views::reverse(block.instructions)) {
    const tables::Opcode opcode = function_.instructions[id].opcode;
    if (!tables_[opcode].has(tables::InstructionFlag::Terminator)) break;
    const std::span<Operand> operands = function_.operands(id);
    for (Operand& operand : operands) {
      if (operand.kind == Operand::Kind::Block && replacement[operand.block()]) {
        operand = Operand::of(replacement[operand.block()]);
      }
    }
    if (opcode == file_.jump_table) {
      std::ranges::for_each(function_.jump_tables[mir::JumpTableId(operands[1].value)], replace);
    } else if (tables_[opcode].has(tables::InstructionFlag::IndirectBranch)) {
      // No other branch of the function goes to an address, so the address can move to the new block.
      for (const Split& split : splits) {
        std::swap(function_.blocks[split.middle].address_of, function_.blocks[split.to].address_of);
      }
    }
  }
  for (const Split& split : splits) replacement[split.to] = {};
}

}  // namespace lockstep::regalloc
