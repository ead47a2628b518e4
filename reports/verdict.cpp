#include "reports/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "reports/counters.hpp"
#include "reports/text.hpp"

namespace lockstep::reports {
namespace {

std::vector<JudgedFinding> judge_findings(const Report& report, const Review& review) {
  std::vector<JudgedFinding> findings;
  for (const CheckResult& check : report.checks) {
    for (const auto& [key, finding] : check.tally.findings) {
      JudgedFinding judged{check.name, &finding, finding_id(check.name, finding)};
      if (review.comparison && review.comparison->persisting.contains(judged.id)) judged.novelty = Novelty::Persisting;
      if (!finding.known.empty()) judged.novelty = Novelty::Known;
      findings.push_back(std::move(judged));
    }
  }
  std::ranges::stable_sort(findings, {}, [](const JudgedFinding& judged) {
    return std::pair(judged.novelty, judged.finding->kind != "wrong-value");
  });
  return findings;
}

/// Why a check that had cases cannot be called clean, even with no finding; or nothing.
std::string doubt_about(const Tally& tally) {
  if (tally.cases() != 0 && tally[Outcome::Inconclusive] == tally.cases()) return "every case was inconclusive";
  const uint64_t untriaged = tally.counter(untriaged_counter);
  return untriaged == 0 ? "" : counted(untriaged, "failing case") + " not triaged";
}

std::vector<Omission> find_omissions(const Report& report, const Review& review) {
  std::vector<Omission> omissions;
  if (!report.shards.empty()) {
    const bool one = report.shards.size() + 1 == report.shard_count;
    omissions.push_back(
        {fmt::format("shard{} {} of {}", one ? "" : "s", missing_shards(report), report.shard_count), "missing"});
  }
  for (const CheckResult& check : report.checks) {
    if (check.tally.cases() == 0) omissions.push_back({check.name, "it had no case"});
    if (std::string doubt = doubt_about(check.tally); !doubt.empty())
      omissions.push_back({check.name, std::move(doubt)});
  }
  for (const Tool& tool : report.tools) {
    if (!tool.absence.empty()) omissions.push_back({tool.name, tool.absence});
  }
  if (!review.comparison) return omissions;
  for (const std::string& name : review.comparison->dropped) omissions.push_back({name, "only the baseline has it"});
  return omissions;
}

std::string headline(const Report& report, const Review& review, const Verdict& verdict, uint64_t cases) {
  if (cases == 0 && verdict.findings.empty()) return "Nothing ran";
  const std::string_view noun =
      review.comparison || verdict.findings.size() != verdict.new_count ? "new finding" : "finding";
  std::string text = verdict.new_count == 0 ? fmt::format("No {}s", noun) : counted(verdict.new_count, noun);
  text += " in " + counted(cases, "case");
  if (const size_t worse = verdict.regressions.size(); worse != 0) {
    text += fmt::format(", {} {}", verdict.new_count == 0 ? "but" : "and", counted(worse, "figure")) + " got worse";
  }
  if (!report.shards.empty())
    return text + ", but the run lacks " + counted(report.shard_count - report.shards.size(), "shard");
  return report.complete ? text : text + ", but the run is not finished";
}

}  // namespace

Verdict judge(const Report& report, const Review& review) {
  Verdict verdict{.findings = judge_findings(report, review), .not_run = find_omissions(report, review)};
  verdict.new_count = std::ranges::count(verdict.findings, Novelty::New, &JudgedFinding::novelty);
  if (review.comparison) {
    for (const Change& change : review.comparison->changes) {
      if (!change.regressed) continue;
      verdict.regressions.push_back(fmt::format("{}: {} {} from {} to {}", change.check, change.name,
                                                change.after < change.before ? "fell" : "rose",
                                                format_percent(change.before), format_percent(change.after)));
    }
  }
  uint64_t cases = 0;
  for (const CheckResult& check : report.checks) cases += check.tally.cases();
  const auto is_in_doubt = [](const CheckResult& check) { return !doubt_about(check.tally).empty(); };
  if (!is_whole(report) || cases == 0 || std::ranges::any_of(report.checks, is_in_doubt))
    verdict.state = State::Incomplete;
  if (verdict.new_count != 0 || !verdict.regressions.empty()) verdict.state = State::Fail;
  verdict.headline = headline(report, review, verdict, cases);
  return verdict;
}

std::string finding_label(const Finding& finding) {
  return finding.cause.empty() ? finding.kind : finding.kind + ": " + finding.cause;
}

std::string finding_note(const Finding& finding) {
  const std::string& origin = finding.family.empty() ? finding.compiler : finding.family;
  if (finding.summary == finding.cause) return origin;
  return finding.summary.find(origin) != std::string::npos ? finding.summary : finding.summary + " · " + origin;
}

std::string format_percent(double percent) {
  constexpr double nearly_all = 99.9;
  return percent >= 100 ? "100%" : fmt::format("{:.1f}%", std::min(percent, nearly_all));
}

}  // namespace lockstep::reports
