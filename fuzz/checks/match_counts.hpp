#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

#include "backend/tables/target_tables.hpp"
#include "reports/result.hpp"

namespace lockstep::fuzz {

/// The three layouts, and then the baseline that only switches on the root's opcode.
constexpr std::array<std::string_view, 4> counted_tables = {"flat", "grouped", "nested", "opcode_switch"};
inline constexpr std::array selectors = {tables::Selector::GlobalISel, tables::Selector::SelectionDag};
constexpr std::array<std::string_view, 2> selector_names = {"GlobalISel", "SelectionDAG"};

using CheckCounts = std::array<unsigned, counted_tables.size()>;

/// Inputs made from rules are counted apart from those of programs, since they favour the long rules.
enum class Inputs : uint8_t { Programs, Rules };

/// Gathers one case's counts, so that the tally is looked up by name only once for each root.
class MatchCounts {
 public:
  void add(tables::Selector selector, tables::Opcode root, const CheckCounts& checks);
  void flush(const tables::TargetTables& tables, Inputs inputs, reports::Tally& tally) const;

 private:
  std::map<std::pair<tables::Selector, tables::Opcode>, std::array<reports::Histogram, counted_tables.size()>> by_root_;
};

/// Over programs' selections, or over inputs made from rules if there were none. SelectionDAG's are under "dag/".
reports::Metrics match_metrics(const tables::TargetTables& tables, const reports::Tally& tally);

/// The checks that each table spent, by selector and root opcode, as text.
std::string describe_match_counts(const tables::TargetTables& tables, const reports::Tally& tally);

}  // namespace lockstep::fuzz
