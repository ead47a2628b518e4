#pragma once

#include "backend/ir/module.hpp"

namespace lockstep::isel {

/// Rewrites a verified module into the smaller language that both selectors read. The result is valid IR with the same
/// meaning, and preparing it again changes nothing. In it:
///
/// - every switch is a jump table: its i64 cases count from zero, and its default is unreachable;
/// - a function has at most one indirectbr;
/// - atomic accesses are of integers and pointers, and only cmpxchg is 128 bits wide;
/// - each vector fills one register, and none is loaded, stored, passed or returned as a vector;
/// - there is no inline assembly, and each intrinsic is one generic operation, an overflow pair or va_start.
///
/// Throws InputError, at its line, for whatever the backend cannot compile.
void prepare(ir::Module& module);

}  // namespace lockstep::isel
