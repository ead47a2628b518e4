#include <fmt/core.h>

#include <algorithm>

#include "backend/support/file.hpp"
#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "fuzz/campaign/runner.hpp"
#include "reports/text.hpp"

namespace lockstep::cli {

int reduce_command(Flags& flags) {
  Session session(flags);
  std::string path;
  std::string output_path = "-";
  flags.add("file", path, "A case file that fails");
  flags.add("-o,--output", output_path, "Where to write the smaller case");
  flags.require("file");
  flags.add_examples(
      "  lockstep reduce big.ll -o small.ll\n"
      "  lockstep reduce --llc llc-22 big.ll -o small.ll");
  flags.parse();

  const reports::CaseFile file = reports::read_case_file(path);
  OutputFile output(output_path);
  for (const fuzz::CheckEntry& entry : session.checks_for(file)) {
    const std::unique_ptr<fuzz::Check> check = session.make(entry);
    reports::Tally tally;
    try {
      tally = fuzz::replay(*check, file.input);
    } catch (const fuzz::MalformedCase& error) {
      fmt::print(stderr, "{}", error.diagnostics);
      return status_bad_input;
    }
    if (tally.findings.empty()) continue;

    const auto is_wrong_value = [](const auto& keyed) { return keyed.second.kind == "wrong-value"; };
    const auto wrong_value = std::ranges::find_if(tally.findings, is_wrong_value);
    const reports::Finding& failure =
        (wrong_value != tally.findings.end() ? wrong_value : tally.findings.begin())->second;
    const reports::Finding finding = triage_alone(*check, failure).finding;
    output.write(reports::format_case_file(entry.name, finding.example));
    output.commit();
    fmt::print(stderr, "{}\n  {}\n  cause: {}\n  reduced from {} to {}\n", finding_title(entry.name, finding),
               reports::printable(finding.summary), reports::printable(finding.cause),
               reports::grouped(file.input.text.size()), reports::counted(finding.example.text.size(), "byte"));
    return status_finding;
  }
  fmt::print(stderr, "{}: the case has no finding, so nothing is written\n", reports::printable(path));
  return status_agreed;
}

}  // namespace lockstep::cli
