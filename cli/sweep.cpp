#include "fuzz/campaign/sweep.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "backend/support/diagnostic.hpp"
#include "backend/support/file.hpp"
#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "fuzz/campaign/workers.hpp"
#include "fuzz/checks/words/fields.hpp"
#include "reports/folder.hpp"

namespace lockstep::cli {
namespace {

fuzz::Sweep read_range(const std::string& range) {
  constexpr uint64_t all_words = uint64_t{1} << 32;
  const size_t colon = range.find(':');
  const std::optional<uint64_t> low = fuzz::read_integer(range.substr(0, colon));
  const std::optional<uint64_t> high = fuzz::read_integer(range.substr(colon + 1));
  if (colon == std::string::npos || !low || !high || *low > *high || *high >= all_words) {
    throw InputError(fmt::format(
        "--range takes LO:HI, the first and last word, such as 0xd4000000:0xd5ffffff, and not '{}'", range));
  }
  return {static_cast<uint32_t>(*low), static_cast<uint32_t>(*high)};
}

reports::Checkpoint first_checkpoint(Session& session, const reports::Report& report, const fuzz::Sweep& sweep) {
  reports::Checkpoint checkpoint;
  checkpoint.settings = {{"the lockstep version", report.version},
                         {"the description", report.description_hash},
                         {"--range", fmt::format("{:#010x}:{:#010x}", sweep.first, sweep.last)},
                         {"--shard", fmt::format("{}/{}", sweep.shard.index, sweep.shard.count)}};
  std::string& oracles = checkpoint.settings["the oracles"];
  for (const reports::Tool& tool : report.tools) {
    if (tool.absence.empty()) oracles += fmt::format("{}{} {}", oracles.empty() ? "" : ", ", tool.name, tool.version);
  }
  for (const std::string& command : session.oracles().decoder_commands) oracles += fmt::format(" ({})", command);
  for (const fuzz::Survey& survey : fuzz::read_surveys(session.corpus() + "/divergences")) {
    const auto speaks_for = [&](const reports::Tool& tool) {
      return tool.name == survey.tool && survey.applies_to(tool.version);
    };
    if (std::ranges::none_of(report.tools, speaks_for)) continue;
    for (const fuzz::Divergence& entry : survey.divergences)
      checkpoint.divergences.push_back(fingerprint(survey, entry));
  }
  return checkpoint;
}

void take_over(reports::Checkpoint earlier, reports::Checkpoint& checkpoint, const std::string& path) {
  const auto refuse = [&](const std::string& reason) {
    throw InputError(
        {.message = fmt::format("cannot resume: {}; leave out --resume to start again", reason), .file = path});
  };
  for (const auto& [name, value] : checkpoint.settings) {
    if (earlier.settings[name] != value)
      refuse(fmt::format("{} was '{}', and is now '{}'", name, earlier.settings[name], value));
  }
  for (const std::string& entry : earlier.divergences) {
    if (std::ranges::count(checkpoint.divergences, entry) == 0) refuse("this divergence has changed or gone: " + entry);
  }
  checkpoint.checks = std::move(earlier.checks);
}

}  // namespace

int sweep_command(Flags& flags) {
  Session session(flags, {.compilers = false});
  RunFlags run(flags);
  std::string range = "0x0:0xffffffff";
  bool resume = false;
  flags.add("--range", range, "The first and the last word, as LO:HI");
  flags.add("--resume", resume, "Go on with the sweep in --out, and try again the words that had findings");
  flags.add_examples(
      "  lockstep sweep --out sweep --resume\n"
      "  lockstep sweep --shard 0/1024 --oracles capstone,llvm,objdump\n"
      "  lockstep sweep --range 0xd5000000:0xd53fffff --decoder './my-decoder --lines'");
  flags.parse();
  fuzz::Sweep sweep = read_range(range);
  sweep.shard = run.shard();
  sweep.jobs = run.jobs();
  session.oracles().words_only = true;
  session.oracles().libraries_by_default = true;

  std::vector<std::unique_ptr<fuzz::Check>> checks;
  for (const fuzz::CheckEntry& entry : session.chosen_checks(".words")) checks.push_back(session.make(entry));
  reports::Report report = session.begin_report();
  report.shard_index = sweep.shard.index;
  report.shard_count = sweep.shard.count;
  reports::Checkpoint checkpoint = first_checkpoint(session, report, sweep);
  report.settings = {{"command", "sweep"}, {"--range", checkpoint.settings["--range"]}};
  reports::ReportFolder folder(run.out());
  const std::string path = folder.path() + "/sweep-checkpoint.json";
  if (access(path.c_str(), F_OK) == 0) {
    // Read even when it is not wanted: a file that is not ours must not be replaced.
    reports::Checkpoint earlier = reports::read_checkpoint(path);
    if (resume) take_over(std::move(earlier), checkpoint, path);
  }

  fuzz::catch_interruptions();
  run_sweep(checks, sweep, checkpoint, [&](std::vector<reports::CheckResult> results, bool complete) {
    report.checks = std::move(results);
    report.complete = complete;
    write_file(path, to_json(checkpoint));
    folder.write(report);
  });
  return conclude(report, folder.path());
}

}  // namespace lockstep::cli
