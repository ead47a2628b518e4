#pragma once

#include <array>

#include "backend/tables/ids.hpp"
#include "backend/tables/value_type.hpp"

namespace lockstep::tables {
struct TargetTables;
}

namespace lockstep::isel {

/// All that the selectors know of the machine beyond its rules.
struct Target {
  static constexpr size_t argument_register_count = 8;
  using ArgumentRegisters = std::array<tables::Register, argument_register_count>;

  const tables::TargetTables& tables;
  tables::Bank integer_bank;
  tables::Bank float_bank;
  /// Results use the same registers as arguments.
  ArgumentRegisters integer_registers;
  ArgumentRegisters float_registers;
  /// Holds the address that an sret result goes to.
  tables::Register indirect_result;

  // No rule can make these: the first three have any number of operands, and the last has two results.
  tables::Opcode call;
  tables::Opcode call_indirect;
  tables::Opcode return_to_caller;
  /// Two results, the address, then the halves of the expected and of the new value.
  tables::Opcode compare_exchange_pair;

  tables::Bank bank_of(tables::ValueType type) const { return type.is_float_or_vector() ? float_bank : integer_bank; }
};

}  // namespace lockstep::isel
