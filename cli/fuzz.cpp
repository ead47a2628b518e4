#include <fmt/format.h>

#include <csignal>
#include <ctime>
#include <filesystem>

#include "backend/support/diagnostic.hpp"
#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "fuzz/campaign/confinement.hpp"
#include "fuzz/campaign/corpus.hpp"
#include "fuzz/campaign/keeper.hpp"
#include "fuzz/campaign/state_file.hpp"
#include "reports/text.hpp"

namespace lockstep::cli {
namespace {

using fuzz::CampaignRecord;
using fuzz::CampaignSettings;

/// The flags that a campaign remembers.
class CampaignFlags {
 public:
  explicit CampaignFlags(Flags& flags) : flags_(flags) {
    flags.add_duration("--time", given_.milliseconds, "Run for so long: 90s, 10m, 8h, 1h30m");
    flags.add("--cases", given_.cases, "Run so many cases of each check, over all the shards");
    flags.add("--seed", given_.seed, "The seed of the generated cases (default 1)");
    flags.add("--no-guidance", unguided_, "Let each case depend on the seed and its index alone");
    flags.add("--keep-corpus", given_.corpus_folder,
              "The folder of kept programs, which runs may share (default: OUT/corpus)");
  }

  /// `settings`, with the flags that were given in place of its own.
  CampaignSettings apply(CampaignSettings settings, const RunFlags& run) const {
    if (flags_.given("--time") || flags_.given("--cases")) {
      settings.milliseconds = given_.milliseconds;
      settings.cases = given_.cases;
    }
    if (flags_.given("--seed")) settings.seed = given_.seed;
    if (flags_.given("--no-guidance")) settings.guided = !unguided_;
    if (flags_.given("--shard")) {
      settings.shard_index = run.shard().index;
      settings.shard_count = run.shard().count;
    }
    if (flags_.given("--keep-corpus")) {
      if (given_.corpus_folder.empty()) throw InputError("--keep-corpus needs the name of a folder");
      if (!settings.guided) throw InputError("--no-guidance uses no corpus, so it takes no --keep-corpus");
      settings.corpus_folder = std::filesystem::absolute(given_.corpus_folder).lexically_normal();
    }
    if (flags_.given("--cases") && (settings.cases == 0 || settings.cases > fuzz::max_cases)) {
      throw InputError("--cases takes a number from 1 to 2^48");
    }
    return settings;
  }

