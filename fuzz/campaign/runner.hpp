#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "fuzz/campaign/workers.hpp"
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

constexpr unsigned shrink_limit_seconds = 600;

/// The same finding with a smaller example, and the details that go with that.
Finding shrink_finding(Check& check, const Finding& finding, uint64_t effort);
/// Gives the first `max_shrunk_findings` findings smaller examples.
void shrink_findings(Check& check, Tally& tally, uint64_t jobs, uint64_t effort);
constexpr size_t max_shrunk_findings = 16;

// The steps that a runner is made of. A case that did not run to its end has a tally that has "broken off": one crash
// and its finding, which `salvage_case` or `blame_case` makes fit to report.

/// An exception breaks the tally off.
Tally guarded(const std::function<Tally()>& work);
/// The tally that a task returned, or that of its death.
Tally tally_of(const TaskResult& result);
bool has_broken_off(const Tally& tally);
/// Whether the check could not read the case.
bool was_refused(const Tally& tally);
/// Gives this example to the findings that have none.
void give_examples(Tally& tally, const Case& input);
/// Finds the items of a batch that broke it off, in other processes, and the outcomes of the others.
Tally salvage_case(Check& check, const Case& input, Tally tally);
/// Leaves the blame with the whole case.
Tally blame_case(const Case& input, Tally tally);
/// Stands in for a case whose generator failed.
Case ungenerated_case(const Check& check, uint64_t index);

}  // namespace lockstep::fuzz
