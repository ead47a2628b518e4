#pragma once

#include <cstdint>

namespace lockstep {

/// The low `width` bits set, for any width from 0 up.
constexpr uint64_t low_mask(unsigned width) { return width >= 64 ? ~uint64_t{0} : (uint64_t{1} << width) - 1; }

constexpr uint64_t extract_bits(uint64_t value, unsigned lowest, unsigned width) {
  return (value >> lowest) & low_mask(width);
}

/// `width` is from 1 to 64.
constexpr int64_t sign_extend(uint64_t value, unsigned width) {
  return static_cast<int64_t>(value << (64 - width)) >> (64 - width);
}

constexpr bool fits_unsigned(uint64_t value, unsigned width) { return (value & ~low_mask(width)) == 0; }

constexpr bool fits_signed(int64_t value, unsigned width) {
  return sign_extend(static_cast<uint64_t>(value), width) == value;
}

constexpr uint64_t divide_up(uint64_t value, uint64_t divisor) { return (value + divisor - 1) / divisor; }

/// `alignment` is a power of two.
constexpr uint64_t align_up(uint64_t value, uint64_t alignment) { return (value + alignment - 1) & ~(alignment - 1); }

/// Folds one more value into a hash. The result is the same on every machine, so it may be stored.
constexpr uint64_t hash_combine(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15 + 0x632be59bd9b4e019;
  return hash ^ (hash >> 29);
}

}  // namespace lockstep
