#pragma once

#include <optional>

#include "backend/isel/prepare/values.hpp"

// Arithmetic on constants of at most 64 bits, each sign-extended from its type.

namespace lockstep::isel {

/// Nothing for an operation that it does not know, and for a shift that is out of range.
std::optional<int64_t> fold(Generic operation, ValueType type, int64_t left, int64_t right);
bool fold(ir::Predicate predicate, int64_t left, int64_t right);

}  // namespace lockstep::isel
