#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "fuzz/checks/list.hpp"
#include "fuzz/mutation/mutant.hpp"
#include "oracle/solver/z3.hpp"

namespace lockstep::fuzz {

struct Fate {
  /// Undecided: the case that failed also fails without the fault.
  enum class Kind : uint8_t { Killed, Survived, Equivalent, Rejected, Undecided };

  Kind kind = Kind::Survived;
  /// The check that killed it, the proof of equivalence, or the refusal.
  std::string by;
  /// The kind of the finding that killed it.
  std::string finding;
  /// Whether only the gate's own cases did, and none of those aimed at it.
  bool by_gate = false;
  /// How many were run, the batch that killed it included.
  uint64_t cases = 0;
};

/// Gate: only the cases that one run of `lockstep check` has, and none aimed at the fault.
enum class Hunting : uint8_t { Aimed, Gate };

/// Runs the ordinary checks on a mutant, each in a process of its own, until one has a finding. `context` is the
/// original's.
Fate hunt(const Mutant& mutant, FaultArea area, Hunting hunting, const CheckContext& context,
          const OracleChoice& oracles, oracle::Z3& solver);

}  // namespace lockstep::fuzz
