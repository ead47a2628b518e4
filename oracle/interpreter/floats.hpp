#pragma once

#include "oracle/interpreter/cell.hpp"
#include "oracle/interpreter/quad.hpp"

namespace lockstep::oracle::interpreter {

/// Floating-point arithmetic, comparisons, conversions and intrinsics, for float, double and fp128.
void evaluate_float(const Operation& operation);

/// The classes, as the bits of llvm.is.fpclass, that a floating-point value may be in.
unsigned possible_classes(const Operand& operand);

/// Poisons a floating-point value that is in one of these classes.
void exclude_classes(Cell* cells, unsigned width, unsigned classes);

/// What nnan, ninf and nsz do to a result.
void apply_flags(Cell* cells, unsigned width, uint16_t flags);

/// The chosen bits as a number.
Quad to_quad(const Operand& operand);

}  // namespace lockstep::oracle::interpreter
