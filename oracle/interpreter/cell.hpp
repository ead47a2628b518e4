#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "backend/support/bits.hpp"
#include "oracle/interpreter/interpreter.hpp"

// Where the IR leaves a choice, the interpreter makes one and carries on, but marks the bits that another choice could
// change. Marking too many costs only an inconclusive run; marking too few would raise a false alarm.

namespace lockstep::oracle::interpreter {

/// Why a value is not fully known. Of two taints, the later one wins.
enum class Taint : uint8_t {
  None,
  Address,
  NanPayload,
  /// Fixed, but for the compiler or the library to choose: frozen poison, padding, the last digit of a sine.
  Choice,
  Undef,
  /// Poison under some choices.
  MaybePoison,
  Poison,
};

/// What a value with this taint depends on, such as "an address".
std::string_view describe(Taint taint);

/// Names an allocation; 0 names none.
using Provenance = uint32_t;

/// Up to 64 bits of one scalar. Bits above the width are zero, and all the cells of a scalar have one taint.
struct Cell {
  uint64_t bits = 0;
  uint64_t unknown = 0;
  /// If set in a 64-bit value: this is the object's address plus a known offset, and `unknown` tells only what is not
  /// known of that address. If set in a byte: this is byte number `fragment` of such a value.
  Provenance object = 0;
  Taint taint = Taint::None;
  uint8_t fragment = 0;
  /// Set in a number's first cell where it is some NaN, though no one bit of its fraction is known to be set.
  bool is_nan = false;
};

constexpr unsigned cell_count(unsigned width) { return (width + 63) / 64; }

/// A scalar that is being read.
struct Operand {
  const Cell* cells = nullptr;
  unsigned width = 0;

  Taint taint() const { return cells->taint; }
  ir::WideInt bits() const;
  ir::WideInt unknown() const;
};

/// Sets a scalar. A taint below MaybePoison goes if no bit is unknown; from there on, every bit is unknown.
void assign(Cell* cells, const ir::WideInt& bits, const ir::WideInt& unknown, Taint taint);

constexpr Cell make_cell(unsigned width, uint64_t bits, uint64_t unknown, Taint taint) {
  unknown = (taint >= Taint::MaybePoison ? ~uint64_t{0} : unknown) & low_mask(width);
  return {.bits = bits & low_mask(width), .unknown = unknown, .taint = unknown == 0 ? Taint::None : taint};
}

/// Makes every bit of a scalar unknown, unless `taint` is None.
void spoil(Cell* cells, unsigned width, Taint taint);

/// A value of any type that is being passed.
struct Argument {
  const Cell* cells;
  ir::TypeId type;
};

/// An instruction or an intrinsic that computes scalars from scalars.
struct Operation {
  ir::Opcode opcode = ir::Opcode::Call;
  /// The predicate or the intrinsic.
  uint8_t modifier = 0;
  uint16_t flags = 0;
  /// Of the result; of its first member if it is a pair.
  unsigned width = 0;
  /// Of the second member of a pair; otherwise 0.
  unsigned second_width = 0;
  Cell* result = nullptr;
  /// The last is repeated to fill the array.
  std::array<Operand, 3> operands;

  static Operation of(ir::Intrinsic intrinsic) { return {.modifier = static_cast<uint8_t>(intrinsic)}; }
  void set_operands(const ir::Types& types, std::span<const Argument> arguments);
  ir::Intrinsic intrinsic() const { return opcode == ir::Opcode::Call ? ir::Intrinsic{modifier} : ir::Intrinsic::None; }
  ir::Predicate predicate() const { return ir::Predicate{modifier}; }
  bool has(uint16_t flag) const { return (flags & flag) != 0; }
  Taint taint() const { return std::max({operands[0].taint(), operands[1].taint(), operands[2].taint()}); }
};

/// Thrown to end a run.
struct Stop {
  Outcome outcome;
  std::string reason;
  /// Of exit.
  uint32_t status = 0;
};

[[noreturn]] void undefined_behavior(std::string reason);

}  // namespace lockstep::oracle::interpreter
