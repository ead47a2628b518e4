#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "fuzz/campaign/runner.hpp"
#include "fuzz/outside/check.hpp"
#include "reports/text.hpp"

namespace lockstep::cli {
namespace {

void print_outcome(const std::string& path, const fuzz::Check& check, const reports::Tally& tally) {
  std::string outcomes;
  for (size_t outcome = 0; outcome < tally.outcomes.size(); ++outcome) {
    if (tally.outcomes[outcome] == 0) continue;
    outcomes += fmt::format("{}{} {}", outcomes.empty() ? "" : ", ", reports::grouped(tally.outcomes[outcome]),
                            reports::outcome_names[outcome]);
  }
  fmt::print("{}: {}: {}\n", reports::printable(path), check.name(), outcomes.empty() ? "nothing to run" : outcomes);
  for (const auto& [counter, count] : tally.counters) {
    if (!counter.starts_with(fuzz::unjudged_prefix)) continue;
    fmt::print("  {}: {}\n", counter, reports::counted(count, "mode"));
  }
  for (const auto& [key, finding] : tally.findings) {
    fmt::print("{}\n{}", finding_title(check.name(), finding),
               describe(finding, "  ", std::numeric_limits<size_t>::max()));
  }
}

/// Whether all the findings are known. A program's is known by its cause, which takes reducing it.
bool accept_known(fuzz::Check& check, const fuzz::KnownFindings& known, reports::Tally& tally) {
  bool are_all_known = true;
  for (auto& [key, finding] : tally.findings) {
    finding.known =
        known.reason(check.name(), check.is_provisional(finding) ? triage_alone(check, finding).finding : finding);
    are_all_known &= !finding.known.empty();
  }
  if (!are_all_known) return false;
  for (const reports::Outcome failure : {reports::Outcome::Disagree, reports::Outcome::Crash}) {
    tally.record(reports::Outcome::Known, std::exchange(tally.outcomes[static_cast<size_t>(failure)], 0));
  }
  return true;
}

}  // namespace

int replay_command(Flags& flags) {
  Session session(flags);
  std::vector<std::string> paths;
  flags.add("files", paths, "Case files");
  flags.require("files");
  flags.add_examples(
      "  lockstep replay lockstep-report/findings/*/case.*\n"
      "  lockstep replay --llc llc-14 case.ll\n"
      "  echo 'word 0x4e1e0d66' | lockstep replay --only encoding -");
  flags.parse();

  std::vector<reports::CaseFile> files;
  std::map<std::string_view, std::unique_ptr<fuzz::Check>> checks;
  for (const std::string& path : paths) {
    for (const fuzz::CheckEntry& entry : session.checks_for(files.emplace_back(reports::read_case_file(path)))) {
      if (!checks.contains(entry.name)) checks[entry.name] = session.make(entry);
    }
  }
  for (const reports::Tool& tool : session.tools()) {
    if (!tool.absence.empty()) fmt::print("Not run: {} ({})\n", tool.name, reports::printable(tool.absence));
  }

  int status = status_agreed;
  for (const reports::CaseFile& file : files) {
    try {
      for (const fuzz::CheckEntry& entry : session.checks_for(file)) {
        reports::Tally tally = fuzz::replay(*checks[entry.name], file.input);
        const bool is_known = session.known() != nullptr && accept_known(*checks[entry.name], *session.known(), tally);
        print_outcome(file.input.name, *checks[entry.name], tally);
        if (!tally.findings.empty() && !is_known) status = std::max(status, status_finding);
      }
    } catch (const fuzz::MalformedCase& error) {
      fmt::print(stderr, "{}", error.diagnostics);
      status = status_bad_input;
    }
  }
  return status;
}

}  // namespace lockstep::cli
