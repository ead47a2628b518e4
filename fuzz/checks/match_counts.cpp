#include "fuzz/checks/match_counts.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lockstep::fuzz {
namespace {

using tables::Selector;
using Histograms = std::array<reports::Histogram, counted_tables.size()>;

constexpr unsigned tail_percentile = 99;

/// A histogram's name is this, and then the root's opcode.
std::string prefix(Inputs inputs, Selector selector, size_t table) {
  return fmt::format("{}/{}/{}/", inputs == Inputs::Programs ? "programs" : "rules",
                     selector_names[static_cast<size_t>(selector)], counted_tables[table]);
}

struct Summary {
  std::map<std::string, Histograms> by_root;
  Histograms overall;
};

Summary summarise(const reports::Tally& tally, Inputs inputs, Selector selector) {
  Summary summary;
  for (size_t table = 0; table < counted_tables.size(); ++table) {
    const std::string start = prefix(inputs, selector, table);
    for (const auto& [name, histogram] : tally.histograms) {
      if (!name.starts_with(start)) continue;
      summary.by_root[name.substr(start.size())][table] = histogram;
      for (const auto& [checks, times] : histogram.counts) summary.overall[table].add(checks, times);
    }
  }
  return summary;
}

Inputs reported_inputs(const reports::Tally& tally) {
  const auto has_selections = [&](Selector selector) {
    return !summarise(tally, Inputs::Programs, selector).by_root.empty();
  };
  return std::ranges::any_of(selectors, has_selections) ? Inputs::Programs : Inputs::Rules;
}

size_t table_bytes(const tables::TargetTables& tables, Selector selector, size_t layout) {
  return tables.selection.table(selector, static_cast<tables::MatchLayout>(layout)).size_bytes();
}

std::string describe_row(std::string_view root, const Histograms& histograms) {
  std::string row = fmt::format("{:<28}{:>9}", root, histograms[0].samples());
  for (const reports::Histogram& checks : histograms) {
    row += fmt::format(" |{:>8.1f}{:>6}{:>6}", checks.mean(), checks.percentile(tail_percentile), checks.max());
  }
  return row + "\n";
}

}  // namespace

void MatchCounts::add(Selector selector, tables::Opcode root, const CheckCounts& checks) {
  Histograms& histograms = by_root_[{selector, root}];
  for (size_t table = 0; table < checks.size(); ++table) histograms[table].add(checks[table]);
}

void MatchCounts::flush(const tables::TargetTables& tables, Inputs inputs, reports::Tally& tally) const {
  for (const auto& [root, histograms] : by_root_) {
    for (size_t table = 0; table < histograms.size(); ++table) {
      const std::string name = prefix(inputs, root.first, table).append(tables.name(root.second));
      for (const auto& [checks, times] : histograms[table].counts) tally.sample(name, checks, times);
    }
  }
}

reports::Metrics match_metrics(const tables::TargetTables& tables, const reports::Tally& tally) {
  reports::Metrics metrics = {{"rules", tables.selection.rules.size()}};
  if (!tables.selection.left_out.empty()) metrics["patterns_left_out"] = tables.selection.left_out.size();
  const Inputs inputs = reported_inputs(tally);
  for (const Selector selector : selectors) {
    for (size_t table = 0; table < counted_tables.size(); ++table) {
      const std::string name =
          fmt::format("{}{}/", selector == Selector::GlobalISel ? "" : "dag/", counted_tables[table]);
      const std::string roots = prefix(inputs, selector, table);
      metrics[name + "mean_checks"] = {tally, {reports::Formula::Kind::Mean, roots}};
      metrics[name + "p99_checks"] = {tally, {reports::Formula::Kind::Tail, roots}};
      metrics[name + "max_checks"] = {tally, {reports::Formula::Kind::Max, roots}};
      if (table < tables::match_layout_names.size())
        metrics[name + "table_bytes"] = table_bytes(tables, selector, table);
    }
  }
  return metrics;
}

std::string describe_match_counts(const tables::TargetTables& tables, const reports::Tally& tally) {
  const Inputs inputs = reported_inputs(tally);
  std::string text;
  for (const Selector selector : selectors) {
    const Summary summary = summarise(tally, inputs, selector);
    text += fmt::format(
        "{}: checks on {} (mean, 99th percentile, most)\n{:<28}{:>9}", selector_names[static_cast<size_t>(selector)],
        inputs == Inputs::Programs ? "the programs' selections" : "inputs made from the rules", "root", "inputs");
    for (const std::string_view name : counted_tables) text += fmt::format(" |{:>20}", name);
    text += "\n";
    for (const auto& [root, histograms] : summary.by_root) text += describe_row(root, histograms);
    text += describe_row("all", summary.overall) + fmt::format("{:<37}", "table bytes");
    for (size_t layout = 0; layout < tables::match_layout_names.size(); ++layout) {
      text += fmt::format(" |{:>20}", table_bytes(tables, selector, layout));
    }
    text += "\n\n";
  }
  return text;
}

}  // namespace lockstep::fuzz
