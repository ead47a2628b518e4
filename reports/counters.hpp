#pragma once

// The counters of a tally that bear on a verdict.

#include <string_view>

namespace lockstep::reports {

/// Failing cases that still waited for a cause when the run ended.
constexpr std::string_view untriaged_counter = "untriaged";
/// Failing cases that triage could not make fail again, or that a second opinion cleared.
constexpr std::string_view dismissed_counter = "dismissed";
/// Inconclusive cases that were left out on purpose, for being like a finding that is there already.
constexpr std::string_view steered_counter = "steered_cases";

}  // namespace lockstep::reports
