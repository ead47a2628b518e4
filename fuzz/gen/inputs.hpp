#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "backend/support/random.hpp"

namespace lockstep::fuzz {

enum class Extension : uint8_t { None, Zero, Sign };

/// An integer of up to 64 bits in a general register.
struct RegisterValue {
  unsigned width = 64;
  Extension extension = Extension::None;
};

/// Sets the bits above the value that its sender must set, and keeps the rest as they are. zeroext and signext reach
/// to bit 31, or to bit 63 for a wider value, and an i1 always fills a byte.
uint64_t extend_as_promised(RegisterValue value, uint64_t bits);

/// One value for each register: near the program's `constants`, near the edges of its width, near another argument,
/// small or arbitrary. The bits that nothing promises are noise.
std::vector<uint64_t> choose_arguments(std::span<const RegisterValue> parameters, std::span<const uint64_t> constants,
                                       Random& random);

/// A whole `; args:` line.
std::string format_arguments(std::span<const uint64_t> registers);

}  // namespace lockstep::fuzz
