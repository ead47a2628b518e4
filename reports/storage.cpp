#include "reports/storage.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "reports/json.hpp"
#include "reports/text.hpp"

namespace lockstep::reports {
namespace {

constexpr std::string_view generator = "lockstep";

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

Json describe(const Report& report, const CheckResult& check, const Finding& finding, const std::string& folder) {
  Json result = {{"id", finding_id(check.name, finding)},
                 {"check", check.name},
                 {"kind", finding.kind},
                 {"compiler", finding.compiler},
                 {"cause", finding.cause},
                 {"summary", finding.summary},
                 {"count", finding.count},
                 {"index", finding.index},
                 {"details", store(finding.details)},
                 {"file", finding_file(check.name, finding)},
                 {"command", replay_command(report, folder, check.name, finding)}};
  if (finding.words) {
    result["mask"] = fmt::format("{:#010x}", finding.words->mask);
    result["value"] = fmt::format("{:#010x}", finding.words->value);
  }
  return result;
}

}  // namespace

std::string to_json(const Report& report, const std::string& folder) {
  Json checks = Json::array();
  Json findings = Json::array();
  for (const CheckResult& check : report.checks) {
    checks.push_back(describe(check));
    for (const auto& [key, finding] : check.tally.findings)
      findings.push_back(describe(report, check, finding, folder));
  }
  Json tools = Json::array();
  for (const Tool& tool : report.tools) {
    tools.push_back({{"name", tool.name}, {"version", tool.version}, {"ran", tool.absence.empty()}});
    if (!tool.absence.empty()) tools.back()["reason"] = tool.absence;
  }
  return dump({{"schema", schema_version},
               {"generator", generator},
               {"version", report.version},
               {"command", report.command},
               {"seed", report.seed},
               {"shard", {{"index", report.shard_index}, {"count", report.shard_count}}},
               {"description_hash", report.description_hash},
               {"complete", report.complete},
               {"tools", std::move(tools)},
               {"checks", std::move(checks)},
               {"findings", std::move(findings)}},
              2);
}

std::optional<std::vector<std::string>> finding_files(std::string_view json) {
  try {
    const Json report = Json::parse(json);
    if (report.at("generator") != generator || report.at("schema") != schema_version) return std::nullopt;
    std::vector<std::string> files;
    for (const Json& finding : report.at("findings")) files.push_back(finding.at("file"));
    return files;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace lockstep::reports
