#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "backend/mir/function.hpp"

namespace lockstep::regalloc {

/// A register, under whichever name. The target numbers them, in the order in which it likes them used.
using Unit = uint8_t;
using UnitSet = uint64_t;
constexpr Unit unit_count = 64;
constexpr Unit no_unit = 0xff;

constexpr UnitSet set_of(Unit unit) { return unit == no_unit ? 0 : UnitSet{1} << unit; }
constexpr Unit first_of(UnitSet units) { return units == 0 ? no_unit : std::countr_zero(units); }

template <typename Visit>
void for_each_unit(UnitSet units, const Visit& visit) {
  for (; units != 0; units &= units - 1) visit(first_of(units));
}

/// How much of a register is moved or spilled: 4, 8 or 16 bytes.
constexpr unsigned move_bytes(tables::ValueType type) {
  return type.total_bits() <= 32 ? 4 : std::bit_ceil(type.total_bits()) / 8;
}

/// All that the allocator knows of the target.
struct RegisterFile {
  struct Bank {
    UnitSet allocatable = 0;
    /// Never allocated. It holds one value while a cycle of moves is broken.
    Unit scratch = no_unit;
  };
  struct Class {
    UnitSet units = 0;
    std::array<tables::Register, unit_count> members;
  };

  IdVector<tables::Bank, Bank> banks;
  IdVector<tables::RegisterClass, Class> classes;
  IdVector<tables::Register, Unit> unit_of;
  /// The names of a unit's low 4, 8 and 16 bytes.
  std::array<std::array<tables::Register, 3>, unit_count> parts;
  /// A call keeps the low `preserved_bytes` of these.
  UnitSet preserved = 0;
  unsigned preserved_bytes = 0;
  /// Avoided by values that are not wanted there, so that they are free for those that are.
  UnitSet arguments = 0;
  /// Never allocated, and as wide as any value. It carries one from slot to slot.
  Unit transfer = no_unit;
  /// `jump block`, and `jump_table index, #table`. Any other indirect branch goes to a block's address.
  tables::Opcode jump;
  tables::Opcode jump_table;

  tables::Register part(Unit unit, unsigned bytes) const { return parts[unit][std::countr_zero(bytes / 4)]; }
};

}  // namespace lockstep::regalloc
