#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

/// Which cases of a check to run.
struct Plan {
  uint64_t count = 0;
  /// The index of each of the `count` cases, rising.
  std::function<uint64_t(uint64_t position)> index = [](uint64_t position) { return position; };
  /// Runs in a worker.
  std::function<Case(uint64_t index)> generate;
  uint64_t jobs = 1;
};

/// What one case recorded. Its findings have their examples.
struct CaseResult {
  uint64_t index = 0;
  Tally tally;
  double cpu_seconds = 0;
};

/// Runs the cases in worker processes and hands over their results in order. A crash or a hang is a finding, and the
/// run goes on; only after `max_hangs` hangs are the remaining cases left, and recorded as inconclusive.
void run_cases(Check& check, const Plan& plan, const std::function<void(const CaseResult&)>& receive);
constexpr uint64_t max_hangs = 3;

/// The check could not read a case that the user gave.
struct MalformedCase {
  /// Rendered.
  std::string diagnostics;
};

/// Runs a case that the user gave. Throws MalformedCase.
Tally replay(Check& check, const Case& input);

/// How much shrinking one finding gets, in attempts on small cases. It is no time, so that results can be repeated.
constexpr uint64_t gate_effort = 2000;
constexpr uint64_t reduce_effort = 100000;

/// Gives the first `max_shrunk_findings` findings smaller examples, and the details that go with those.
void shrink_findings(Check& check, Tally& tally, uint64_t jobs, uint64_t effort);
constexpr size_t max_shrunk_findings = 16;

}  // namespace lockstep::fuzz
