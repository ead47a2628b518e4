#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "fuzz/checks/list.hpp"

namespace lockstep::fuzz {

constexpr uint64_t default_mutants = 150;

/// Each case is one fault, planted in a copy of the tables and hunted by the other checks. The kinds of fault take
/// turns: those named, or else all. Throws InputError for a name that is none. With `only_gate`, no case is aimed at
/// the fault.
std::unique_ptr<Check> make_mutation_check(const CheckContext& context, const OracleChoice& oracles,
                                           const std::vector<std::string>& kinds = {}, bool only_gate = false);

/// The survivors, and a table by kind of fault, as text. With `lists_all`, every mutant and its fate.
std::string describe_mutants(const Tally& tally, bool lists_all);

}  // namespace lockstep::fuzz
