#include "backend/aarch64/selection.hpp"

namespace lockstep::aarch64 {
namespace {

constexpr regalloc::Unit indirect_result_unit = 8;

isel::Target describe_target(const Machine& machine) {
  const auto bank_of_result = [&](tables::Opcode opcode) {
    return machine.tables[machine.tables.operands_of(opcode).front().register_class].bank;
  };
  isel::Target target{.tables = machine.tables,
                      .integer_bank = bank_of_result(machine.move_immediate64),
                      .float_bank = bank_of_result(machine.move_vector),
                      .indirect_result = machine.x(indirect_result_unit).physical_register(),
                      .call = machine.call,
                      .call_indirect = machine.call_indirect,
                      .return_to_caller = machine.return_pseudo,
                      .compare_exchange_pair = machine.swap128};
  for (regalloc::Unit number = 0; number < isel::Target::argument_register_count; ++number) {
    target.integer_registers[number] = machine.x(number).physical_register();
    target.float_registers[number] = machine.sized(first_float_unit + number, 2).physical_register();
  }
  return target;
}

}  // namespace

Selection::Selection(const Machine& description)
    : machine(description),
      target(describe_target(description)),
      select_by_branch(tables::find_opcode(description.tables, "SELECT_BY_BRANCH")) {}

}  // namespace lockstep::aarch64
