#pragma once

#include <cstddef>

/// Past any of these a description is refused. The largest of LLVM's targets stays several times below each.
namespace lockstep::tblgen::limits {

constexpr size_t include_depth = 64;
constexpr size_t includes = 20'000;
/// Of statements, types and values, as written.
constexpr size_t nesting = 1'000;
/// Of a value once evaluated, and of evaluation itself, which includes classes that instantiate themselves.
constexpr size_t evaluation_depth = 5'000;
/// Steps of evaluation between one finished record and the next.
constexpr size_t steps = 30'000'000;
constexpr size_t bits_width = 65'536;
constexpr size_t list_length = size_t{1} << 21;
/// Operands and characters of one value, written out in full.
constexpr size_t value_size = size_t{1} << 26;
constexpr size_t regex_size = 4'096;
constexpr size_t superclasses = 10'000;
constexpr size_t records = 2'000'000;
/// Held by values, records, and records that wait in a multiclass or a loop.
constexpr size_t memory_bytes = size_t{1} << 30;

}  // namespace lockstep::tblgen::limits
