#pragma once

#include <optional>
#include <span>
#include <string>

#include "fuzz/outside/batch.hpp"

namespace lockstep::fuzz {

/// Stands in a finding for the compiler when the reference is in doubt.
constexpr std::string_view interpreter_name = "interpreter";

/// Repeats the call that failed. The emulator must have the object loaded.
oracle::SecondOpinion ask_qemu(const Program& program, const Mismatch& mismatch, oracle::Emulator& emulator);

/// A failure as it is first seen. One that is not repeated has all its evidence.
Finding make_failure(const Compiler& compiler, const Program& program, const Judgement& verdict);

/// What one compiler makes of one case, given all its time.
struct Examination {
  Judgement verdict;
  /// With its assembly and QEMU's word, if the verdict is a failure.
  std::optional<Finding> finding;
};

/// The compiler gets the text as it stands, or else, if it cannot read that, in its own dialect. Wrong code that QEMU
/// contradicts is left unjudged, and if our own backend gives the same wrong value the interpreter takes the blame.
Examination examine_case(const Compiler& compiler, const Case& input, const Program& program,
                         oracle::Emulator& emulator);

/// The text to file, in Markdown, for a finding that `examine_case` made.
std::string write_bug_report(const Finding& finding);

}  // namespace lockstep::fuzz
