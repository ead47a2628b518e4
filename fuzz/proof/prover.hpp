#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "oracle/solver/obligation.hpp"
#include "oracle/solver/z3.hpp"

namespace lockstep::fuzz {

/// The first four are in order, from the best.
enum class ProofStatus : uint8_t { Proved, Narrower, Tested, Unknown, Refuted, Vacuous };
constexpr std::array<std::string_view, 6> proof_status_names = {
    "proved", "proved at a narrower width", "tested only", "unknown", "refuted", "vacuous"};

/// In Z3's units of work, for one query.
constexpr uint64_t default_effort = 20'000'000;

struct Verdict {
  ProofStatus status = ProofStatus::Unknown;
  /// Why it is not simply proved.
  std::string remark;
  /// The rest is set if it is refuted. By row of the pattern, as in Obligation::rows.
  std::vector<expr::Wide> counterexample;
  expr::Wide expected = 0;
  expr::Wide actual = 0;
};

/// Tests the obligation on edge values, and then has Z3 prove each goal.
Verdict discharge(const tables::TargetTables& tables, oracle::Obligation obligation, oracle::Z3& solver,
                  uint64_t effort);

/// A hash of all that the verdict depends on in the description: the rule, and the semantics and codecs that it uses.
uint64_t hash_obligation(const tables::TargetTables& tables, const oracle::Obligation& obligation);

/// Whether no value in its pattern is a float.
bool is_integer_rule(const tables::TargetTables& tables, tables::RuleId rule);

}  // namespace lockstep::fuzz
