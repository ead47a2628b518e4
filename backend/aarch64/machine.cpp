#include "backend/aarch64/machine.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/support/bits.hpp"
#include "backend/support/diagnostic.hpp"
#include "backend/tables/codec.hpp"

namespace lockstep::aarch64 {
namespace {

using regalloc::Unit;
using regalloc::UnitSet;

constexpr UnitSet units_from(Unit first, Unit last) { return low_mask(last + 1) & ~low_mask(first); }
constexpr Unit v(unsigned number) { return first_float_unit + number; }

tables::Opcode bind_opcode(const tables::TargetTables& tables, std::string_view name, size_t operand_count) {
  const tables::Opcode opcode = tables::find_opcode(tables, name);
  if (!opcode) throw InputError(fmt::format("the description has no instruction {}, which the backend needs", name));
  const tables::InstructionRow& row = tables[opcode];
  if (row.operands.count == operand_count) return opcode;
  throw InputError({.message = fmt::format("the backend needs {} to have {} operands", name, operand_count),
                    .file = std::string(tables[row.origin.file]),
                    .line = row.origin.line});
}

tables::Register bind_register(const tables::TargetTables& tables, std::string_view name) {
  const tables::Register reg = tables::find_register(tables, name);
  if (!reg) throw InputError(fmt::format("the description has no register {}, which the backend needs", name));
  return reg;
}

/// Only the C++ that expands these pseudo instructions knows that they set the flags, load and store.
void require_effects(const tables::TargetTables& tables, tables::Opcode opcode, tables::Register flags) {
  const tables::InstructionRow& row = tables[opcode];
  const bool uses_memory = row.has(tables::InstructionFlag::MayLoad) && row.has(tables::InstructionFlag::MayStore);
  if (uses_memory && std::ranges::count(tables.implicit_defs(opcode), flags) != 0) return;
  throw InputError({.message = fmt::format("the backend needs {} to have mayLoad, mayStore and NZCV in its Defs",
                                           tables.name(opcode)),
                    .file = std::string(tables[row.origin.file]),
                    .line = row.origin.line});
}

void name_units(const tables::TargetTables& tables, regalloc::RegisterFile& file) {
  const auto bind = [&](char letter, unsigned number) {
    std::string name = fmt::format("{}{}", letter, number);
    if ((letter == 'W' || letter == 'X') && number == zero_unit) name = fmt::format("{}ZR", letter);
    if (letter == 'X' && number == frame_pointer) name = "FP";
    if (letter == 'X' && number == link_register) name = "LR";
    return bind_register(tables, name);
  };
  for (unsigned number = 0; number < first_float_unit; ++number) {
    file.parts[number] = {bind('W', number), bind('X', number)};
    file.parts[v(number)] = {bind('S', number), bind('D', number), bind('Q', number)};
  }

  std::vector<Unit> by_table_unit(tables.registers.size(), regalloc::no_unit);
  for (Unit unit = 0; unit < regalloc::unit_count; ++unit) by_table_unit[tables.units(file.parts[unit][0])[0]] = unit;
  for (size_t index = 0; index < tables.registers.size(); ++index) {
    const std::span<const uint16_t> units = tables.units(tables::Register(index));
    file.unit_of.add(units.size() == 1 ? by_table_unit[units[0]] : regalloc::no_unit);
  }
}

/// AAPCS64, less x18, which a platform may reserve, and the registers that the backend keeps for itself.
regalloc::RegisterFile describe_registers(const tables::TargetTables& tables) {
  regalloc::RegisterFile file;
  name_units(tables, file);
  file.preserved = units_from(19, 28) | units_from(v(8), v(15));
  file.preserved_bytes = 8;
  file.arguments = units_from(0, 7) | units_from(v(0), v(7));
  file.transfer = v(30);
  const regalloc::RegisterFile::Bank general{units_from(0, 15) | units_from(19, 28), data_scratch};
  const regalloc::RegisterFile::Bank floating{units_from(v(0), v(29)), v(31)};

  file.banks.resize(tables.banks.size());
  for (size_t index = 0; index < tables.register_classes.size(); ++index) {
    const tables::RegisterClass id(index);
    regalloc::RegisterFile::Class& entry = file.classes[file.classes.add({})];
    for (const tables::Register member : tables.members(id)) {
      const Unit unit = file.unit_of[member];
      if (unit == regalloc::no_unit) continue;
      entry.units |= regalloc::set_of(unit);
      entry.members[unit] = member;
      if (tables[id].bank) file.banks[tables[id].bank] = unit < first_float_unit ? general : floating;
    }
  }
  return file;
}

}  // namespace

Machine::Machine(const tables::TargetTables& description)
    : tables(description),
      file(describe_registers(description)),
      stack_pointer(bind_register(description, "SP")),
      flags(bind_register(description, "NZCV")) {
#define LOCKSTEP_BIND(member, record, operand_count) member = bind_opcode(tables, #record, operand_count);
  LOCKSTEP_MACHINE_OPCODES(LOCKSTEP_BIND)
#undef LOCKSTEP_BIND
  const auto bind_sizes = [&](auto& opcodes, size_t operand_count, std::initializer_list<std::string_view> names) {
    std::ranges::transform(names, opcodes.begin(), [&](auto name) { return bind_opcode(tables, name, operand_count); });
  };
#define LOCKSTEP_BIND(member, operand_count, ...) bind_sizes(member, operand_count, {__VA_ARGS__});
  LOCKSTEP_SIZED_OPCODES(LOCKSTEP_BIND)
#undef LOCKSTEP_BIND
  for (const tables::Opcode opcode : {call, call_indirect, update32, update64, swap32, swap64, swap128}) {
    require_effects(tables, opcode, flags);
  }
  file.jump = b;
  file.jump_table = jump_table;
}

unsigned Machine::size_index(const mir::Operand& operand) const {
  const auto& parts = file.parts[unit(operand)];
  return std::ranges::find(parts, operand.physical_register()) - parts.begin();
}

bool Machine::accepts(tables::Opcode opcode, size_t operand, int64_t value) const {
  return tables::can_encode(tables, tables.operands_of(opcode)[operand].codec, value);
}

}  // namespace lockstep::aarch64
