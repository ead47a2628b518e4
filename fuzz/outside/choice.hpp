#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lockstep::fuzz {

/// The outside compilers that the user named.
struct CompilerChoice {
  /// Each has {in} and {out} in it.
  std::vector<std::string> commands;
  /// Each is a program, perhaps with flags.
  std::vector<std::string> llc_programs;
  /// How long one small program may take to compile.
  uint64_t limit_seconds = 5;
  uint64_t limit_mebibytes = 2048;

  bool empty() const { return commands.empty() && llc_programs.empty(); }
};

}  // namespace lockstep::fuzz
