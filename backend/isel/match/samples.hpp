#pragma once

#include <vector>

#include "backend/isel/match/graph.hpp"
#include "backend/support/random.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::isel {

/// Invents inputs from the rules themselves, so that every rule is tried whether or not a program reaches it.
class Sampler {
 public:
  explicit Sampler(const tables::TargetTables& tables);

  /// Built to match the rule. Values for predicates and guards are found by trial, so a rare one may be missed.
  Graph matching(tables::RuleId rule, Random& random) const;
  /// The same, but for one of its tests.
  Graph near_miss(tables::RuleId rule, Random& random) const;
  /// Built to match the rule and, where that leaves a choice, another with the same root. These test the order.
  Graph overlapping(tables::RuleId rule, Random& random) const;

 private:
  const tables::TargetTables& tables_;
  /// By root opcode.
  std::vector<std::vector<tables::RuleId>> siblings_;
};

}  // namespace lockstep::isel
