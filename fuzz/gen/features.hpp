#pragma once

#include <cstdint>

namespace lockstep::fuzz::gen {

/// Each program enables some of these. A small mix repeats its few features often enough for them to interact.
enum class Feature : uint8_t {
  Arithmetic,
  Division,
  Intrinsics,
  Idioms,
  Poison,
  OddWidths,
  WideIntegers,
  Floats,
  Quads,
  Memory,
  LargeFrames,
  Atomics,
  Aggregates,
  Branches,
  Loops,
  Switches,
  Calls,
  Pressure,
  Hints,
  /// zeroext and signext on the parameters and the result of `f`.
  Extensions,
  Vectors,
};

using FeatureSet = uint32_t;

constexpr FeatureSet bit_of(Feature feature) { return FeatureSet{1} << static_cast<unsigned>(feature); }

/// The release of LLVM that first read each of the newer things that the generator writes.
namespace since {
constexpr unsigned float_classes = 15;
constexpr unsigned inline_memset = 15;
constexpr unsigned thread_local_address = 16;
constexpr unsigned exponent_intrinsics = 17;
constexpr unsigned nan_propagating_reductions = 17;
constexpr unsigned disjoint_and_nneg = 18;
constexpr unsigned three_way_comparison = 19;
constexpr unsigned flags_of_casts_and_addresses = 19;
constexpr unsigned same_sign = 20;
constexpr unsigned active_lanes = 20;
constexpr unsigned rounding_of_vectors = 20;
constexpr unsigned modf = 21;
}  // namespace since

constexpr unsigned newest_llvm = 22;

}  // namespace lockstep::fuzz::gen
