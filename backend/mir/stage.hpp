#pragma once

#include <cstdint>

namespace lockstep::mir {

/// How far a function has come. Each stage is what some pass promises, and what the next one needs.
enum class Stage : uint8_t {
  /// It has no blocks yet.
  Empty,
  Generic,
  Legal,
  /// Every virtual register has a bank.
  Banked,
  /// The only generic opcodes left are PHI, COPY, IMPLICIT_DEF and ARGUMENTS.
  Selected,
  Finalized,
  /// Out of SSA form: no virtual register and no phi is left.
  Allocated,
  /// No slot is left.
  Framed,
  Expanded,
  /// Blocks are in their final order, and may fall through.
  Placed,
};

}  // namespace lockstep::mir
