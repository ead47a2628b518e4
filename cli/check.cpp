#include "backend/support/diagnostic.hpp"
#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "fuzz/campaign/campaign.hpp"
#include "reports/folder.hpp"

namespace lockstep::cli {

int check_command(Flags& flags) {
  Session session(flags);
  RunFlags run(flags);
  uint64_t seed = 1;
  uint64_t cases = 0;
  std::string binary;
  flags.add("--seed", seed, "The seed of the generated cases (default 1)");
  flags.add("--cases", cases, "Generated cases for each check, beside its fixed ones");
  flags.add("--binary", binary, "Check the code of this AArch64 ELF file, in place of generated words");
  flags.add_examples(
      "  lockstep check\n"
      "  lockstep check --only encoding --td td/aarch64/AArch64.td -I td --require llvm\n"
      "  lockstep check --binary /usr/aarch64-linux-gnu/lib/libc.so.6");
  flags.parse();
  const bool of_binary = flags.given("--binary");
  if (of_binary && flags.given("--cases")) throw InputError("--binary checks every word, so it takes no --cases");
  if (cases > fuzz::max_cases) throw InputError("--cases takes at most 2^48");
  const std::optional<uint64_t> items = flags.given("--cases") ? std::optional(cases) : std::nullopt;
  const fuzz::Shard shard = run.shard();
  const uint64_t jobs = run.jobs();
  const std::vector<uint32_t> words = of_binary ? fuzz::read_binary(binary) : std::vector<uint32_t>();
  session.oracles().words_only = of_binary;

  std::vector<std::unique_ptr<fuzz::Check>> checks;
  for (const auto& entry : session.chosen_checks(of_binary ? ".words" : "")) checks.push_back(session.make(entry));
  reports::Report report = session.begin_report();
  report.seed = seed;
  report.shard_index = shard.index;
  report.shard_count = shard.count;
  report.settings["command"] = "check";
  if (items) report.settings["--cases"] = std::to_string(cases);
  if (of_binary) report.settings["--binary"] = binary;
  reports::ReportFolder folder(run.out());

  const fuzz::Excuse excuse = session.excuse();
  fuzz::catch_interruptions();
  for (const std::unique_ptr<fuzz::Check>& check : checks) {
    if (check->group_size() > 1) {
      report.checks.push_back(fuzz::run_check_in_groups(*check, seed, items, shard, jobs, excuse));
      continue;
    }
    const fuzz::Plan plan = of_binary ? fuzz::binary_plan(session.tables(), words, shard, jobs)
                                      : fuzz::seeded_plan(*check, seed, items, shard, jobs);
    report.checks.push_back(fuzz::run_check(*check, plan, excuse));
  }
  report.complete = !fuzz::interrupted();
  folder.write(report);
  return conclude(report, folder.path());
}

}  // namespace lockstep::cli
