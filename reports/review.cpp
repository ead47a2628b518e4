#include "reports/review.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "reports/causes.hpp"
#include "reports/counters.hpp"
#include "reports/text.hpp"
#include "reports/verdict.hpp"

namespace lockstep::reports {
namespace {

// Other scores, such as that of a random sample of mutants, move from night to night with no fault.
constexpr std::string_view coverage_topic = "coverage";
// So that a change of exactly the threshold passes, however the two percentages were rounded.
constexpr double tolerance = 1e-9;

double inconclusive_percent(const Tally& tally) {
  const uint64_t steered = std::min(tally.counter(steered_counter), tally[Outcome::Inconclusive]);
  return 100 * static_cast<double>(tally[Outcome::Inconclusive] - steered) /
         static_cast<double>(std::max<uint64_t>(tally.cases() - steered, 1));
}

bool has_run(const Report& report, std::string_view tool) {
  return std::ranges::any_of(report.tools, [&](const Tool& each) { return each.name == tool && each.absence.empty(); });
}

void compare_figures(const CheckResult& now, const CheckResult& before, const Thresholds& thresholds,
                     Comparison& comparison) {
  for (const auto& [name, catalogue] : before.tally.catalogues) {
    const auto found = now.tally.catalogues.find(name);
    if (found == now.tally.catalogues.end()) {
      comparison.dropped.push_back(name);
      continue;
    }
    Change change{now.name, name, score(catalogue).percent(), score(found->second).percent()};
    change.regressed = name.substr(0, name.find('/')) == coverage_topic &&
                       change.before - change.after > thresholds.coverage_drop + tolerance;
    comparison.changes.push_back(std::move(change));
  }
  if (before.tally.cases() == 0) return;
  Change change{now.name, "inconclusive", inconclusive_percent(before.tally), inconclusive_percent(now.tally)};
  change.regressed = change.after - change.before > thresholds.inconclusive_rise + tolerance;
  comparison.changes.push_back(std::move(change));
}

/// Whether any finding has the cause of the earlier one. Those that do are noted as persisting.
bool note_same_cause(const CheckResult& now, const Finding& earlier, Comparison& comparison) {
  if (earlier.patterns.empty()) return false;
  bool is_found = false;
  for (const auto& [key, finding] : now.tally.findings) {
    if (!share_pattern(finding, earlier)) continue;
    comparison.persisting.insert(finding_id(now.name, finding));
    is_found = true;
  }
  return is_found;
}

}  // namespace

Comparison compare(const Report& report, const Report& baseline, const Thresholds& thresholds) {
  Comparison comparison;
  std::set<std::string> present;
  for (const CheckResult& check : report.checks) {
    for (const auto& [key, finding] : check.tally.findings) present.insert(finding_id(check.name, finding));
  }
  std::vector<std::string> lost_tools;
  for (const Tool& tool : baseline.tools) {
    if (tool.absence.empty() && !has_run(report, tool.name)) lost_tools.push_back(tool.name);
  }
  for (const CheckResult& before : baseline.checks) {
    const CheckResult* now = find_check(report, before.name);
    const bool ran = now != nullptr && now->tally.cases() != 0;
    if (ran) compare_figures(*now, before, thresholds, comparison);
    if (now == nullptr) comparison.dropped.push_back(before.name);
    for (const auto& [key, finding] : before.tally.findings) {
      std::string id = finding_id(before.name, finding);
      const bool has_other_id = now != nullptr && note_same_cause(*now, finding, comparison);
      if (present.contains(id)) comparison.persisting.insert(id);
      if (present.contains(id) || has_other_id) continue;
      const auto is_its_tool = [&](const std::string& tool) {
        return finding.compiler.substr(0, finding.compiler.find(' ')).ends_with(tool) || finding.family == tool;
      };
      const bool rechecked = ran && is_whole(report) && std::ranges::none_of(lost_tools, is_its_tool);
      (rechecked ? comparison.fixed : comparison.not_rechecked)
          .push_back({std::move(id), finding_label(finding), finding_note(finding)});
    }
  }
  for (const std::string& tool : lost_tools) {
    if (std::ranges::count(report.tools, tool, &Tool::name) == 0) comparison.dropped.push_back(tool);
  }
  return comparison;
}

Night night_of(const Report& report) {
  Night night{.started = report.started, .seed = report.seed, .findings = report.finding_count()};
  for (const CheckResult& check : report.checks) {
    night.cases += check.tally.cases();
    night.inconclusive += check.tally[Outcome::Inconclusive];
    for (const auto& [name, catalogue] : check.tally.catalogues) night.scores[name] = score(catalogue).percent();
  }
  return night;
}

void extend_trend(std::vector<Night>& trend, const std::vector<Night>& earlier) {
  const auto identity = [](const Night& night) {
    return std::tie(night.started, night.seed, night.cases, night.findings);
  };
  std::vector<Night> added;
  for (const Night& night : earlier) {
    if (std::ranges::count(trend, identity(night), identity) == 0) added.push_back(night);
  }
  trend.insert(trend.begin(), added.begin(), added.end());
  if (!trend.empty()) std::ranges::stable_sort(trend.begin(), trend.end() - 1, {}, &Night::started);
  if (trend.size() > max_nights) trend.erase(trend.begin(), trend.end() - max_nights);
}

std::string missing_shards(const Report& report) {
  if (report.shards.empty()) return "";
  std::string text;
  uint64_t next = 0;
  const auto reach = [&](uint64_t held) {
    if (held > next) text += fmt::format("{}{}", text.empty() ? "" : ", ", next);
    if (held > next + 1) text += fmt::format("-{}", held - 1);
    next = held + 1;
  };
  for (const uint64_t held : report.shards) reach(held);
  reach(report.shard_count);
  return text;
}

bool is_whole(const Report& report) { return report.complete && report.shards.empty(); }

const CheckResult* find_check(const Report& report, std::string_view name) {
  const auto found = std::ranges::find(report.checks, name, &CheckResult::name);
  return found == report.checks.end() ? nullptr : &*found;
}

}  // namespace lockstep::reports
