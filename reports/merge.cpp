// Three things can be meant by a list of folders, and their reports say which:
//
//   shards of a run     have the same facts: seed, description, version, tools, checks and settings;
//   nights of a series  ran the same command on the same subject, with a check in common;
//   parts of a night    are the newest run of each series, such as a campaign and the proofs.
//
// Shards that fill each other's gaps but differ in a fact were meant as one run, so they are an error and not two
// nights.

#include "reports/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "backend/support/diagnostic.hpp"
#include "reports/causes.hpp"
#include "reports/text.hpp"

namespace lockstep::reports {
namespace {

/// One whole run, or as much of it as was given.
struct Run {
  Report report;
  std::vector<Source> sources;
  ByName<std::string> facts;
};

std::string value_of(const ByName<std::string>& values, const std::string& name) {
  const auto found = values.find(name);
  return found == values.end() ? "" : found->second;
}

std::vector<std::string> subject_of(const Report& report) {
  std::vector<std::string> subject;
  for (const char* name : {"command", "--range", "--binary"}) subject.push_back(value_of(report.settings, name));
  for (size_t index = 0; index + 1 < report.replay_flags.size(); ++index) {
    const std::string& flag = report.replay_flags[index];
    if (flag == "--llc" || flag == "--compiler" || flag == "--decoder")
      subject.push_back(report.replay_flags[index + 1]);
  }
  return subject;
}

ByName<std::string> facts_of(const Report& report) {
  ByName<std::string> facts = report.settings;
  facts["the seed"] = std::to_string(report.seed);
  facts["what is tested"] = shell_line(subject_of(report));
  facts["the description"] = report.description_hash;
  facts["the lockstep version"] = report.version;
  facts["the number of shards"] = std::to_string(report.shard_count);
  const auto append = [](std::string& list, const std::string& item) { list += (list.empty() ? "" : ", ") + item; };
  for (const CheckResult& check : report.checks) append(facts["the list of checks"], check.name);
  for (const Tool& tool : report.tools) {
    if (tool.absence.empty()) append(facts["the list of tools"], tool.name + ' ' + tool.version);
  }
  return facts;
}

[[noreturn]] void refuse_pair(const Run& one, const Run& other, std::string_view relation, const std::string& fact) {
  const std::string& first = one.sources.front().folder;
  const std::string& second = other.sources.front().folder;
  throw InputError(
      printable(fmt::format("{} and {} are not {}: {} is '{}' in the first and '{}' in the second", first, second,
                            relation, fact, value_of(one.facts, fact), value_of(other.facts, fact))));
}

std::vector<uint64_t> shards_of(const Report& report) {
  return report.shards.empty() ? std::vector{report.shard_index} : report.shards;
}

template <typename Item>
void add_unless_present(std::vector<Item>& items, const Item& item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(item);
}

void merge_metrics(CheckResult& merged, const std::vector<Run>& parts, std::vector<std::string>& warnings) {
  std::set<std::string> unequal;
  for (const Run& part : parts) {
    const CheckResult* check = find_check(part.report, merged.name);
    if (check == nullptr) continue;
    for (const auto& [name, metric] : check->metrics) {
      Metric& kept = merged.metrics.try_emplace(name, metric).first->second;
      if (metric.formula < kept.formula) kept = metric;
      if (kept.formula.kind == Formula::Kind::Fixed && kept.value != metric.value) unequal.insert(name);
    }
  }
  for (auto& [name, metric] : merged.metrics) {
    if (metric.formula.kind != Formula::Kind::Fixed) metric = Metric(merged.tally, metric.formula);
  }
  if (unequal.empty()) return;
  for (const std::string& name : unequal) merged.metrics.erase(name);
  warnings.push_back(fmt::format("{}: left out {} that cannot be added up, such as {}", merged.name,
                                 counted(unequal.size(), "figure"), *unequal.begin()));
}

void add_checks(Report& sum, Report& part) {
  for (CheckResult& check : part.checks) {
    for (auto& [key, finding] : check.tally.findings) {
      if (finding.replay_flags.empty() && part.replay_flags != sum.replay_flags)
        finding.replay_flags = part.replay_flags;
    }
    auto place = std::ranges::find(sum.checks, check.name, &CheckResult::name);
    if (place == sum.checks.end()) place = sum.checks.insert(place, {check.name});
    place->tally.merge(check.tally);
    place->cpu_seconds += check.cpu_seconds;
  }
}

void add_circumstances(Report& sum, const Report& part) {
  sum.complete = sum.complete && part.complete;
  sum.started = std::min(sum.started, part.started);
  sum.wall_seconds = std::max(sum.wall_seconds, part.wall_seconds);
  std::erase_if(sum.settings, [&](const auto& entry) { return value_of(part.settings, entry.first) != entry.second; });
  for (const std::string& warning : part.warnings) add_unless_present(sum.warnings, warning);
  for (const Tool& tool : part.tools) {
    const auto is_same = [&](const Tool& each) {
      return each.name == tool.name && each.version == tool.version && each.absence == tool.absence;
    };
    if (std::ranges::none_of(sum.tools, is_same)) sum.tools.push_back(tool);
  }
  const uint64_t first_lane = sum.timeline.empty() ? 0 : sum.timeline.back().shard + 1;
  for (Moment moment : part.timeline) {
    moment.shard += first_lane;
    sum.timeline.push_back(std::move(moment));
  }
}

Run add_up(std::vector<Run> parts) {
  if (parts.size() == 1) return std::move(parts.front());
  const Report& first = parts.front().report;
  Run sum{{.version = first.version, .seed = first.seed, .description_hash = first.description_hash}};
  sum.facts = parts.front().facts;
  sum.report.settings = first.settings;
  sum.report.started = first.started;
  const auto same_flags = [&](const Run& part) { return part.report.replay_flags == first.replay_flags; };
  if (std::ranges::all_of(parts, same_flags)) sum.report.replay_flags = first.replay_flags;
  for (Run& part : parts) {
    add_checks(sum.report, part.report);
    add_circumstances(sum.report, part.report);
    std::ranges::move(part.sources, std::back_inserter(sum.sources));
  }
  for (CheckResult& check : sum.report.checks) merge_metrics(check, parts, sum.report.warnings);
  return sum;
}

// Of two copies of a shard, the one that got further is kept.
Run join_shards(std::vector<Run> shards, bool& has_repeats) {
  const uint64_t count = shards.front().report.shard_count;
  std::ranges::stable_sort(shards, std::greater(), [](const Run& shard) {
    return std::tuple(shard.report.shards.size(), shard.report.complete, night_of(shard.report).cases);
  });
  std::map<uint64_t, std::string> holders;
  std::vector<std::string> warnings;
  std::vector<Run> kept;
  for (Run& shard : shards) {
    const std::vector<uint64_t> indices = shards_of(shard.report);
    const auto repeated = std::ranges::find_if(indices, [&](uint64_t index) { return holders.contains(index); });
    const std::string& folder = shard.sources.front().folder;
    if (repeated != indices.end()) {
      warnings.push_back(fmt::format("shard {}/{} is repeated: {} is counted, and {} is not", *repeated, count,
                                     holders[*repeated], folder));
      continue;
    }
    for (const uint64_t index : indices) holders[index] = folder;
    kept.push_back(std::move(shard));
  }
  std::ranges::sort(kept, {}, [](const Run& shard) { return shard.report.shard_index; });
  ByName<std::vector<Tally*>> tallies;
  for (Run& shard : kept) {
    for (CheckResult& check : shard.report.checks) tallies[check.name].push_back(&check.tally);
  }
  for (const auto& [name, parts] : tallies) agree_on_causes(parts);
  Run run = add_up(std::move(kept));
  Report& report = run.report;
  has_repeats = has_repeats || !warnings.empty();
  std::ranges::move(warnings, std::back_inserter(report.warnings));
  report.shards.clear();
  if (holders.size() != count) {
    for (const auto& [index, folder] : holders) report.shards.push_back(index);
  }
  report.shard_index = holders.begin()->first;
  report.shard_count = report.shards.empty() ? 1 : count;
  return run;
}

void refuse_strangers(const Run& one, const Run& other) {
  if (one.report.shards.empty() || other.report.shards.empty()) return;
  if (std::ranges::find_first_of(one.report.shards, other.report.shards) != one.report.shards.end()) return;
  for (const Run* run : {&one, &other}) {
    for (const auto& [fact, value] : run->facts) {
      if (value_of(one.facts, fact) != value_of(other.facts, fact)) refuse_pair(one, other, "shards of one run", fact);
    }
  }
}

// Two runs with no shards may be two nights with one seed, so only a copy is a repeat.
bool same_run(const Run& one, const Run& other) {
  const auto same_result = [](const CheckResult& left, const CheckResult& right) {
    return left.cpu_seconds == right.cpu_seconds && left.tally.outcomes == right.tally.outcomes;
  };
  return one.facts == other.facts &&
         (one.report.shard_count > 1 ||
          (one.report.started == other.report.started && one.report.wall_seconds == other.report.wall_seconds &&
           std::ranges::equal(one.report.checks, other.report.checks, same_result)));
}

bool same_series(const Run& one, const Run& other) {
  const auto in_other = [&](const CheckResult& check) { return find_check(other.report, check.name) != nullptr; };
  return subject_of(one.report) == subject_of(other.report) && std::ranges::any_of(one.report.checks, in_other);
}

template <typename Related>
std::vector<std::vector<Run>> group(std::vector<Run> runs, Related related) {
  std::vector<std::vector<Run>> groups;
  for (Run& run : runs) {
    auto place = std::ranges::find_if(groups, [&](const auto& members) { return related(members.front(), run); });
    if (place == groups.end()) place = groups.emplace(place);
    place->push_back(std::move(run));
  }
  return groups;
}

// A report has room for the gaps of only one run, so those of any other become warnings.
Run join_night(std::vector<Run> parts) {
  if (parts.size() == 1) return std::move(parts.front());
  const auto lacking = std::ranges::find_if(parts, [](const Run& part) { return !part.report.shards.empty(); });
  const std::vector<uint64_t> shards = lacking == parts.end() ? std::vector<uint64_t>() : lacking->report.shards;
  const uint64_t shard_count = lacking == parts.end() ? 1 : lacking->report.shard_count;
  for (Run& part : parts) {
    if (part.report.shards.empty()) continue;
    part.report.warnings.push_back(fmt::format("the run of {} is missing shard {} of {}", part.sources.front().folder,
                                               missing_shards(part.report), part.report.shard_count));
  }
  Run night = add_up(std::move(parts));
  night.report.shards = shards;
  night.report.shard_index = shards.empty() ? 0 : shards.front();
  night.report.shard_count = shard_count;
  return night;
}

// The newest first.
std::vector<std::vector<Run>> deal_into_nights(std::vector<Run> runs) {
  std::vector<std::vector<Run>> nights;
  for (std::vector<Run>& series : group(std::move(runs), same_series)) {
    std::ranges::stable_sort(series, {}, [](const Run& run) { return run.report.started; });
    nights.resize(std::max(nights.size(), series.size()));
    for (size_t age = 0; age < series.size(); ++age) nights[age].push_back(std::move(series[series.size() - 1 - age]));
  }
  return nights;
}

}  // namespace

Merged merge_reports(std::vector<StoredReport> inputs, bool add_all) {
  Merged merged;
  std::vector<Run> shards;
  std::vector<Night> remembered;
  for (StoredReport& input : inputs) {
    std::ranges::move(input.trend, std::back_inserter(remembered));
    Run shard{.sources = {{input.folder, shell_line(input.report.command)}}, .facts = facts_of(input.report)};
    shard.report = std::move(input.report);
    shards.push_back(std::move(shard));
  }
  std::vector<Run> runs;
  for (std::vector<Run>& members : group(std::move(shards), same_run)) {
    runs.push_back(join_shards(std::move(members), merged.has_repeats));
    for (size_t earlier = 0; earlier + 1 < runs.size(); ++earlier) refuse_strangers(runs[earlier], runs.back());
  }
  std::vector<std::vector<Run>> nights(1);
  if (add_all) {
    nights.front() = std::move(runs);
  } else {
    nights = deal_into_nights(std::move(runs));
  }
  for (const Run& part : nights.front()) {
    const Run& first = nights.front().front();
    if (part.report.description_hash == first.report.description_hash) continue;
    refuse_pair(first, part, "runs of one night", "the description");
  }
  Run newest = join_night(std::move(nights.front()));
  merged.report = std::move(newest.report);
  merged.review = {.trend = {night_of(merged.report)}, .sources = std::move(newest.sources)};
  for (size_t age = 1; age < nights.size(); ++age) {
    const Run older = join_night(std::move(nights[age]));
    extend_trend(merged.review.trend, {night_of(older.report)});
    const std::string gaps = missing_shards(older.report);
    merged.report.warnings.push_back(fmt::format(
        "{} is an earlier run, with {}{}; it is only in the trend (--add would count it)", older.sources.front().folder,
        counted(older.report.finding_count(), "finding"), gaps.empty() ? "" : " and missing shard " + gaps));
  }
  for (const Night& night : remembered) extend_trend(merged.review.trend, {night});
  return merged;
}

}  // namespace lockstep::reports