 private:
  const Flags& flags_;
  CampaignSettings given_;
  bool unguided_ = false;
};

bool has_limit(const CampaignSettings& settings) {
  return settings.cases != fuzz::no_limit || settings.milliseconds != fuzz::no_limit;
}

std::vector<std::unique_ptr<fuzz::Check>> make_checks(Session& session, const Flags& flags,
                                                      const std::optional<CampaignRecord>& earlier) {
  const bool named = flags.given("--only");
  std::vector<std::unique_ptr<fuzz::Check>> checks;
  for (const fuzz::CheckEntry& entry : session.chosen_checks()) {
    if (!named && earlier && !earlier->checks.contains(entry.name)) continue;
    std::unique_ptr<fuzz::Check> check = session.make(entry);
    if (check->generated_cases() != 0) {
      checks.push_back(std::move(check));
    } else if (named) {
      throw InputError(fmt::format("--only {}: that check generates no cases; 'lockstep check' runs it", entry.name));
    }
  }
  return checks;
}

reports::ByName<std::string> identify(const reports::Report& report, const CampaignSettings& settings,
                                      const std::vector<std::unique_ptr<fuzz::Check>>& checks) {
  std::vector<std::string> names;
  std::vector<std::string> tools;
  names.reserve(checks.size());
  for (const std::unique_ptr<fuzz::Check>& check : checks) names.emplace_back(check->name());
  for (const reports::Tool& tool : report.tools) {
    if (tool.absence.empty()) tools.push_back(tool.name + ' ' + tool.version);
  }
  return {{"--seed", std::to_string(settings.seed)},
          {"--shard", fmt::format("{}/{}", settings.shard_index, settings.shard_count)},
          {"guidance", settings.guided ? "on" : "off"},
          {"the choice of checks", fmt::format("{}", fmt::join(names, ","))},
          {"the choice of what is tested", reports::shell_line(report.replay_flags)},
          {"the description", report.description_hash},
          {"the list of tools", fmt::format("{}", fmt::join(tools, ", "))},
          {"the lockstep version", report.version}};
}

[[noreturn]] void refuse(const std::string& folder, const CampaignRecord& earlier, const std::string& reason) {
  const Diagnostic origin{.severity = Severity::Note,
                          .message = "it began as: " + reports::shell_line(earlier.command)};
  throw InputError({.message = reports::printable(reason), .file = folder, .notes = {origin}});
}

// A campaign that was cut short gets the rest of its time, and any other gets all of it again.
void resume(CampaignRecord& record, const CampaignSettings& settings, const reports::ByName<std::string>& identity,
            const std::string& folder) {
  for (const auto& [name, value] : identity) {
    if (record.identity[name] == value) continue;
    refuse(
        folder, record,
        fmt::format("cannot resume: {} was '{}', and is now '{}'; repeat the campaign's flags, or choose another --out",
                    name, record.identity[name], value));
  }
  if (record.complete || record.settings.milliseconds != settings.milliseconds) record.limit_start = record.seconds;
  record.settings = settings;
  record.complete = false;
}

void describe_settings(const CampaignSettings& settings, reports::Report& report) {
  report.seed = settings.seed;
  report.shard_index = settings.shard_index;
  report.shard_count = settings.shard_count;
  report.settings["command"] = "fuzz";
  if (!settings.guided) report.settings["--no-guidance"] = "given";
  if (settings.cases != fuzz::no_limit) report.settings["--cases"] = std::to_string(settings.cases);
}

}  // namespace

int fuzz_command(Flags& flags) {
  Session session(flags);
  RunFlags run(flags, "lockstep-campaign");
  const CampaignFlags campaign_flags(flags);
  bool resuming = false;
  uint64_t worker_mebibytes = fuzz::default_worker_mebibytes;
  flags.add("--resume", resuming, "Go on with the campaign in --out, or begin one if there is none");
  flags.add("--worker-memory", worker_mebibytes, "A worker that holds more MiB than this is a finding (default 2048)");
  flags.add_examples(
      "  lockstep fuzz --time 8h --out tonight --keep-corpus kept\n"
      "  lockstep fuzz --out tonight --resume\n"
      "  lockstep fuzz --time 10m --llc llc-22 --out llc-22\n"
      "  lockstep fuzz --cases 1000000 --no-guidance --shard 3/16 --out shard-3");
  flags.parse();
  fuzz::limit_worker_memory(worker_mebibytes);
  const uint64_t jobs = run.jobs();
  // This look is not under the lock, so that bad flags leave no folder behind.
  std::optional<CampaignRecord> earlier = resuming ? fuzz::read_campaign(run.out()) : std::nullopt;
  const CampaignSettings settings = campaign_flags.apply(earlier ? earlier->settings : CampaignSettings(), run);
  if (!has_limit(settings))
    throw InputError("a new campaign needs --time or --cases, as in 'lockstep fuzz --time 10m'");
  const std::vector<std::unique_ptr<fuzz::Check>> checks = make_checks(session, flags, earlier);
  reports::Report report = session.begin_report();
  describe_settings(settings, report);
  const reports::ByName<std::string> identity = identify(report, settings, checks);

  fuzz::catch_interruptions();
  reports::ReportFolder folder(run.out(), true);
  earlier = fuzz::read_campaign(run.out());
  if (earlier && !resuming) {
    refuse(run.out(), *earlier, "this folder holds a campaign; add --resume to go on with it, or choose another --out");
  }
  if (earlier) resume(*earlier, settings, identity, run.out());
  CampaignRecord record =
      earlier ? std::move(*earlier)
              : CampaignRecord{settings, identity, report.command, static_cast<uint64_t>(std::time(nullptr))};

  const std::string corpus = settings.corpus_folder.empty() ? folder.path() + "/corpus" : settings.corpus_folder;
  fuzz::Campaign campaign(record, jobs, session.excuse());
  for (const std::unique_ptr<fuzz::Check>& check : checks) {
    const fuzz::CorpusFolder kept(corpus, check->name(), check->extension());
    campaign.add(*check, check->fixed_cases(), settings.guided ? kept.read() : std::vector<fuzz::Case>());
  }
  std::signal(SIGPIPE, SIG_IGN);
  fuzz::Keeper(campaign, report, folder, corpus).run();
  return conclude(report, folder.path());
}

}  // namespace lockstep::cli
