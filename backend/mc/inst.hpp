#pragma once

#include <array>
#include <cstdint>

#include "backend/tables/instructions.hpp"

namespace lockstep::mc {

/// One machine instruction. The operands are those of its record, in order, tied ones included; the rest are zero.
/// Each holds what it means and not its field: a Register's index, an offset in bytes, a mask, the bits of a float.
struct Inst {
  tables::Opcode opcode;
  std::array<int64_t, tables::max_operands> operands = {};

  tables::Register register_at(size_t operand) const { return tables::Register(operands[operand]); }
  friend bool operator==(const Inst&, const Inst&) = default;
};

}  // namespace lockstep::mc
