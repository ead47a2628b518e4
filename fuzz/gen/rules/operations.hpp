#pragma once

#include <optional>
#include <span>

#include "fuzz/gen/rules/instance.hpp"
#include "fuzz/gen/writer.hpp"

// The IR that a selector turns into one generic operation. None of it is guarded against poison.

namespace lockstep::fuzz::gen {

/// For a pure operation on these values. A comparison gives an i1, and a select takes one. Nothing if no IR asks for
/// the operation, which then only comes out of the legalisers.
std::optional<Value> write_operation(FunctionWriter& writer, const Term& term, std::span<const Value> inputs);

/// The same, for those that move or combine the lanes of vectors.
std::optional<Value> write_lane_operation(FunctionWriter& writer, const Term& term, std::span<const Value> inputs);

/// The number in every lane. A floating-point number is given by its bits.
Value repeat(FunctionWriter& writer, Type type, int64_t number);

/// Truncates, or extends as `extension` says.
Value resize(FunctionWriter& writer, const Value& value, Type type, std::string_view extension = "zext");

}  // namespace lockstep::fuzz::gen
