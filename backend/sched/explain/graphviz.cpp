#include <fmt/core.h>

#include <algorithm>

#include "backend/sched/explain/account.hpp"

namespace lockstep::sched {
namespace {

constexpr std::string_view critical_style = ", color=red, penwidth=2";

std::string as_label(std::string_view text) {
  std::string safe;
  for (const char character : text) {
    if (character == '"' || character == '\\') safe += '\\';
    safe += character;
    // A label may hold HTML's entities.
    if (character == '&') safe += "amp;";
  }
  return safe;
}

bool is_critical(const Account& account, const Edge& edge) {
  const auto from = std::ranges::find(account.critical, edge.from);
  return from != account.critical.end() && from + 1 != account.critical.end() && from[1] == edge.to &&
         account.graph.nodes[edge.from].height == edge.latency + account.graph.nodes[edge.to].height;
}

}  // namespace

void append_graph(const Account& account, size_t number, std::string& out) {
  out += fmt::format("  subgraph cluster_{} {{\n    label=\"{}\";\n", number, as_label(account.title));
  for (size_t node = 0; node < account.graph.nodes.size(); ++node) {
    out += fmt::format("    r{}n{} [label=\"#{} {}\\ncycle {}, latency {}\"{}];\n", number, node, node,
                       as_label(account.lines[node]), account.timeline[node].issue.cycle,
                       account.graph.nodes[node].last_result, account.is_critical(node) ? critical_style : "");
  }
  const auto append_edge = [&](const Edge& edge, std::string_view kind, std::string_view style) {
    out += fmt::format("    r{0}n{1} -> r{0}n{2} [label=\"{3}{4}\"{5}];\n", number, edge.from, edge.to, kind,
                       edge.carries_value ? fmt::format(" {}", edge.latency) : "", style);
  };
  for (const Edge& edge : account.graph.edges) {
    const std::string_view style = edge.carries_value ? "" : ", style=dashed";
    append_edge(edge, dependence_names[static_cast<size_t>(edge.kind)],
                is_critical(account, edge) ? critical_style : style);
  }
  for (const Edge& edge : account.graph.carried) append_edge(edge, "carried", ", style=dotted, constraint=false");
  out += "  }\n";
}

}  // namespace lockstep::sched
