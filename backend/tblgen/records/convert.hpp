#pragma once

#include <optional>

#include "backend/tblgen/records/pool.hpp"

namespace lockstep::tblgen {

/// The number that a bit, an int or known bits stand for. Of more than 64 bits, the low ones count.
std::optional<int64_t> known_integer(const Value& value);

/// Bit `index` of a numeric value, known or not.
const Value* select_bit(Pool& pool, const Value* value, size_t index);

/// The value as one of `type`, if that can be done now; else null.
const Value* convert(Pool& pool, const Value* value, const Type* type);

/// As `convert`, but a conversion that may succeed later becomes a `!cast`. Null if the types rule it out.
const Value* coerce(Pool& pool, const Value* value, const Type* type);

/// As `coerce`, for storing in a field: one of type `bits` always holds its bits one by one.
const Value* coerce_for_field(Pool& pool, const Value* value, const Type* type);

}  // namespace lockstep::tblgen
