#include <fmt/core.h>

#include <charconv>
#include <filesystem>

#include "backend/support/diagnostic.hpp"
#include "cli/colour.hpp"
#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "reports/folder.hpp"
#include "reports/merge.hpp"
#include "reports/text.hpp"
#include "reports/verdict.hpp"

namespace lockstep::cli {
namespace {

double read_points(std::string_view flag, const std::string& text) {
  double points = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, points);
  if (error == std::errc() && stop == end && points >= 0 && points <= 100) return points;
  throw InputError(fmt::format("{} takes percentage points from 0 to 100, and not '{}'", flag, text));
}

reports::StoredReport load_input(const std::string& path, const std::string& out) {
  reports::StoredReport stored = reports::load_report(path);
  std::error_code absent;
  if (std::filesystem::equivalent(stored.folder, out, absent)) {
    throw InputError({.message = "this report is an input, so it is not replaced; choose another --out", .file = path});
  }
  return stored;
}

}  // namespace

int report_command(Flags& flags) {
  std::vector<std::string> folders;
  std::string out = "lockstep-merged";
  std::string baseline;
  std::string coverage_drop = fmt::format("{}", reports::Thresholds().coverage_drop);
  std::string inconclusive_rise = fmt::format("{}", reports::Thresholds().inconclusive_rise);
  bool add_all = false;
  bool partial = false;
  flags.add("folders", folders, "The folders of shards, of runs or of nights");
  flags.require("folders");
  flags.add("--out", out, "The folder for the merged report (default lockstep-merged)");
  flags.add("--baseline", baseline, "An earlier report: fail only for what is new or worse");
  flags.add("--max-coverage-drop", coverage_drop, "Percentage points that a coverage figure may fall (default 1)");
  flags.add("--max-inconclusive-rise", inconclusive_rise,
            "Percentage points that a check's share of inconclusive cases may rise (default 1)");
  flags.add("--add", add_all, "Add up runs of one kind, which are otherwise taken as successive nights");
  flags.add("--partial", partial, "Do not exit 2 for a missing or repeated shard");
  flags.add_examples(
      "  lockstep report shard-* --out tonight\n"
      "  lockstep report shard-* --out tonight --baseline last-night\n"
      "  lockstep report monday tuesday wednesday --out trend");
  flags.parse();
  const reports::Thresholds thresholds{read_points("--max-coverage-drop", coverage_drop),
                                       read_points("--max-inconclusive-rise", inconclusive_rise)};

  std::vector<reports::StoredReport> inputs;
  inputs.reserve(folders.size());
  for (const std::string& folder : folders) inputs.push_back(load_input(folder, out));
  for (reports::StoredReport& input : inputs) load_cases(input);
  auto [report, review, has_repeats] = reports::merge_reports(std::move(inputs), add_all);
  report.command = own_command();
  if (flags.given("--baseline")) {
    const reports::StoredReport earlier = load_input(baseline, out);
    review.comparison = compare(report, earlier.report, thresholds);
    review.comparison->baseline = earlier.folder;
    extend_trend(review.trend, earlier.trend.empty() ? std::vector{night_of(earlier.report)} : earlier.trend);
  }

  reports::ReportFolder folder(out);
  folder.write(report, review);
  print_coloured(stdout, summarise(report, folder.path(), review));
  if (judge(report, review).state == reports::State::Fail) return status_finding;
  if (partial || (report.shards.empty() && !has_repeats)) return status_agreed;
  throw InputError(fmt::format("{}; the report is written, and --partial would accept it",
                               has_repeats ? "a shard is repeated" : "missing shard " + missing_shards(report)));
}

}  // namespace lockstep::cli
