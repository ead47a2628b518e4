#pragma once

#include "oracle/interpreter/machine.hpp"

namespace lockstep::oracle::interpreter {

/// AAPCS64's { void* stack; void* gr_top; void* vr_top; int gr_offs; int vr_offs; }.
constexpr uint64_t va_list_size = 32;

/// The address of the next scalar in a va_list, which moves on. Its size is 8, or 16 for a long double.
Cell next_variable_argument(Machine& machine, const Cell& list, bool is_float, uint64_t size);

/// A pointer plus a byte offset.
constexpr Cell advance(Cell pointer, uint64_t offset) {
  pointer.bits += offset;
  return pointer;
}

}  // namespace lockstep::oracle::interpreter
