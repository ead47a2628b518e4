#include "backend/aarch64/expand.hpp"

#include <algorithm>
#include <stdexcept>

#include "backend/aarch64/rewriter.hpp"
#include "backend/aarch64/symbols.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::aarch64 {
namespace {

using mir::Operand;
using tables::Generic;

void expand_copy(Rewriter& out, Operand destination, Operand source) {
  const Machine& machine = out.machine;
  if (machine.unit(destination) == machine.unit(source)) return;
  const unsigned size = std::min(machine.size_index(destination), machine.size_index(source));
  const Operand to = machine.sized(machine.unit(destination), size);
  const Operand from = machine.sized(machine.unit(source), size);
  const bool is_to_float = machine.unit(to) >= first_float_unit;
  const bool is_from_float = machine.unit(from) >= first_float_unit;
  if (is_to_float != is_from_float) {
    out.emit((is_to_float ? machine.move_to_float : machine.move_from_float)[size], {to, from});
  } else if (!is_to_float) {
    out.emit(machine.orr[size], {to, machine.sized(zero_unit, size), from, immediate(0)});
  } else if (machine.move_float[size]) {
    out.emit(machine.move_float[size], {to, from});
  } else {
    out.emit(machine.move_vector, {to, from, from});
  }
}

void expand_address(Rewriter& out, const Symbols& symbols, Operand to, Operand symbol) {
  const bool is_foldable =
      symbol.kind != Operand::Kind::Global ||
      (symbols.access(symbol) == Access::Direct && symbol.value >= 0 && symbol.value < max_folded_offset);
  const int64_t rest = is_foldable ? 0 : std::exchange(symbol.value, 0);
  out.emit(out.machine.move_address, {to, symbol});
  out.add_constant(to, to, rest);
}

void expand(Rewriter& out, const Symbols& symbols, mir::InstructionId id) {
  const Machine& machine = out.machine;
  const tables::Opcode opcode = out.function.instructions[id].opcode;
  // A barrier stays for as long as accesses may be moved, and the others until they are emitted.
  const std::array later = {machine.barrier, machine.jump_table, machine.tail_call, machine.tail_call_indirect};
  if (machine.tables[opcode].size != 0 || std::ranges::count(later, opcode) != 0) return out.keep(id);
  if (opcode == Generic::ImplicitDef || opcode == Generic::Arguments) return;
  const auto operands = out.operands(id);
  if (opcode == Generic::Copy) {
    expand_copy(out, operands[0], operands[1]);
  } else if (opcode == machine.move_immediate32 || opcode == machine.move_immediate64) {
    out.load_constant(operands[0], operands[1].value);
  } else if (opcode == machine.move_address) {
    expand_address(out, symbols, operands[0], operands[1]);
  } else if (opcode == machine.call || opcode == machine.call_indirect) {
    out.emit(opcode == machine.call ? machine.bl : machine.blr, {operands[0]});
  } else if (opcode == machine.return_pseudo) {
    out.emit(machine.ret, {machine.x(link_register)});
  } else if (!expand_atomic(out, id)) {
    throw std::logic_error("no expansion for " + std::string(machine.tables.name(opcode)));
  }
}

}  // namespace

void expand_pseudos(mir::Function& function, const Machine& machine, const Symbols& symbols) {
  Rewriter out(function, machine);
  for (const mir::BlockId block : function.blocks.ids()) {
    out.rewrite(block, [&](mir::InstructionId id) { expand(out, symbols, id); });
  }
}

}  // namespace lockstep::aarch64
