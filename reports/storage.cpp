#include "reports/storage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "reports/json.hpp"
#include "reports/text.hpp"
#include "reports/verdict.hpp"

namespace lockstep::reports {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PastFinding, id, title, summary)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Change, check, name, before, after, regressed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Night, started, seed, cases, findings, inconclusive, scores)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Source, folder, command)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Omission, name, reason)

namespace {

constexpr size_t max_page_field_bytes = 16384;
/// The page's cases and details together stay near this, by cutting each shorter when there are thousands.
constexpr size_t page_text_bytes = size_t{32} << 20;
constexpr size_t min_shown_bytes = 2048;

Json number(double value) {
  const bool whole = value == std::floor(value) && std::abs(value) < 0x1p53;
  return whole ? Json(static_cast<int64_t>(value)) : Json(std::round(value * 1000) / 1000);
}

Json describe(const CheckResult& check) {
  Json metrics = Json::object();
  for (const auto& [name, value] : all_metrics(check)) {
    Json* place = &metrics;
    std::string_view rest = name;
    for (size_t slash = rest.find('/'); slash != std::string_view::npos; slash = rest.find('/')) {
      Json& group = (*place)[std::string(rest.substr(0, slash))];
      if (group.is_number()) break;
      place = &group;
      rest.remove_prefix(slash + 1);
    }
    (*place)[std::string(rest)] = number(value);
  }
  Json result = {{"name", check.name},
                 {"cases", check.tally.cases()},
                 {"cpu_seconds", std::round(check.cpu_seconds * 1000) / 1000},
                 {"metrics", std::move(metrics)}};
  for (size_t outcome = 0; outcome < outcome_names.size(); ++outcome) {
    result[std::string(outcome_names[outcome])] = check.tally.outcomes[outcome];
  }
  return result;
}

Json describe(const Report& report, const JudgedFinding& judged, const std::string& folder) {
  const Finding& finding = *judged.finding;
  Json result = {{"id", judged.id},
                 {"check", judged.check},
                 {"status", novelty_names[static_cast<size_t>(judged.novelty)]},
                 {"kind", finding.kind},
                 {"compiler", finding.compiler},
                 {"cause", finding.cause},
                 {"summary", finding.summary},
                 {"count", finding.count},
                 {"index", finding.index},
                 {"found_size", finding.found_size != 0 ? finding.found_size : finding.example.text.size()},
                 {"details", store(finding.details)},
                 {"file", finding_file(judged.check, finding)},
                 {"command", replay_command(report, folder, judged.check, finding)}};
  const auto add_unless_empty = [&](const char* name, const auto& value) {
    if (!value.empty()) result[name] = value;
  };
  add_unless_empty("family", finding.family);
  add_unless_empty("modes", finding.modes);
  add_unless_empty("patterns", finding.patterns);
  add_unless_empty("confirmation", finding.confirmation);
  add_unless_empty("known", finding.known);
  add_unless_empty("replay_flags", finding.replay_flags);
  if (finding.confirmed || !finding.confirmation.empty()) result["confirmed"] = finding.confirmed;
  if (finding.instructions != 0) result["instructions"] = finding.instructions;
  for (const Case& extra : finding.files) result["files"].push_back(extra_file(judged.check, finding, extra));
  if (finding.words) {
    result["mask"] = fmt::format("{:#010x}", finding.words->mask);
    result["value"] = fmt::format("{:#010x}", finding.words->value);
  }
  return result;
}

Json describe_tallies(const Report& report) {
  Json tallies = Json::object();
  for (const CheckResult& check : report.checks) {
    Json& tally = tallies[check.name] = store_counts(check.tally);
    for (const auto& [name, metric] : check.metrics) {
      const Formula& formula = metric.formula;
      if (formula.kind == Formula::Kind::Fixed) continue;
      tally["formulas"][name] = {{"kind", formula_names[static_cast<size_t>(formula.kind)]},
                                 {"subject", formula.subject},
                                 {"divisor", formula.divisor}};
    }
  }
  return tallies;
}

void add_review(const Review& review, Json& document) {
  if (review.trend.size() > 1) document["trend"] = review.trend;
  if (!review.sources.empty()) document["sources"] = review.sources;
  if (!review.comparison) return;
  document["baseline"] = {{"folder", review.comparison->baseline},
                          {"fixed", review.comparison->fixed},
                          {"not_rechecked", review.comparison->not_rechecked},
                          {"changes", review.comparison->changes}};
}

// All but the timeline and the tallies.
Json describe(const Report& report, const std::string& folder, const Review& review, const Verdict& verdict) {
  Json document = {{"schema", schema_version},
                   {"generator", generator_name},
                   {"version", report.version},
                   {"command", report.command},
                   {"seed", report.seed},
                   {"shard", {{"index", report.shard_index}, {"count", report.shard_count}}},
                   {"description_hash", report.description_hash},
                   {"complete", is_whole(report)},
                   {"started", report.started},
                   {"wall_seconds", number(report.wall_seconds)},
                   {"settings", report.settings},
                   {"replay_flags", report.replay_flags},
                   {"warnings", report.warnings},
                   {"verdict",
                    {{"state", state_names[static_cast<size_t>(verdict.state)]},
                     {"headline", verdict.headline},
                     {"new", verdict.new_count},
                     {"regressions", verdict.regressions},
                     {"not_run", verdict.not_run}}}};
  if (!report.shards.empty()) document["shard"].update({{"held", report.shards}, {"finished", report.complete}});
  for (const char* name : {"tools", "checks", "findings"}) document[name] = Json::array();
  for (const Tool& tool : report.tools) {
    Json entry = {{"name", tool.name}, {"version", tool.version}, {"ran", tool.absence.empty()}};
    if (!tool.absence.empty()) entry["reason"] = tool.absence;
    document["tools"].push_back(std::move(entry));
  }
  for (const CheckResult& check : report.checks) document["checks"].push_back(describe(check));
  Json& findings = document["findings"];
  for (const JudgedFinding& judged : verdict.findings) findings.push_back(describe(report, judged, folder));
  add_review(review, document);
  return document;
}

void make_printable(Json& value, size_t limit) {
  if (value.is_array()) {
    for (Json& item : value) make_printable(item, limit);
  } else if (value.is_object()) {
    Json::object_t members;
    for (auto& [name, member] : value.get_ref<Json::object_t&>()) {
      make_printable(member, limit);
      members.emplace_hint(members.end(), printable(name), std::move(member));
    }
    value = std::move(members);
  } else if (value.is_string()) {
    auto& text = value.get_ref<std::string&>();
    text = printable(std::string_view(text).substr(0, limit)) +
           (text.size() > limit ? "\n[cut here; the report's folder has the rest]" : "");
  }
}

}  // namespace

