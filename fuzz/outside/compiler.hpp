#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "backend/ir/text/dialect.hpp"
#include "fuzz/outside/choice.hpp"
#include "oracle/tools/process.hpp"

namespace lockstep::fuzz {

constexpr std::string_view target_triple = "aarch64-linux-gnu";

enum class LlcMode : uint8_t { None, SelectionDag, GlobalISel, GlobalISelUnoptimised, FastISel };

/// Someone else's program that turns IR into an AArch64 object, in one of its modes.
struct Compiler {
  /// With {in} and {out}.
  std::string command;
  std::vector<std::string> words;
  /// What all its modes share, without paths or flags, since findings' ids depend on it: "llc", "python3 wrap.py".
  std::string name;
  LlcMode mode = LlcMode::None;
  /// Empty if it is unknown.
  std::string version;
  /// llc's major version.
  unsigned release = 0;
  ir::Dialect dialect;
  oracle::ProcessLimits limits;
  /// What the least of modules took.
  double start_seconds = 0;

  /// The part of it that a wrong value is blamed on, such as "llc GlobalISel".
  std::string family() const;
  /// The time that it may take for a case file.
  double seconds_for(std::string_view text) const;
  /// For llc. The flags go before {in}, and replace any earlier ones of their names.
  Compiler with_flags(const std::vector<std::string>& flags) const;
};

struct Compilation {
  oracle::LimitedRun run;
  std::string object;
  /// What it was given for {in}.
  std::string input_path;
};

Compilation run_compiler(const Compiler& compiler, std::string_view text, double limit_seconds);

/// Removes the scratch folders of runs that were killed.
void remove_abandoned_scratch();

/// Finds out what each compiler is and what IR it reads. Throws InputError if one cannot compile the least of modules.
std::vector<Compiler> open_compilers(const CompilerChoice& choice);

}  // namespace lockstep::fuzz
