#pragma once

#include <cstdint>
#include <iterator>

namespace lockstep {

/// SplitMix64. The standard distributions differ between libraries, and a seed must give the same cases everywhere.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}
  /// The stream of case number `index` in the run with this seed.
  Random(uint64_t seed, uint64_t index) : state_(mix(mix(seed) + index)) {}

  uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15); }
  /// A number in [0, bound).
  uint64_t below(uint64_t bound) { return static_cast<uint64_t>((static_cast<__uint128_t>(next()) * bound) >> 64); }
  /// A number in [low, high].
  int64_t between(int64_t low, int64_t high) { return low + static_cast<int64_t>(below(high - low + 1)); }
  bool one_in(uint64_t odds) { return below(odds) == 0; }

  template <typename Range>
  auto pick(const Range& choices) {
    return std::begin(choices)[below(std::size(choices))];
  }

 private:
  static uint64_t mix(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
  }

  uint64_t state_;
};

}  // namespace lockstep