std::string to_json(const Report& report, const std::string& folder, const Review& review) {
  std::string text = dump(describe(report, folder, review, judge(report, review)), 2);
  // These two are for programs, and would be twenty times as long if they were indented.
  text.resize(text.rfind("\n}"));
  const auto append = [&](std::string_view name, const Json& value) {
    text += fmt::format(",\n  \"{}\": {}", name, dump(value, -1));
    text.pop_back();
  };
  append("timeline", store(report.timeline));
  append("tallies", describe_tallies(report));
  return text + "\n}\n";
}

std::string to_page_data(const Report& report, const std::string& folder, const Review& review) {
  const Verdict verdict = judge(report, review);
  Json document = describe(report, folder, review, verdict);
  document["timeline"] = store(report.timeline);
  document["tallies"] = describe_tallies(report);
  Json findings = std::move(document["findings"]);
  make_printable(document, max_page_field_bytes);
  const size_t limit = std::clamp(page_text_bytes / (2 * findings.size() + 1), min_shown_bytes, max_page_field_bytes);
  for (size_t index = 0; index < findings.size(); ++index) {
    Json& finding = findings[index];
    // It is printable already, and a command that was cut would not be the same command.
    Json command = std::move(finding["command"]);
    finding["case"] = verdict.findings[index].finding->example.text;
    make_printable(finding, limit);
    finding["command"] = std::move(command);
  }
  document["findings"] = std::move(findings);
  std::string text;
  for (const char letter : dump(document, -1)) {
    if (letter == '<') {
      text += "\\u003c";
    } else {
      text += letter;
    }
  }
  return text;
}

}  // namespace lockstep::reports
