#pragma once

#include <string>
#include <vector>

#include "backend/sched/observer.hpp"

namespace lockstep::sched {

/// One region's schedule, with all that its three presentations share.
class Account {
 public:
  /// `lines` has the text of each node. With `as_written`, the source order is shown in place of the chosen one.
  Account(const RegionReport& report, std::string title, std::vector<std::string> lines, bool as_written);

  /// The critical path, the limits of a loop, and how the orders that were tried compare: a sentence each.
  std::vector<std::string> summary() const;
  /// Such as "#2 true 4, #3 anti".
  std::string dependences(NodeIndex node) const;
  /// What it waits for, and how long after `previous_cycle`; empty unless whole cycles are lost.
  std::string stall(const Issue& issue, int previous_cycle) const;
  /// The criterion by which a candidate lost, with both scores in words.
  std::string defeat(const Decision::Loser& loser) const;
  std::string unit_name(uint16_t unit) const;
  /// The cycles for which each unit is held.
  std::vector<int> unit_loads() const;
  bool is_critical(NodeIndex node) const;

  const Processor& processor;
  const Graph& graph;
  const std::string title;
  const std::vector<std::string> lines;
  const Schedule& shown;
  /// The attempt whose decisions are explained: the one shown or, if that is the source order, the first that lost to
  /// it. Null with `as_written`.
  const Schedule* const decided;
  /// Indexed by node.
  std::vector<Execution> timeline;
  /// The number of columns that it needs.
  int span = 0;
  const std::vector<NodeIndex> critical;

 private:
  std::string resource_name(size_t resource) const;
  std::string describe_loop() const;
  std::string describe_attempts() const;

  const RegionReport& report_;
};

/// Such as "topdown", or "source order".
std::string_view name_of(const Schedule& schedule);

// Each appends one region. A page and a graph need their start before the first, and their end after the last.
void append_text(const Account& account, std::string& out);
void append_page(const Account& account, std::string& out);
void append_graph(const Account& account, size_t number, std::string& out);

std::string page_start(std::string_view title);
inline constexpr std::string_view page_end = "</body>\n</html>\n";
inline constexpr std::string_view graph_start =
    "digraph schedule {\n  node [shape=box, fontname=monospace];\n  edge [fontname=monospace, fontsize=10];\n";
inline constexpr std::string_view graph_end = "}\n";

}  // namespace lockstep::sched
