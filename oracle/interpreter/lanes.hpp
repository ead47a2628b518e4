#pragma once

// A vector is the cells of its lanes, one after another. In memory and in a bitcast the lanes are packed without
// padding, the first in the lowest bits.

#include "backend/ir/types.hpp"
#include "oracle/interpreter/memory.hpp"

namespace lockstep::oracle::interpreter {

/// How a scalar or a vector divides its bits. A scalar has one lane.
struct Shape {
  unsigned lanes;
  unsigned width;

  unsigned bits() const { return lanes * width; }
  /// Where a lane starts among the value's cells.
  size_t cell_of(size_t lane) const { return lane * cell_count(width); }
};

Shape shape_of(const ir::Types& types, ir::TypeId type);

/// Divides the same bits into other lanes. Each takes the worst taint of those that it overlaps. If `to` has more
/// bits, the extra ones are zero.
void regroup(const Cell* source, Shape from, Cell* target, Shape to);

void read_lanes(const Byte* bytes, Shape shape, Cell* cells);
void write_lanes(Byte* bytes, Shape shape, const Cell* cells);

}  // namespace lockstep::oracle::interpreter
