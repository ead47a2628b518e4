#include "backend/aarch64/tuning/tail_calls.hpp"

#include <algorithm>
#include <array>

#include "backend/aarch64/blocks.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::aarch64 {
namespace {

using mir::InstructionId;
using mir::Operand;

/// Between a call and the return. It keeps the search from each call short.
constexpr unsigned most_steps = 12;

/// Whether only moves and jumps lead from the call to a return, and the result is then where the call left it.
bool is_last(const mir::Function& function, const Machine& machine, InstructionId call,
             std::span<const InstructionId> rest) {
  // For each register: the one whose value after the call it holds, and how many bytes of that.
  std::array<std::pair<regalloc::Unit, unsigned>, regalloc::unit_count> holds;
  holds.fill({regalloc::no_unit, 0});
  for (const Operand& result : function.operands(call)) {
    if (result.is_def) holds[machine.unit(result)] = {machine.unit(result), UINT32_MAX};
  }
  for (unsigned step = 0; step < most_steps && !rest.empty(); ++step) {
    const tables::Opcode opcode = function.instructions[rest.front()].opcode;
    const std::span<const Operand> operands = function.operands(rest.front());
    rest = rest.subspan(1);
    if (opcode == machine.return_pseudo) {
      return std::ranges::all_of(operands, [&](const Operand& operand) {
        const auto [unit, size] = holds[machine.unit(operand)];
        return unit == machine.unit(operand) && size >= machine.size_index(operand);
      });
    }
    if (opcode == machine.b) {
      rest = function.blocks[operands[0].block()].instructions;
    } else if (opcode == tables::Generic::Copy && operands[0].kind == Operand::Kind::Physical &&
               operands[1].kind == Operand::Kind::Physical) {
      const auto [unit, size] = holds[machine.unit(operands[1])];
      holds[machine.unit(operands[0])] = {
          unit, std::min({size, machine.size_index(operands[0]), machine.size_index(operands[1])})};
    } else {
      return false;
    }
  }
  return false;
}

bool is_marked_tail(const mir::Instruction& call, const ir::Module& module, const ir::Function& source) {
  if (!call.origin) return false;
  const ir::Instruction& origin = source[ir::InstructionId(call.origin.index)];
  return origin.opcode == ir::Opcode::Call && module[origin.signature()].tail == ir::TailKind::Tail;
}

void replace_with_jump(mir::Function& function, const Machine& machine, mir::Block& block, size_t place) {
  mir::Instruction jump = function.instructions[block.instructions[place]];
  Operand callee = function.operands(block.instructions[place])[0];
  block.instructions.resize(place);
  block.successors.clear();
  const bool is_direct = jump.opcode == machine.call;
  if (!is_direct && (machine.file.preserved & regalloc::set_of(machine.unit(callee))) != 0) {
    // The epilogue restores that register.
    const Operand scratch = Operand::physical(machine.x(data_scratch).physical_register(), true);
    block.instructions.push_back(function.create({.opcode = opcode_of(tables::Generic::Copy)}, {scratch, callee}));
    callee = machine.x(data_scratch);
  }
  jump.opcode = is_direct ? machine.tail_call : machine.tail_call_indirect;
  block.instructions.push_back(function.create(jump, {callee}));
}

}  // namespace

void form_tail_calls(mir::Function& function, const Machine& machine, const ir::Module& module,
                     const ir::Function& source) {
  if (module[module[source.signature].function].string_value("disable-tail-calls") == "true") return;
  // Arguments on the stack would go with the frame, and setjmp comes back to it.
  if (function.calls_returns_twice ||
      std::ranges::count(function.slots, mir::Slot::Kind::Outgoing, &mir::Slot::kind) != 0)
    return;
  bool has_changed = false;
  for (mir::Block& block : function.blocks) {
    const auto call = std::find_if(block.instructions.rbegin(), block.instructions.rend(), [&](InstructionId id) {
      return machine.tables[function.instructions[id].opcode].has(tables::InstructionFlag::Call);
    });
    if (call == block.instructions.rend() || !is_marked_tail(function.instructions[*call], module, source) ||
        !is_last(function, machine, *call, {call.base(), block.instructions.end()})) {
      continue;
    }
    replace_with_jump(function, machine, block, block.instructions.rend() - call - 1);
    has_changed = true;
  }
  if (has_changed) drop_unreachable_blocks(function);
}

}  // namespace lockstep::aarch64
