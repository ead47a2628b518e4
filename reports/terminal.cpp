// The summary that a run prints: `summarise` of text.hpp.

#include <fmt/core.h>

#include <algorithm>

#include "reports/text.hpp"
#include "reports/verdict.hpp"

namespace lockstep::reports {
namespace {

constexpr size_t findings_on_terminal = 10;
constexpr size_t detail_lines_on_terminal = 4;

std::string summarise_findings(const Report& report, const Verdict& verdict, const std::string& folder) {
  std::string text;
  for (const CheckResult& check : report.checks) {
    size_t seen = 0;
    for (const JudgedFinding& judged : verdict.findings) {
      if (judged.check != check.name || judged.novelty != Novelty::New || seen++ >= findings_on_terminal) continue;
      text += fmt::format("{}\n{}  $ {}\n\n", finding_title(check.name, *judged.finding),
                          describe(*judged.finding, "  ", detail_lines_on_terminal),
                          replay_command(report, folder, check.name, *judged.finding));
    }
    if (seen > findings_on_terminal) {
      text += fmt::format("{}: {} more in the report\n\n", printable(check.name), grouped(seen - findings_on_terminal));
    }
  }
  return text;
}

std::string summarise_checks(const Report& report) {
  size_t width = outcome_names[static_cast<size_t>(Outcome::Disagree)].size();
  for (const CheckResult& check : report.checks) width = std::max(width, grouped(check.tally.cases()).size());
  const auto cell = [&](std::string_view text, std::string_view heading) {
    return fmt::format("  {:>{}}", text, std::max(width, heading.size()));
  };
  std::string text = fmt::format("{:10}{}", "check", cell("cases", ""));
  for (const std::string_view name : outcome_names) text += cell(name, name);
  text += "    CPU s\n";
  for (const CheckResult& check : report.checks) {
    text += fmt::format("{:10}{}", check.name, cell(grouped(check.tally.cases()), ""));
    for (size_t outcome = 0; outcome < outcome_names.size(); ++outcome) {
      text += cell(grouped(check.tally.outcomes[outcome]), outcome_names[outcome]);
    }
    text += fmt::format("{:9.1f}\n", check.cpu_seconds);
  }
  return text;
}

std::string summarise_words(const Report& report) {
  constexpr std::string_view prefix = "words/";
  std::string text;
  for (const CheckResult& check : report.checks) {
    for (const auto& [name, amount] : check.tally.counters) {
      if (!name.starts_with(prefix) || amount == 0) continue;
      std::string label = name.substr(prefix.size());
      std::ranges::replace(label, '_', ' ');
      text += fmt::format("{}{} {}", text.empty() ? "Words: " : ", ", grouped(amount), label);
    }
  }
  return text.empty() ? text : text + '\n';
}

std::string summarise_scores(const Report& report) {
  std::string text;
  for (const CheckResult& check : report.checks) {
    for (const auto& [name, catalogue] : check.tally.catalogues) {
      if (name == conformance_catalogue) continue;
      const Score rows = score(catalogue);
      text += fmt::format("{}: {} of {} ({})\n", name, grouped(rows.met), grouped(rows.total),
                          format_percent(rows.percent()));
    }
  }
  return text;
}

std::string summarise_tools(const Report& report) {
  std::string text;
  for (const Tool& tool : report.tools) {
    if (!tool.absence.empty()) continue;
    text += (text.empty() ? "Oracles: " : ", ") + tool.name + (tool.version.empty() ? "" : ' ' + tool.version);
  }
  return text.empty() ? text : text + '\n';
}

std::string summarise_verdict(const Report& report, const Review& review, const Verdict& verdict) {
  std::string text;
  for (const Omission& omission : verdict.not_run)
    text += fmt::format("Not run: {} ({})\n", omission.name, omission.reason);
  for (const std::string& warning : report.warnings) text += fmt::format("Warning: {}\n", warning);
  const size_t known = std::ranges::count(verdict.findings, Novelty::Known, &JudgedFinding::novelty);
  if (known != 0) text += fmt::format("Known: {}\n", counted(known, "finding"));
  if (const std::optional<Comparison>& comparison = review.comparison) {
    text += fmt::format("Against {}: {} new, {} fixed, {} still there, {} not checked again\n", comparison->baseline,
                        grouped(verdict.new_count), grouped(comparison->fixed.size()),
                        grouped(verdict.findings.size() - verdict.new_count - known),
                        grouped(comparison->not_rechecked.size()));
  }
  for (const std::string& regression : verdict.regressions) text += fmt::format("Worse: {}\n", regression);
  return text + fmt::format("{}: {}.\n", state_labels[static_cast<size_t>(verdict.state)], verdict.headline);
}

}  // namespace

std::string summarise(const Report& report, const std::string& folder) { return summarise(report, folder, {}); }

std::string summarise(const Report& report, const std::string& folder, const Review& review) {
  const Verdict verdict = judge(report, review);
  return summarise_findings(report, verdict, folder) +
         printable(fmt::format("{}\n{}{}{}{}Report: {}/index.html\n", summarise_checks(report), summarise_words(report),
                               summarise_scores(report), summarise_tools(report),
                               summarise_verdict(report, review, verdict), folder));
}

}  // namespace lockstep::reports
