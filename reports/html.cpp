// The verdict, the checks and the facts of the run are plain HTML, so they show where a CI service forbids scripts. The
// page's script draws the rest from embedded JSON, and only what is open, which keeps 10,000 findings quick.

#include "reports/html.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <kainjow/mustache.hpp>

#include "reports/page_files.hpp"
#include "reports/storage.hpp"
#include "reports/text.hpp"
#include "reports/verdict.hpp"

namespace lockstep::reports {
namespace {

using kainjow::mustache::data;
using kainjow::mustache::list;
using kainjow::mustache::object;

constexpr size_t max_shown_bytes = 2000;
constexpr size_t items_in_verdict = 4;
constexpr size_t findings_without_script = 200;
constexpr std::array<std::string_view, 9> check_names = {"roundtrip", "encoding",   "step",  "execution", "match",
                                                         "schedule",  "allocation", "proof", "mutation"};

// The template escapes markup; this deals with what is not text at all.
std::string shown(std::string_view bytes) {
  return printable(bytes.substr(0, max_shown_bytes)) + (bytes.size() > max_shown_bytes ? "…" : "");
}

object row(std::string_view label, std::string_view text) { return {{"label", shown(label)}, {"text", shown(text)}}; }

object finding_row(const JudgedFinding& judged) {
  object fields = row(finding_label(*judged.finding), finding_note(*judged.finding));
  fields.emplace("id", judged.id);
  fields.emplace("status", std::string(novelty_names[static_cast<size_t>(judged.novelty)]));
  return fields;
}

template <typename Items, typename Row>
data column(const Items& items, size_t count, size_t limit, Row make_row) {
  list rows;
  for (size_t index = 0; index < std::min(count, limit); ++index) rows.emplace_back(make_row(items[index]));
  return object{{"count", grouped(count)},
                {"some", data(count != 0)},
                {"items", rows},
                {"more", count > limit ? data(grouped(count - limit)) : data(false)}};
}

data check_data(const CheckResult& check, const Verdict& verdict) {
  list outcomes;
  for (size_t outcome = 0; outcome < outcome_names.size(); ++outcome) {
    const uint64_t count = check.tally.outcomes[outcome];
    outcomes.emplace_back(object{{"outcome", std::string(outcome_names[outcome])},
                                 {"count", grouped(count)},
                                 {"weight", std::to_string(count)},
                                 {"some", data(count != 0)}});
  }
  const bool failed = std::ranges::any_of(verdict.findings, [&](const JudgedFinding& judged) {
    return judged.check == check.name && judged.novelty == Novelty::New;
  });
  return object{{"name", shown(check.name)},
                {"state", failed                     ? "fail"
                          : check.tally.cases() == 0 ? "incomplete"
                                                     : "pass"},
                {"cases", grouped(check.tally.cases())},
                {"seconds", fmt::format("{:.1f}", check.cpu_seconds)},
                {"outcomes", outcomes}};
}

std::string start_time(const Report& report) {
  constexpr uint64_t year_10000 = 253402300800;
  if (report.started == 0 || report.started >= year_10000) return "";
  return fmt::format("{:%Y-%m-%d %H:%M} UTC", fmt::gmtime(static_cast<std::time_t>(report.started)));
}

list run_data(const Report& report, const Review& review) {
  list rows = {row("command", shell_line(report.command)), row("lockstep", report.version),
               row("seed", std::to_string(report.seed)), row("description", report.description_hash)};
  if (report.shard_count > 1 && report.shards.empty()) {
    rows.emplace_back(row("shard", fmt::format("{}/{}", report.shard_index, report.shard_count)));
  }
  for (const Tool& tool : report.tools) {
    rows.emplace_back(row(tool.name, !tool.absence.empty()  ? "not run: " + tool.absence
                                     : tool.version.empty() ? "ran"
                                                            : tool.version));
  }
  if (review.comparison) rows.emplace_back(row("baseline", review.comparison->baseline));
  for (const Source& source : review.sources) rows.emplace_back(row("from " + source.folder, source.command));
  return rows;
}

object verdict_data(const Report& report, const Review& review, const Verdict& verdict) {
  const std::vector<PastFinding> fixed = review.comparison ? review.comparison->fixed : std::vector<PastFinding>();
  std::string other_checks;
  for (const std::string_view name : check_names) {
    if (find_check(report, name) == nullptr) other_checks.append(other_checks.empty() ? "" : ", ").append(name);
  }
  list regressions;
  for (const std::string& line : verdict.regressions) regressions.emplace_back(shown(line));
  list warnings;
  for (const std::string& line : report.warnings) warnings.emplace_back(shown(line));
  const auto past_row = [](const PastFinding& finding) { return row(finding.title, finding.summary); };
  const auto omission_row = [](const Omission& omission) { return row(omission.name, omission.reason); };
  const size_t others = verdict.findings.size() - verdict.new_count;
  return {{"state", std::string(state_names[static_cast<size_t>(verdict.state)])},
          {"headline", verdict.headline},
          {"started", start_time(report)},
          {"regressions", regressions},
          {"warnings", warnings},
          {"has_baseline", data(review.comparison.has_value())},
          {"new", column(verdict.findings, verdict.new_count, items_in_verdict, finding_row)},
          {"not_new", others == 0 ? data(false) : data(counted(others, "other finding"))},
          {"fixed", column(fixed, fixed.size(), items_in_verdict, past_row)},
          {"not_run", column(verdict.not_run, verdict.not_run.size(), verdict.not_run.size(), omission_row)},
          {"other_checks", other_checks.empty() ? data(false) : data(other_checks)}};
}

}  // namespace

std::string to_html(const Report& report, const std::string& folder, const Review& review) {
  const Verdict verdict = judge(report, review);
  list checks;
  for (const CheckResult& check : report.checks) checks.push_back(check_data(check, verdict));
  object page = verdict_data(report, review, verdict);
  page.emplace("checks", checks);
  page.emplace("findings", column(verdict.findings, verdict.findings.size(), findings_without_script, finding_row));
  page.emplace("run", run_data(report, review));
  page.emplace("style", std::string(page_style));
  page.emplace("script", std::string(page_script));
  page.emplace("data", to_page_data(report, folder, review));
  return kainjow::mustache::mustache(std::string(page_template)).render(page);
}

bool is_our_page(std::string_view html) {
  return html.find(R"(<meta name="generator" content="lockstep">)") != std::string_view::npos;
}

}  // namespace lockstep::reports
