#include "backend/regalloc/moves.hpp"

#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::regalloc {

using mir::InstructionId;
using mir::Operand;

void Mover::recompute(Unit unit, mir::VirtualRegister reg, std::vector<InstructionId>& code) {
  const InstructionId recipe = liveness_.values[reg].recipe;
  const mir::Instruction instruction = function_.instructions[recipe];
  const std::span<const Operand> operands = function_.operands(recipe);
  operands_.assign(operands.begin(), operands.end());
  const tables::Register name =
      instruction.opcode == tables::Generic::ImplicitDef
          ? file_.part(unit, move_bytes(function_.registers[reg].type))
          : file_.classes[tables_.operands_of(instruction.opcode)[0].register_class].members[unit];
  operands_[0] = Operand::physical(name, true);
  code.push_back(function_.create(instruction, operands_));
}

void Mover::copy(Move move, std::vector<InstructionId>& code) {
  const unsigned bytes = move_bytes(function_.registers[move.value].type);
  const auto operand = [&](Location location, bool is_def) {
    if (location.is_register()) return Operand::physical(file_.part(location.index, bytes), is_def);
    return Operand{.kind = Operand::Kind::Slot, .is_def = is_def, .index = location.index - unit_count};
  };
  const mir::Instruction instruction{.opcode = opcode_of(tables::Generic::Copy)};
  code.push_back(function_.create(instruction, {operand(move.to, true), operand(move.from, false)}));
}

void Mover::emit(Move move, std::vector<InstructionId>& code) {
  if (is_recomputed(move)) {
    const Location target = move.to.is_register() ? move.to : scratch_for(move.value);
    recompute(target.index, move.value, code);
    move.from = target;
  } else if (!move.to.is_register() && !move.from.is_register() && move.to != move.from) {
    copy({Location::of(file_.transfer), move.from, move.value}, code);
    move.from = Location::of(file_.transfer);
  }
  if (move.to != move.from) copy(move, code);
}

/// Writes the destination if nothing has yet to read it, and then in the same way the source that this sets free.
void Mover::emit_chain(std::span<Move> moves, Location destination, std::vector<InstructionId>& code) {
  while (traffic_[destination.index].readers == 0 && traffic_[destination.index].writer != Traffic::none) {
    const Move& move = moves[std::exchange(traffic_[destination.index].writer, Traffic::none)];
    emit(move, code);
    --traffic_[move.from.index].readers;
    destination = move.from;
  }
}

void Mover::emit_parallel(std::vector<Move>& moves, std::vector<InstructionId>& code) {
  std::erase_if(moves, [](const Move& move) { return move.to == move.from; });
  for (size_t index = 0; index < moves.size(); ++index) {
    ++traffic_[moves[index].from.index].readers;
    traffic_[moves[index].to.index].writer = index;
  }
  for (const Move& move : moves) emit_chain(moves, move.to, code);

  // Only cycles are left, and a recomputed value is in none. So the scratch register is free for the whole of each.
  for (Move& move : moves) {
    if (traffic_[move.to.index].writer == Traffic::none) continue;
    const Location scratch = scratch_for(move.value);
    const Location source = std::exchange(move.from, scratch);
    copy({scratch, source, move.value}, code);
    --traffic_[source.index].readers;
    ++traffic_[scratch.index].readers;
    emit_chain(moves, source, code);
  }
}

}  // namespace lockstep::regalloc
