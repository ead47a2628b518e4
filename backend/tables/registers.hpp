#pragma once

#include <cstdint>

#include "backend/tables/rows.hpp"

namespace lockstep::tables {

struct RegisterRow {
  Origin origin;
  Text asm_name;
  uint16_t encoding = 0;
  /// -1 if it has none.
  int16_t dwarf_number = -1;
  /// In sub_registers: all that it contains, at any depth.
  Range sub_registers;
  /// In register_units. Units number the registers that have no parts, densely; two registers overlap exactly when
  /// they share a unit. W0 and X0 have the same one unit, as do B0 to Q0; a list has one for each member.
  Range units;
  friend bool operator==(const RegisterRow&, const RegisterRow&) = default;
};

struct SubRegisterIndexRow {
  Origin origin;
  int16_t bits = 0;
  int16_t offset = 0;
  friend bool operator==(const SubRegisterIndexRow&, const SubRegisterIndexRow&) = default;
};

struct SubRegisterRow {
  SubRegisterIndex index;
  Register part;
  friend bool operator==(const SubRegisterRow&, const SubRegisterRow&) = default;
};

struct RegisterClassRow {
  Origin origin;
  /// In register_lists, in allocation order.
  Range members;
  /// In register_masks: where its membership bits start, indexed by Register.
  uint32_t first_mask = 0;
  /// In value_types.
  Range types;
  uint16_t bits = 0;
  Bank bank;
  bool allocatable = false;
  friend bool operator==(const RegisterClassRow&, const RegisterClassRow&) = default;
};

struct BankRow {
  Origin origin;
  Text name;
  friend bool operator==(const BankRow&, const BankRow&) = default;
};

}  // namespace lockstep::tables
