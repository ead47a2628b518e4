#pragma once

#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

/// Whether it is a failure that the check saw in our own compiler, and not a dead worker or a wrong `; expect:`.
bool is_own_failure(const Finding& failure);

/// Triages such a failure. All of our selectors and levels are one family, since they share their rules. `check` runs
/// the candidates, each in a process of its own.
Triaged triage_own_failure(Check& check, const Finding& failure, const Guidance& guidance, const KnownFindings* known);

}  // namespace lockstep::fuzz
