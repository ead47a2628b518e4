// Only `schema`, `checks` and `findings` must be present: all else was added later, and has a default.

#include "reports/load.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "backend/support/diagnostic.hpp"
#include "backend/support/file.hpp"
#include "reports/case_file.hpp"
#include "reports/json.hpp"
#include "reports/storage.hpp"
#include "reports/text.hpp"

namespace lockstep::reports {
namespace {

namespace fs = std::filesystem;

constexpr int max_depth = 32;
constexpr uint64_t max_shards = uint64_t{1} << 24;

/// What is wrong with a report that is well-formed JSON.
class Damage : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <typename Value>
void read(const Json& object, const char* name, Value& value) {
  const auto member = object.find(name);
  if (member == object.end()) return;
  if (std::is_same_v<Value, uint64_t> && !member->is_number_unsigned()) {
    throw Damage(fmt::format("'{}' is not a count", name));
  }
  try {
    member->get_to(value);
  } catch (const Json::type_error&) {
    throw Damage(fmt::format("'{}' has the wrong type", name));
  }
}

const Json& need(const Json& object, const char* name) {
  if (!object.contains(name)) throw Damage(fmt::format("'{}' is missing", name));
  return object.at(name);
}

template <typename Value>
Value required(const Json& object, const char* name) {
  need(object, name);
  Value value{};
  read(object, name, value);
  return value;
}

const Json& optional(const Json& object, const char* name, Json::value_t type) {
  static const Json absent;
  if (!object.contains(name)) return absent;
  if (object.at(name).type() != type) throw Damage(fmt::format("'{}' has the wrong type", name));
  return object.at(name);
}
const Json& list_at(const Json& object, const char* name) { return optional(object, name, Json::value_t::array); }
const Json& members(const Json& object, const char* name) { return optional(object, name, Json::value_t::object); }

// The library's copies and comparisons recurse, so nothing deep may reach them.
void limit_depth(const Json& value, int depth) {
  if (depth > max_depth) throw Damage(fmt::format("it is nested more than {} deep", max_depth));
  if (!value.is_structured()) return;
  for (const Json& member : value) limit_depth(member, depth + 1);
}

// The inverse of the quoting in a report that has a finding's command but not its flags.
std::vector<std::string> shell_words(std::string_view line) {
  std::vector<std::string> words(1);
  bool quoted = false;
  for (size_t place = 0; place < line.size(); ++place) {
    if (line[place] == '\'') {
      quoted = !quoted;
    } else if (line[place] == ' ' && !quoted) {
      words.emplace_back();
    } else {
      place += line[place] == '\\' && !quoted && place + 1 < line.size() ? 1 : 0;
      words.back() += line[place];
    }
  }
  return words;
}

uint32_t read_word(const Json& stored, const char* name) {
  const auto text = required<std::string>(stored, name);
  const char* const end = text.data() + text.size();
  uint32_t word = 0;
  if (!text.starts_with("0x") || std::from_chars(text.data() + 2, end, word, 16).ptr != end) {
    throw Damage(fmt::format("'{}' is not a hexadecimal word", name));
  }
  return word;
}

Finding load_finding(const Json& stored, const std::string& check, bool has_flags) {
  const auto id = required<std::string>(stored, "id");
  if (id != file_safe(id)) throw Damage("a finding's id is not a plain name");
  Finding finding{.kind = required<std::string>(stored, "kind")};
  read(stored, "compiler", finding.compiler);
  read(stored, "cause", finding.cause);
  read(stored, "summary", finding.summary);
  read(stored, "count", finding.count);
  read(stored, "index", finding.index);
  read(stored, "family", finding.family);
  read(stored, "modes", finding.modes);
  read(stored, "patterns", finding.patterns);
  read(stored, "instructions", finding.instructions);
  read(stored, "confirmation", finding.confirmation);
  read(stored, "confirmed", finding.confirmed);
  read(stored, "known", finding.known);
  read(stored, "found_size", finding.found_size);
  read(stored, "replay_flags", finding.replay_flags);
  if (stored.contains("details")) finding.details = load_details(stored.at("details"));
  if (stored.contains("mask")) finding.words = {read_word(stored, "mask"), read_word(stored, "value")};
  finding.example.name = fs::path(required<std::string>(stored, "file")).filename();
  for (const Json& file : list_at(stored, "files"))
    finding.files.push_back({fs::path(file.get<std::string>()).filename()});
  if (const std::vector<std::string> words = shell_words(stored.value("command", "")); !has_flags && words.size() > 3) {
    finding.replay_flags.assign(words.begin() + 2, words.end() - 1);
  }
  if (finding_id(check, finding) != id) finding.stored_id = id;
  return finding;
}

void flatten(const Json& stored, const std::string& prefix, CheckResult& check) {
  for (const auto& [name, value] : stored.items()) {
    if (value.is_object()) {
      flatten(value, prefix + name + '/', check);
    } else if (!check.tally.counters.contains(prefix + name)) {
      check.metrics[prefix + name] = value.get<double>();
    }
  }
}

Formula load_formula(const Json& stored) {
  const auto* const kind = std::ranges::find(formula_names, required<std::string>(stored, "kind"));
  if (kind == formula_names.end()) throw Damage("a formula is of an unknown kind");
  return {static_cast<Formula::Kind>(kind - formula_names.begin()), stored.value("subject", ""),
          stored.value("divisor", "")};
}

CheckResult load_check(const Json& stored, const Json& tallies) {
  CheckResult check{required<std::string>(stored, "name")};
  const Json& tally = members(tallies, check.name.c_str());
  if (!tally.is_null()) check.tally = load_counts(tally);
  for (size_t outcome = 0; outcome < outcome_names.size(); ++outcome) {
    check.tally.outcomes[outcome] = required<uint64_t>(stored, std::string(outcome_names[outcome]).c_str());
  }
  if (check.tally.cases() != required<uint64_t>(stored, "cases")) {
    throw Damage(fmt::format("the outcomes of '{}' do not add up to its cases", check.name));
  }
  read(stored, "cpu_seconds", check.cpu_seconds);
  flatten(members(stored, "metrics"), "", check);
  for (const auto& [name, formula] : members(tally, "formulas").items()) {
    check.metrics[name] = Metric(check.tally, load_formula(formula));
  }
  return check;
}

void load_shard(const Json& stored, Report& report) {
  read(stored, "index", report.shard_index);
  read(stored, "count", report.shard_count);
  read(stored, "held", report.shards);
  read(stored, "finished", report.complete);
  const bool rising = std::ranges::adjacent_find(report.shards, std::greater_equal()) == report.shards.end();
  if (report.shard_index >= report.shard_count || report.shard_count > max_shards || !rising ||
      (!report.shards.empty() && report.shards.back() >= report.shard_count)) {
    throw Damage("its shard is out of range");
  }
}

// Shards that differ in these ran different cases, whether or not their command recorded it.
void infer_settings(Report& report) {
  const std::vector<std::string>& words = report.command;
  if (!report.settings.empty() || words.size() < 2) return;
  report.settings["command"] = words[1];
  for (const std::string flag : {"--cases", "--range", "--binary", "--sample"}) {
    for (size_t index = 2; index < words.size(); ++index) {
      if (words[index] == flag && index + 1 < words.size()) report.settings[flag] = words[index + 1];
      if (words[index].starts_with(flag + '=')) report.settings[flag] = words[index].substr(flag.size() + 1);
    }
  }
}

void load_circumstances(const Json& stored, Report& report) {
  read(stored, "version", report.version);
  read(stored, "command", report.command);
  read(stored, "seed", report.seed);
  read(stored, "description_hash", report.description_hash);
  read(stored, "complete", report.complete);
  read(stored, "replay_flags", report.replay_flags);
  read(stored, "settings", report.settings);
  read(stored, "started", report.started);
  read(stored, "wall_seconds", report.wall_seconds);
  read(stored, "warnings", report.warnings);
  load_shard(members(stored, "shard"), report);
  infer_settings(report);
  if (stored.contains("timeline")) report.timeline = load_timeline(stored.at("timeline"));
  for (const Json& entry : list_at(stored, "tools")) {
    Tool tool{required<std::string>(entry, "name")};
    read(entry, "version", tool.version);
    if (!entry.value("ran", true)) tool.absence = entry.value("reason", "no reason was given");
    report.tools.push_back(std::move(tool));
  }
}

Night load_night(const Json& stored) {
  Night night;
  read(stored, "started", night.started);
  read(stored, "seed", night.seed);
  read(stored, "cases", night.cases);
  read(stored, "findings", night.findings);
  read(stored, "inconclusive", night.inconclusive);
  read(stored, "scores", night.scores);
  return night;
}

void load_document(const Json& stored, StoredReport& result) {
  Report& report = result.report;
  load_circumstances(stored, report);
  need(stored, "checks");
  need(stored, "findings");
  for (const Json& entry : list_at(stored, "checks")) {
    CheckResult check = load_check(entry, members(stored, "tallies"));
    if (find_check(report, check.name) != nullptr) throw Damage(fmt::format("it has '{}' twice", check.name));
    report.checks.push_back(std::move(check));
  }
  for (const Json& entry : list_at(stored, "findings")) {
    const auto name = required<std::string>(entry, "check");
    const auto check = std::ranges::find(report.checks, name, &CheckResult::name);
    if (check == report.checks.end()) throw Damage(fmt::format("a finding is of '{}', which is not in 'checks'", name));
    check->tally.add(load_finding(entry, name, stored.contains("replay_flags")));
  }
  for (const Json& night : list_at(stored, "trend")) result.trend.push_back(load_night(night));
  if (result.trend.size() > max_nights) result.trend.erase(result.trend.begin(), result.trend.end() - max_nights);
}

// The library's messages start with its own code for the error.
std::string plain_message(const std::exception& error) {
  const std::string_view message = error.what();
  return printable(message.starts_with('[') ? message.substr(message.find("] ") + 2) : message);
}

// A folder may come from anywhere, and a link in it must not bring another file into a page that is published.
std::optional<std::string> read_own_file(const fs::path& folder, const fs::path& file) {
  std::error_code absent;
  if (fs::canonical(folder / file, absent) != folder / file || !fs::is_regular_file(folder / file, absent)) return {};
  return read_file(folder / file);
}

}  // namespace

StoredReport load_report(const std::string& path) {
  std::error_code absent;
  const bool is_folder = fs::is_directory(path, absent);
  const std::string file = is_folder ? (fs::path(path) / "report.json").string() : path;
  const auto refuse = [&](const std::string& message) { return InputError({.message = message, .file = file}); };
  struct stat status{};
  if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    throw refuse("there is no such report; name a folder that a run wrote with --out");
  }
  const fs::path parent = fs::path(file).parent_path();
  StoredReport result{.folder = is_folder ? path : parent.empty() ? "." : parent.string()};
  result.report.started = status.st_mtime;
  const std::string text = read_file(file);
  try {
    const Json stored = Json::parse(std::string_view(text));
    limit_depth(stored, 0);
    const auto schema = required<uint64_t>(stored, "schema");
    if (schema > schema_version) {
      throw refuse(
          fmt::format("this report has schema {}, which is newer than the {} that this lockstep reads; use a "
                      "later release",
                      schema, schema_version));
    }
    if (schema != schema_version) throw Damage("its schema is 0");
    load_document(stored, result);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    throw refuse(
        fmt::format("this report is damaged: {}; run its command again, or leave it out", plain_message(error)));
  }
  return result;
}

