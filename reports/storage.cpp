#include "reports/storage.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "backend/support/diagnostic.hpp"
#include "backend/support/file.hpp"
#include "reports/text.hpp"

namespace lockstep::reports {

using Json = nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Histogram, counts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Detail, label, text)

namespace {

constexpr int checkpoint_version = 1;
constexpr std::string_view generator = "lockstep";
// A checkpoint's flags are stored as runs of settled cases.
constexpr size_t max_checkpoint_cases = size_t{1} << 24;

Json store(const Finding& finding) {
  return Json::array({finding.kind, finding.compiler, finding.cause, finding.summary, finding.details,
                      finding.example.name, finding.example.text, finding.count, finding.index,
                      finding.words ? Json::array({finding.words->mask, finding.words->value}) : Json()});
}

Finding load_finding(const Json& row) {
  Finding finding{row.at(0), row.at(1), row.at(2), row.at(3), row.at(4), {row.at(5), row.at(6)}};
  finding.count = row.at(7);
  finding.index = row.at(8);
  if (const Json& words = row.at(9); !words.is_null()) finding.words = {words.at(0), words.at(1)};
  return finding;
}

Json store(const Tally& tally) {
  Json findings = Json::array();
  for (const auto& [key, finding] : tally.findings) findings.push_back(store(finding));
  return {{"outcomes", tally.outcomes},
          {"counters", tally.counters},
          {"histograms", tally.histograms},
          {"findings", std::move(findings)}};
}

Tally load_tally(const Json& stored) {
  Tally tally;
  stored.at("outcomes").get_to(tally.outcomes);
  stored.at("counters").get_to(tally.counters);
  stored.at("histograms").get_to(tally.histograms);
  for (const Json& row : stored.at("findings")) tally.add(load_finding(row));
  return tally;
}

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
                 {"details", finding.details},
                 {"file", finding_file(check.name, finding)},
                 {"command", replay_command(report, folder, check.name, finding)}};
  if (finding.words) {
    result["mask"] = fmt::format("{:#010x}", finding.words->mask);
    result["value"] = fmt::format("{:#010x}", finding.words->value);
  }
  return result;
}

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json store(const std::vector<bool>& flags) {
  Json runs = Json::array();
  for (size_t first = 0; first < flags.size(); ++first) {
    if (!flags[first]) continue;
    size_t last = first;
    while (last + 1 < flags.size() && flags[last + 1]) ++last;
    runs.push_back(Json::array({first, last}));
    first = last;
  }
  return runs;
}

std::vector<bool> load_flags(const Json& runs) {
  std::vector<bool> flags;
  for (const Json& run : runs) {
    const size_t first = run.at(0);
    const size_t last = run.at(1);
    if (first < flags.size() || last < first || last >= max_checkpoint_cases) throw std::range_error("bad case range");
    flags.resize(first, false);
    flags.resize(last + 1, true);
  }
  return flags;
}

}  // namespace

std::string pack(const Tally& tally) {
  std::string bytes;
  Json::to_cbor(store(tally), bytes);
  return bytes;
}

Tally unpack_tally(std::string_view bytes) { return load_tally(Json::from_cbor(bytes)); }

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

std::string to_json(const Checkpoint& checkpoint) {
  Json checks = Json::object();
  for (const auto& [name, progress] : checkpoint.checks) {
    checks[name] = {
        {"settled", store(progress.settled)}, {"tally", store(progress.tally)}, {"cpu_seconds", progress.cpu_seconds}};
  }
  return dump({{"checkpoint", checkpoint_version},
               {"settings", checkpoint.settings},
               {"divergences", checkpoint.divergences},
               {"checks", std::move(checks)}},
              -1);
}

Checkpoint read_checkpoint(const std::string& path) {
  const std::string text = read_file(path);
  try {
    const Json stored = Json::parse(std::string_view(text));
    if (stored.at("checkpoint") != checkpoint_version) throw std::range_error("it is of another version");
    Checkpoint checkpoint;
    stored.at("settings").get_to(checkpoint.settings);
    stored.at("divergences").get_to(checkpoint.divergences);
    for (const auto& [name, progress] : stored.at("checks").get_ref<const Json::object_t&>()) {
      checkpoint.checks[name] = {load_flags(progress.at("settled")), load_tally(progress.at("tally")),
                                 progress.at("cpu_seconds")};
    }
    return checkpoint;
  } catch (const std::exception& error) {
    throw InputError({.message = fmt::format("cannot read the checkpoint ({}); move it away, or choose another --out",
                                             printable(error.what())),
                      .file = path});
  }
}

}  // namespace lockstep::reports
