#include "backend/isel/match/explain.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "backend/isel/match/naive.hpp"
#include "backend/tables/codec.hpp"
#include "backend/tables/selection_text.hpp"

namespace lockstep::isel {
namespace {

using tables::Test;

constexpr size_t misses_shown = 3;

std::string describe_failure(const tables::TargetTables& tables, Attempt attempt) {
  const auto [test, value] = attempt.wanted;
  const std::string wanted = describe_test_value(tables, test, value);
  if (test == Test::Predicate || test == Test::Encodable || test == Test::Literal) {
    const std::string immediate = fmt::format("the immediate {}", attempt.found);
    if (test == Test::Literal) return fmt::format("{} is not {}", immediate, value);
    if (test == Test::Predicate) return fmt::format("{} fails `{}`", immediate, wanted);
    return fmt::format("{} is out of range: {} takes {}", immediate, wanted,
                       describe_values(tables, tables[tables::CodecId(value)]));
  }
  std::ranges::reverse(attempt.path);
  const std::string where =
      attempt.path.empty() ? "the root" : fmt::format("operand {}", fmt::join(attempt.path, " of operand "));
  const std::string found = is_switchable(test) ? describe_test_value(tables, test, attempt.found) : "";
  switch (test) {
    case Test::Opcode:
      return tables::Opcode(attempt.found) ? fmt::format("{} is {}, not {}", where, found, wanted)
                                           : fmt::format("{} is not {}", where, wanted);
    case Test::NumOperands: return fmt::format("{} has {} operands, not {}", where, found, wanted);
    case Test::Type: return fmt::format("{} has type {}, not {}", where, found, wanted);
    case Test::Bank: return fmt::format("{} is in bank {}, not {}", where, found, wanted);
    case Test::MemorySize: return fmt::format("{} accesses {} bytes, not {}", where, found, wanted);
    case Test::OneUse: return where + " has a second use";
    case Test::SafeToFold: return where + " cannot be folded into the root";
    case Test::Same: return where + " is not the same as the earlier operand with its name";
    case Test::Feature: return fmt::format("the CPU feature {} is off", wanted);
    case Test::Guard: return fmt::format("the guard `{}` fails", wanted);
    default: return fmt::format("the hook {} refuses {}", wanted, where);
  }
}

}  // namespace

std::string describe_attempt(const tables::TargetTables& tables, tables::Selector selector, const Graph& graph,
                             tables::RuleId rule) {
  const Attempt attempt = try_rule(tables, selector, graph, rule);
  return fmt::format("  {}: {}\n    {}\n", describe_rule(tables, rule), tables[tables.selection[rule].text],
                     attempt.matches ? "matches" : "no: " + describe_failure(tables, attempt));
}

std::string describe_nearest_misses(const tables::TargetTables& tables, tables::Selector selector, const Graph& graph) {
  std::vector<std::pair<int, tables::RuleId>> misses;
  for (const tables::RuleId rule : rules_for(tables, selector, graph.opcode(0))) {
    misses.emplace_back(-static_cast<int>(try_rule(tables, selector, graph, rule).tests_passed), rule);
  }
  if (misses.empty()) return fmt::format("no rule has {} at its root\n", tables.name(graph.opcode(0)));
  std::ranges::sort(misses);
  misses.resize(std::min(misses.size(), misses_shown));
  std::string text = "the nearest rules:\n";
  for (const auto& [rank, rule] : misses) text += describe_attempt(tables, selector, graph, rule);
  return text;
}

}  // namespace lockstep::isel
