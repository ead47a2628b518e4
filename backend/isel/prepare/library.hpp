#pragma once

#include <span>
#include <string>
#include <string_view>

#include "backend/isel/prepare/values.hpp"

// The functions of libgcc and libm that do what no instruction does.

namespace lockstep::isel {

/// sqrtf, sqrt or sqrtl.
std::string math_function(std::string_view name, unsigned float_bits);
/// How libgcc's names spell a type: si, di, ti, sf, df or tf.
std::string_view machine_mode(ValueType type);

/// Whether the library does it for the types that no register holds.
bool has_library_function(Generic operation);
/// Whether an operation on `input`, giving `result`, is a call once its integers are i32, i64 or i128.
inline bool needs_library(Generic operation, ValueType result, ValueType input) {
  return result.bits <= 64 && input.bits <= 64 ? operation == Generic::FRem : has_library_function(operation);
}
/// For one that does, other than FCmp. Its integers are i32, i64 or i128.
std::string library_function(Generic operation, ValueType result, ValueType input);

/// `function(left, right) predicate 0`
struct SoftTest {
  std::string_view function;
  ir::Predicate predicate;
};

/// A comparison of fp128 values holds when any of these does.
std::span<const SoftTest> soft_tests(ir::Predicate predicate);

}  // namespace lockstep::isel
