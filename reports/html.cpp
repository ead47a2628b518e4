#include "reports/html.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <kainjow/mustache.hpp>

#include "reports/page.hpp"
#include "reports/text.hpp"

namespace lockstep::reports {
namespace {

using kainjow::mustache::data;
using kainjow::mustache::list;
using kainjow::mustache::object;

constexpr size_t max_shown_bytes = 16384;
constexpr size_t findings_shown_open = 3;

// The template escapes markup; this deals with what is not text at all.
std::string shown(std::string_view bytes) {
  const std::string text = printable(bytes.substr(0, max_shown_bytes));
  return bytes.size() > max_shown_bytes ? text + "\n[cut here; the finding's folder has the rest]" : text;
}

data row(std::string_view label, std::string_view text) {
  return object{{"label", shown(label)}, {"text", shown(text)}};
}

data check_data(const CheckResult& check) {
  list outcomes;
  for (size_t outcome = 0; outcome < outcome_names.size(); ++outcome) {
    const uint64_t count = check.tally.outcomes[outcome];
    outcomes.emplace_back(object{{"outcome", std::string(outcome_names[outcome])},
                                 {"count", grouped(count)},
                                 {"weight", std::to_string(count)},
                                 {"some", data(count != 0)}});
  }
  list metrics;
  for (const auto& [name, value] : all_metrics(check)) {
    std::string label = name;
    std::ranges::replace(label, '_', ' ');
    metrics.push_back(row(label, format_metric(value)));
  }
  return object{{"name", check.name},
                {"failed", data(!check.tally.findings.empty())},
                {"cases", grouped(check.tally.cases())},
                {"seconds", fmt::format("{:.1f}", check.cpu_seconds)},
                {"outcomes", outcomes},
                {"has_metrics", data(!metrics.empty())},
                {"metrics", metrics}};
}

object finding_data(const CheckResult& check, const Finding& finding) {
  list details = {row("cause", finding.cause)};
  if (finding.words) details.push_back(row("words", format_words(*finding.words)));
  for (const Detail& detail : finding.details) details.push_back(row(detail.label, detail.text));
  return {{"id", finding_id(check.name, finding)},
          {"title", finding_title(check.name, finding)},
          {"summary", shown(finding.summary)},
          {"times", counted(finding.count, "time")},
          {"file", finding_file(check.name, finding)},
          {"case", shown(finding.example.text)},
          {"details", details}};
}

list run_data(const Report& report) {
  list rows = {row("command", shell_line(report.command)), row("lockstep", report.version),
               row("seed", std::to_string(report.seed)), row("description", report.description_hash)};
  if (report.shard_count > 1)
    rows.push_back(row("shard", fmt::format("{}/{}", report.shard_index, report.shard_count)));
  for (const Tool& tool : report.tools) {
    rows.push_back(row(tool.name, tool.absence.empty() ? (tool.version.empty() ? "ran" : tool.version) : "not run"));
  }
  return rows;
}

}  // namespace

std::string to_html(const Report& report, const std::string& folder) {
  list checks;
  list findings;
  for (const CheckResult& check : report.checks) {
    checks.push_back(check_data(check));
    for (const auto& [key, finding] : check.tally.findings) {
      object fields = finding_data(check, finding);
      fields.emplace("command", shown(replay_command(report, folder, check.name, finding)));
      fields.emplace("open", data(findings.size() < findings_shown_open));
      findings.emplace_back(fields);
    }
  }
  list absent;
  for (const Tool& tool : report.tools) {
    if (!tool.absence.empty()) absent.push_back(row(tool.name, tool.absence));
  }
  const object page = {{"state", !findings.empty() ? "fail"
                                 : report.complete ? "pass"
                                                   : "incomplete"},
                       {"verdict", verdict(report)},
                       {"absent", absent},
                       {"checks", checks},
                       {"has_findings", data(!findings.empty())},
                       {"findings", findings},
                       {"run", run_data(report)}};
  return kainjow::mustache::mustache(std::string(page_template)).render(page);
}

bool is_our_page(std::string_view html) {
  return html.find(R"(<meta name="generator" content="lockstep">)") != std::string_view::npos;
}

}  // namespace lockstep::reports
