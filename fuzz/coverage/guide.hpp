#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backend/support/random.hpp"
#include "backend/tables/target_tables.hpp"
#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz::coverage {

/// Spends a share of a campaign's cases on what it has not covered, and on variants of the programs that it has kept.
class Guide {
 public:
  explicit Guide(const tables::TargetTables& tables) : tables_(tables) {}

  /// Nothing where the case is left to the generator.
  std::optional<std::string> choose_program(const Guidance& guidance, Random& random);

 private:
  void find_uncovered(const std::vector<Feature>& covered);

  const tables::TargetTables& tables_;
  /// The rules that either selector lacks, when `covered_` is what is covered.
  std::vector<tables::RuleId> uncovered_;
  std::optional<std::vector<Feature>> covered_;
};

}  // namespace lockstep::fuzz::coverage
