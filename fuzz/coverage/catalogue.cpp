#include "fuzz/coverage/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "fuzz/coverage/points.hpp"

namespace lockstep::fuzz::coverage {
namespace {

using reports::Standing;
using tables::Selector;

constexpr std::string_view histogram_name = "coverage";

struct SelectorNames {
  Selector selector;
  std::string_view title;
  std::string_view metric;
  isel::RewriteRow::Selectors alone;
};

constexpr std::array<SelectorNames, 2> selectors = {
    {{Selector::GlobalISel, "GlobalISel", "global_isel", isel::RewriteRow::Selectors::GlobalISel},
     {Selector::SelectionDag, "SelectionDAG", "selection_dag", isel::RewriteRow::Selectors::SelectionDag}}};

std::string rule_catalogue(const SelectorNames& names) { return fmt::format("coverage/{} rules", names.title); }

uint64_t programs_at(const reports::Histogram& seen, Point point) {
  const auto found = seen.counts.find(point.key());
  return found == seen.counts.end() ? 0 : found->second;
}

reports::Row make_row(uint64_t programs) {
  return {.standing = programs == 0 ? Standing::Missed : Standing::Met,
          .status = programs == 0 ? "not covered" : "covered",
          .counts = {{"programs", programs}}};
}

void list_rules(const tables::TargetTables& tables, const SelectorNames& names, const reports::Histogram& seen,
                reports::Tally& tally) {
  const std::string catalogue = rule_catalogue(names);
  reports::ByName<unsigned> namesakes;
  for (const tables::RuleId id : IdRange<tables::RuleId>{0, tables.selection.rules.size()}) {
    const tables::RuleRow& rule = tables.selection[id];
    std::string name(tables[rule.text]);
    if (const unsigned count = ++namesakes[name]; count > 1) name += fmt::format(" #{}", count);
    if (names.selector == Selector::GlobalISel && !rule.in_global_isel) continue;
    reports::Row row = make_row(programs_at(seen, Point::of(names.selector, id)));
    if (row.standing == Standing::Missed &&
        programs_at(seen, Point::of(names.selector, id, Point::Kind::RuleSelected)) != 0) {
      row.standing = Standing::Partial;
      row.status = "selected but never run";
    }
    row.group = tables[rule.origin.file];
    row.source = fmt::format("{}:{}", row.group, rule.origin.line);
    tally.list(catalogue, name, row);
  }
}

void list_rewrites(const SelectorNames& names, const reports::Histogram& seen, reports::Tally& tally) {
  for (size_t number = 0; number < isel::rewrite_rows.size(); ++number) {
    const isel::RewriteRow& rewrite = isel::rewrite_rows[number];
    if (rewrite.selectors != names.alone && rewrite.selectors != isel::RewriteRow::Selectors::Both) continue;
    reports::Row row =
        make_row(programs_at(seen, {Point::Kind::Rewrite, names.selector, static_cast<uint16_t>(number)}));
    row.group = names.title;
    row.note = rewrite.description;
    tally.list(rewrite.is_combine ? "coverage/combines" : "coverage/legaliser actions",
               fmt::format("{}: {}", names.title, rewrite.name), row);
  }
}

}  // namespace

void record(std::vector<uint64_t>& keys, reports::Tally& tally) {
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  reports::Histogram& seen = tally.histograms[std::string(histogram_name)];
  uint64_t previous = UINT64_MAX;
  for (const uint64_t key : keys) {
    const Point point = Point::from_key(key);
    const uint64_t reported = Point{point.kind, point.selector, point.number}.key();
    if (reported != previous) seen.add(reported);
    previous = reported;
  }
  std::erase_if(keys, [](uint64_t key) { return Point::from_key(key).kind == Point::Kind::RuleSelected; });
}

void list(const tables::TargetTables& tables, reports::Tally& tally) {
  const reports::Histogram seen = tally.histogram(histogram_name);
  tally.histograms.erase(std::string(histogram_name));
  for (const SelectorNames& names : selectors) {
    list_rules(tables, names, seen, tally);
    list_rewrites(names, seen, tally);
  }
}

void add_metrics(const reports::Tally& tally, reports::Metrics& metrics) {
  using enum reports::Formula::Kind;
  for (const SelectorNames& names : selectors) {
    for (const auto& [name, kind] : {std::pair("rules", Total), {"rules_covered", Met}, {"percent", Score}}) {
      metrics[fmt::format("coverage/{}/{}", names.metric, name)] =
          reports::Metric(tally, {kind, rule_catalogue(names)});
    }
  }
}

}  // namespace lockstep::fuzz::coverage
