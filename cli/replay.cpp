#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>

#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "fuzz/campaign/runner.hpp"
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
  for (const auto& [key, finding] : tally.findings) {
    fmt::print("{}\n{}", finding_title(check.name(), finding),
               describe(finding, "  ", std::numeric_limits<size_t>::max()));
  }
}

}  // namespace

int replay_command(Flags& flags) {
  Session session(flags);
  std::vector<std::string> paths;
  flags.add("files", paths, "Case files");
  flags.require("files");
  flags.add_examples(
      "  lockstep replay lockstep-report/findings/*/case.*\n"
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
        const reports::Tally tally = fuzz::replay(*checks[entry.name], file.input);
        print_outcome(file.input.name, *checks[entry.name], tally);
        if (!tally.findings.empty()) status = std::max(status, status_finding);
      }
    } catch (const fuzz::MalformedCase& error) {
      fmt::print(stderr, "{}", error.diagnostics);
      status = status_bad_input;
    }
  }
  return status;
}

}  // namespace lockstep::cli
