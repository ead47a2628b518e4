// Text that is not ours appears only in code spans and fenced blocks. Escaping would not do: a forge still turns an
// escaped "@name" into a mention, and a bare address into a link.

#include <fmt/core.h>

#include <algorithm>

#include "reports/ci_files.hpp"
#include "reports/text.hpp"
#include "reports/verdict.hpp"

namespace lockstep::reports {
namespace {

constexpr size_t max_items = 20;
constexpr size_t findings_with_cases = 5;
constexpr size_t max_span_bytes = 200;
constexpr size_t max_block_bytes = 2000;
/// GitHub takes 65,536 characters in a comment.
constexpr size_t max_summary_bytes = 60000;

std::string cut(std::string_view bytes, size_t limit) {
  return printable(bytes.substr(0, limit)) + (bytes.size() > limit ? "…" : "");
}

// Longer than any run of backticks in the text.
std::string fence_for(std::string_view text, size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fence;
}

std::string span(std::string_view bytes) {
  std::string text = cut(bytes, max_span_bytes);
  std::ranges::replace(text, '\n', ' ');
  if (text.empty()) return text;
  const bool padded = text.front() == '`' || text.back() == '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence_for(text, 1), padded ? " " : "", text);
}

// A bar ends a table's cell even inside a code span.
std::string cell(std::string name) {
  std::ranges::replace(name, '|', '/');
  return span(name);
}

std::string block(std::string_view language, std::string text) {
  if (!text.ends_with('\n')) text += '\n';
  return fmt::format("{0}{1}\n{2}{0}\n\n", fence_for(text, 3), language, text);
}

template <typename Items, typename Line>
std::string section(std::string_view heading, const Items& items, Line line) {
  if (items.empty()) return "";
  std::string text = fmt::format("### {}\n\n", heading);
  for (size_t index = 0; index < std::min(items.size(), max_items); ++index) text += "- " + line(items[index]) + '\n';
  if (items.size() > max_items) text += fmt::format("- and {} more\n", grouped(items.size() - max_items));
  return text + '\n';
}

std::string checks_table(const Report& report) {
  std::string text =
      "| Check | Cases | Agree | Disagree | Known | Inconclusive | Crash |\n|---|--:|--:|--:|--:|--:|--:|\n";
  for (const CheckResult& check : report.checks) {
    text += fmt::format("| {} | {} |", cell(check.name), grouped(check.tally.cases()));
    for (const uint64_t count : check.tally.outcomes) text += fmt::format(" {} |", grouped(count));
    text += '\n';
  }
  return text + '\n';
}

std::string scores_table(const Report& report) {
  std::string rows;
  for (const CheckResult& check : report.checks) {
    for (const auto& [name, catalogue] : check.tally.catalogues) {
      if (name == conformance_catalogue) continue;
      const Score total = score(catalogue);
      rows += fmt::format("| {} | {} of {} | {} |\n", cell(name), grouped(total.met), grouped(total.total),
                          format_percent(total.percent()));
    }
  }
  return rows.empty() ? rows : "| Score | Met | Share |\n|---|--:|--:|\n" + rows + '\n';
}

std::string finding_case(const Report& report, const std::string& folder, const JudgedFinding& judged) {
  const Finding& finding = *judged.finding;
  constexpr size_t detail_lines = 12;
  return fmt::format(
      "<details><summary><code>{}</code></summary>\n\n{}{}{}</details>\n\n", judged.id,
      block("text", cut(describe(finding, "", detail_lines), max_block_bytes)),
      block(finding.example.name.ends_with(".ll") ? "llvm" : "text", cut(finding.example.text, max_block_bytes)),
      block("sh", replay_command(report, folder, judged.check, finding)));
}

}  // namespace

std::string to_markdown(const Report& report, const std::string& folder, const Review& review) {
  const Verdict verdict = judge(report, review);
  const auto with_novelty = [&](Novelty novelty) {
    std::vector<JudgedFinding> chosen;
    for (const JudgedFinding& judged : verdict.findings) {
      if (judged.novelty == novelty) chosen.push_back(judged);
    }
    return chosen;
  };
  const auto present = [](const JudgedFinding& judged) {
    return span(finding_label(*judged.finding)) + ' ' + span(finding_note(*judged.finding));
  };
  const auto past = [](const PastFinding& finding) { return span(finding.title) + ' ' + span(finding.summary); };
  const Comparison comparison = review.comparison.value_or(Comparison());
  std::vector<std::string> parts = {
      section("New findings", with_novelty(Novelty::New), present),
      section("Worse than the baseline", verdict.regressions, span),
      section("Fixed", comparison.fixed, past),
      section("Did not run", verdict.not_run,
              [](const Omission& each) { return span(each.name) + ' ' + span(each.reason); }),
      section("Warnings", report.warnings, span),
      checks_table(report),
      scores_table(report),
      section("Also in the baseline", with_novelty(Novelty::Persisting), present),
      section("Known", with_novelty(Novelty::Known), present),
      section("In the baseline, and not checked again", comparison.not_rechecked, past)};
  for (size_t index = 0; index < std::min(verdict.new_count, findings_with_cases); ++index) {
    parts.push_back(finding_case(report, folder, verdict.findings[index]));
  }
  std::string text =
      fmt::format("## Lockstep {}: {}\n\n", state_labels[static_cast<size_t>(verdict.state)], verdict.headline);
  for (const std::string& part : parts) {
    if (text.size() + part.size() <= max_summary_bytes) text += part;
  }
  return text + fmt::format("Seed {}, description {}, lockstep {}. `index.html` has the rest.\n\n{}\n", report.seed,
                            span(report.description_hash), span(report.version), our_mark);
}

}  // namespace lockstep::reports
