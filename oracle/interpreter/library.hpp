#pragma once

#include <functional>
#include <span>
#include <string>

#include "oracle/interpreter/machine.hpp"

namespace lockstep::oracle::interpreter {

/// Runs a function of the C library. Throws Stop for one that is not here.
void call_library(Machine& machine, std::string_view name, std::span<const Argument> arguments, ir::TypeId result_type,
                  Cell* result);

/// The characters up to a zero byte, but no more than `limit`.
std::string read_string(Machine& machine, const Cell& pointer, uint64_t limit = ~uint64_t{0});

/// Gives printf its next argument, which has this width and is floating-point or not.
using NextArgument = std::function<std::array<Cell, 2>(bool is_float, unsigned width)>;

/// What printf would write.
std::string format_text(Machine& machine, const Cell& format, const NextArgument& next);

}  // namespace lockstep::oracle::interpreter
