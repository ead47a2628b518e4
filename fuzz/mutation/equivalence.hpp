#pragma once

// Proofs that a mutant is no fault. They compare it with the original, which the checks that kill mutants never do.
// Each is false where it cannot tell.

#include "fuzz/mutation/mutant.hpp"
#include "oracle/solver/z3.hpp"

namespace lockstep::fuzz {

/// The changed aliases read the same lines, by Z3, and print the same words, by enumeration.
bool aliases_are_equivalent(const tables::TargetTables& original, const Mutant& mutant, oracle::Z3& solver);

/// Only aliases that are never printed have the changed codec, and enumeration shows that each line with a number that
/// it has gained or lost is read as before. Z3 proves the rules that ask it.
bool codecs_are_equivalent(const tables::TargetTables& original, const Mutant& mutant, oracle::Z3& solver);

/// By Z3: each changed instruction does the same, for all operands that can be encoded.
bool semantics_are_equivalent(const tables::TargetTables& original, const Mutant& mutant, oracle::Z3& solver);

}  // namespace lockstep::fuzz
