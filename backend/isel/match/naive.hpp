#pragma once

// The reference matcher. It walks each rule's pattern in turn, and shares no code with the tables or their executors.

#include <cstdint>
#include <vector>

#include "backend/isel/match/graph.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::isel {

/// How far one rule got.
struct Attempt {
  bool matches = false;
  /// The identity of each operand captured so far.
  std::vector<uint32_t> captures;
  unsigned tests_passed = 0;
  /// The rest describe the test that failed. The inputs that lead from the root to its operand:
  std::vector<uint8_t> path;
  tables::PatternCondition wanted;
  /// The fact that a switchable test read, or the immediate that a predicate or codec refused.
  int64_t found = 0;
};

Attempt try_rule(const tables::TargetTables& tables, tables::Selector selector, const Graph& graph,
                 tables::RuleId rule);

/// The selector's rules that have this root opcode, in order of priority.
std::vector<tables::RuleId> rules_for(const tables::TargetTables& tables, tables::Selector selector,
                                      tables::Opcode root);

}  // namespace lockstep::isel
