#pragma once

#include <cstdint>
#include <string>

#include "fuzz/gen/features.hpp"

namespace lockstep::fuzz {

enum class Profile : uint8_t {
  /// Every size, from tiny to hundreds of instructions.
  Mixed,
  /// A handful of operations with nothing around them, which is what finds the bugs of mature compilers.
  Tiny,
};

struct ProgramOptions {
  Profile profile = Profile::Mixed;
  /// Intrinsics and flags that came after this release of LLVM are left out.
  unsigned llvm_version = gen::newest_llvm;
  /// Arithmetic cannot be excluded.
  gen::FeatureSet excluded = 0;
};

/// The text of a case file: a module with a function `f`, after one `; args:` line for each input. It is a pure
/// function of its arguments, and has one defined result and final memory for every input that it lists.
std::string generate_program(uint64_t seed, uint64_t index, const ProgramOptions& options = {});

}  // namespace lockstep::fuzz