void load_cases(StoredReport& stored) {
  const fs::path folder = fs::canonical(stored.folder);
  size_t missing = 0;
  for (CheckResult& check : stored.report.checks) {
    for (auto& [key, finding] : check.tally.findings) {
      const fs::path file = finding_file(check.name, finding);
      const std::optional<std::string> text = read_own_file(folder, file);
      missing += text ? 0 : 1;
      finding.example.text = text ? without_case_header(*text) : "; This case was missing from its run's folder.\n";
      std::vector<Case> files;
      for (const Case& extra : finding.files) {
        const std::optional<std::string> bytes = read_own_file(folder, extra_file(check.name, finding, extra));
        if (bytes) files.push_back({extra.name, *bytes});
      }
      finding.files = std::move(files);
    }
  }
  if (missing == 0) return;
  stored.report.warnings.push_back(fmt::format("{} lacks the case of {}", stored.folder, counted(missing, "finding")));
}

std::optional<std::vector<std::string>> finding_files(std::string_view json) {
  try {
    const Json report = Json::parse(json);
    limit_depth(report, 0);
    if (report.at("generator") != generator_name || report.at("schema") != schema_version) return std::nullopt;
    std::vector<std::string> files;
    for (const Json& finding : report.at("findings")) {
      files.push_back(finding.at("file"));
      for (const Json& file : list_at(finding, "files")) files.push_back(file);
    }
    return files;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

}  // namespace lockstep::reports
