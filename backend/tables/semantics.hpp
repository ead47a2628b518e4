#pragma once

// What an instruction does, compiled from the text of its Semantics record. The text is shared: an instruction's own
// operands give it its widths, and the arrangements in its syntax give it its lanes.

#include <cstdint>
#include <string>
#include <vector>

#include "backend/expr/program.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::tables {

/// The state that a program may name besides its operands.
enum class Implicit : uint8_t {
  None,
  /// Rm.number: the encoding of a register operand, and not its value.
  RegisterNumber,
  /// NZCV, with N highest.
  Flags,
  /// PC. It is read as the instruction's address; if it is not written, the next instruction follows.
  ProgramCounter,
  /// LR, which is only written.
  Link,
  /// MONITOR: the exclusive monitor is set, for the address that is accessed.
  Monitor,
  /// FAULT: the instruction takes an exception, and has no other effect.
  Fault,
  /// MALFORMED, of a generic operation: no selector makes it with these immediates.
  Malformed,
  /// ANY_NAN, of a generic operation: where the result is a NaN, any other will do.
  AnyNan,
  /// UNDEFINED, of a generic operation: its behaviour is.
  Undefined,
  /// POISON, of a generic operation: a bit for each lane of the result.
  Poison,
  /// UNSPECIFIED, of a generic operation: the bits of the result that may be anything.
  Unspecified,
};

/// An input or output of a program.
struct Port {
  std::string name;
  unsigned width = 64;
  unsigned element = 0;
  Implicit implicit = Implicit::None;
  uint8_t operand = 0;
  /// Which register of a list.
  uint8_t member = 0;
};

struct Semantics {
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  expr::Program program;

  bool reads(Implicit state) const;
  bool writes(Implicit state) const;
  bool loads() const;
};

/// Of an opcode that has semantics and is not generic. Throws InputError, at the Semantics record.
Semantics compile_semantics(const TargetTables& tables, Opcode opcode);

/// The same for any opcode, with the operands that the caller gives it. A generic operation may also name
/// `memory_bits`.
Semantics compile_semantics(const TargetTables& tables, Opcode opcode, Semantics operands, unsigned memory_bits = 0);

/// The text and the functions that it calls, for a reader; empty if there is none.
std::string describe_semantics(const TargetTables& tables, Opcode opcode);

}  // namespace lockstep::tables
