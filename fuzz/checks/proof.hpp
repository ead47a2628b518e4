#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "fuzz/checks/check.hpp"
#include "fuzz/proof/prover.hpp"

namespace lockstep::fuzz {

struct ProofOptions {
  /// Those to prove; all, if there are none.
  std::vector<tables::RuleId> rules;
  /// Whether the narrow programs for the logic in C++ follow them.
  bool checks_logic = true;
  uint64_t effort = default_effort;
  std::string cache;
  /// Z3's library, if it is not the usual one.
  std::string library;
  /// By rule: how often the user's programs selected it. May be empty.
  std::vector<uint64_t> selections;
};

/// Each rule is a case. A case that is a program, as a counterexample is, goes to the execution check.
std::unique_ptr<Check> make_proof_check(const CheckContext& context, ProofOptions options = {});

Case rules_case(std::span<const tables::RuleId> rules);

/// The rules of each status, and those that are not proved, as text.
std::string describe_proofs(const Tally& tally);

}  // namespace lockstep::fuzz
