#include <fmt/core.h>

#include "backend/support/diagnostic.hpp"
#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "fuzz/campaign/pruning.hpp"
#include "fuzz/campaign/workers.hpp"
#include "reports/text.hpp"

namespace lockstep::cli {

int minimise_command(Flags& flags) {
  // As a shell reports a program that SIGINT ended.
  constexpr int status_interrupted = 130;
  Session session(flags);
  std::string root;
  uint64_t jobs = fuzz::available_cores();
  flags.add("folder", root, "A folder of kept programs: that of --keep-corpus, or a campaign's corpus/");
  flags.require("folder");
  flags.add("-j,--jobs", jobs, "Worker processes (default: one for each core)");
  flags.add_examples(
      "  lockstep minimise kept\n"
      "  lockstep minimise lockstep-campaign/corpus --td td/aarch64/AArch64.td -I td");
  flags.parse();
  if (jobs == 0) throw InputError("--jobs takes a number from 1");
  fuzz::catch_interruptions();
  bool found = false;
  for (const fuzz::CheckEntry& entry : session.chosen_checks()) {
    const fuzz::CorpusFolder folder(root, entry.name, entry.extension);
    const std::vector<fuzz::Case> cases = folder.read();
    if (cases.empty()) continue;
    found = true;
    const fuzz::Minimised result = fuzz::minimise_folder(*session.make(entry), folder, cases, jobs);
    if (fuzz::interrupted()) return status_interrupted;
    fmt::print("{}: kept {} of {}, with all {}\n", entry.name, reports::grouped(cases.size() - result.removed),
               reports::counted(cases.size(), "case"), reports::counted(result.features, "feature"));
    if (result.failed != 0)
      fmt::print("{}: {} of those did not pass, and may be replayed\n", entry.name, result.failed);
  }
  if (!found)
    throw InputError({.message = "there is no corpus here: it would have a folder such as execution/", .file = root});
  return status_agreed;
}

}  // namespace lockstep::cli
