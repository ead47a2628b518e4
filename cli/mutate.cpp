#include <fmt/core.h>

#include "backend/pipeline/compile.hpp"
#include "backend/support/diagnostic.hpp"
#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "fuzz/campaign/gate.hpp"
#include "fuzz/checks/mutation.hpp"
#include "reports/folder.hpp"

namespace lockstep::cli {
namespace {

constexpr uint64_t max_mutants = 1'000'000;

}  // namespace

int mutate_command(Flags& flags) {
  Session session(flags, {.checks = false, .compilers = false});
  RunFlags run(flags);
  uint64_t sample = fuzz::default_mutants;
  uint64_t seed = 1;
  uint64_t least_score = 0;
  std::vector<std::string> kinds;
  bool lists_all = false;
  bool only_gate = false;
  flags.add("--sample", sample, fmt::format("How many mutants to make (default {})", sample));
  flags.add("--seed", seed, "The seed of the sample (default 1)");
  flags.add_list("--kinds", kinds, "Plant only these kinds of fault, as the table of results names them");
  flags.add("--gate", only_gate, "Aim no case at the fault: measure one run of the gate");
  flags.add("--list", lists_all, "Print every mutant and its fate, and not only the survivors");
  flags.add("--min-score", least_score, "Exit with 1 if fewer than this per cent of the real faults are killed");
  flags.add_examples(
      "  lockstep mutate --sample 1000 --min-score 98\n"
      "  lockstep mutate --sample 20 --kinds alias-guard,semantics --list");
  flags.parse();
  if (sample == 0 || sample > max_mutants) throw InputError(fmt::format("--sample takes from 1 to {}", max_mutants));
  if (least_score > 100) throw InputError("--min-score takes from 0 to 100");

  const fuzz::CheckContext context{session.tables(), session.corpus()};
  // A description that the backend refuses would have every mutant counted as rejected.
  const pipeline::Target target(context.tables);
  const std::unique_ptr<fuzz::Check> check = fuzz::make_mutation_check(context, session.oracles(), kinds, only_gate);
  const fuzz::Plan plan = fuzz::seeded_plan(*check, seed, sample, run.shard(), run.jobs());
  reports::Report report = session.begin_report();
  report.tools = check->tools();
  report.seed = seed;
  report.shard_index = run.shard().index;
  report.shard_count = run.shard().count;
  report.settings = {{"command", "mutate"}, {"--sample", std::to_string(sample)}};
  for (const std::string& kind : kinds) report.settings["--kinds"] += kind + ',';
  if (only_gate) report.settings["--gate"] = "true";
  reports::ReportFolder folder(run.out());

  fuzz::catch_interruptions();
  const reports::CheckResult& result = report.checks.emplace_back(fuzz::run_check(*check, plan));
  report.complete = !fuzz::interrupted();
  folder.write(report);
  fmt::print("{}", fuzz::describe_mutants(result.tally, lists_all));
  const int status = conclude(report, folder.path());
  const uint64_t killed = result.tally.counter("killed");
  if (100 * killed >= least_score * (killed + result.tally.counter("survived"))) return status;
  fmt::print("Fewer than {}% of the faults were killed.\n", least_score);
  return status_finding;
}

}  // namespace lockstep::cli
