#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "backend/isel/match/observer.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::isel {

/// What one matcher said of a graph.
struct Answer {
  tables::RuleId rule;
  /// The identity of each captured operand.
  std::vector<uint32_t> captures;
  friend bool operator==(const Answer&, const Answer&) = default;
};

struct CountedAnswer {
  Answer answer;
  unsigned checks = 0;
};

/// Runs one of the selector's tables, which need not be among `tables`.
CountedAnswer run_table(const tables::TargetTables& tables, tables::Selector selector,
                        std::span<const tables::MatchStep> steps, const Graph& graph);

struct Comparison {
  /// That of the naive matcher.
  Answer expected;
  /// By MatchLayout.
  std::array<unsigned, tables::match_layout_names.size()> checks{};
  /// Who answered otherwise: a layout's name, or "selector". Empty if nobody did.
  std::string dissenter;
  std::string message;
};

/// Puts a graph to every layout and to the naive matcher, and compares their rules and captures.
class LayoutComparer {
 public:
  explicit LayoutComparer(const tables::TargetTables& tables);

  Comparison compare(tables::Selector selector, const Graph& graph) const;
  /// Also compares the answer that the selector itself got.
  Comparison compare(const Selection& selection) const;
  /// For SelectionObserver::depth: that of the deepest rule with this root.
  unsigned depth(tables::Opcode root) const { return root.index < roots_.size() ? roots_[root.index].depth : 0; }

 private:
  struct Root {
    unsigned depth = 0;
    /// By Selector.
    std::array<std::vector<tables::RuleId>, 2> rules;
  };

  Answer match_naively(tables::Selector selector, const Graph& graph) const;
  void judge(Comparison& comparison, std::string_view matcher, const Answer& answer, const Graph& graph) const;

  const tables::TargetTables& tables_;
  /// By opcode.
  std::vector<Root> roots_;
};

/// "(G_ADD:i32 %0, (G_CONSTANT:i32 42))"
std::string describe_graph(const tables::TargetTables& tables, const Graph& graph);

}  // namespace lockstep::isel
