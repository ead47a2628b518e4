#include "backend/tblgen/lint/lint.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/support/file.hpp"
#include "cli/commands.hpp"

namespace lockstep::cli {
namespace {

constexpr int unreadable_input = 2;

void require_kinds(const std::vector<std::string>& kinds) {
  for (const std::string& kind : kinds) {
    if (std::ranges::find(tblgen::lint_kinds, kind) != tblgen::lint_kinds.end()) continue;
    std::string known;
    for (const std::string_view each : tblgen::lint_kinds) known.append(known.empty() ? "" : ", ").append(each);
    throw InputError(fmt::format("unknown kind of finding '{}'; the kinds are {}", kind, known));
  }
}

}  // namespace

int lint_command(Flags& flags) {
  std::string input;
  std::string output = "-";
  tblgen::ReadOptions options;
  std::vector<std::string> kinds;
  bool as_json = false;
  bool errors_only = false;
  flags.add("file", input, "The root .td file");
  flags.require("file");
  flags.add("-I", options.include_directories, "A folder to search for included files");
  flags.add("-D", options.macros, "A name to define for #ifdef");
  flags.add("-o", output, "Where to write the report");
  flags.add("--json", as_json, "Write the report as JSON");
  flags.add("--errors-only", errors_only, "Leave out warnings");
  flags.add_list("--only", kinds, "Report only these kinds of finding");
  flags.add_examples(
      "  lockstep lint td/aarch64/AArch64.td -I td\n"
      "  lockstep lint ARM.td -I . -I llvm/include --only shadowed-rule --json");
  flags.parse();
  require_kinds(kinds);

  std::vector<tblgen::LintFinding> findings = tblgen::lint(SourceFile::read(input), options);
  std::erase_if(findings, [&](const tblgen::LintFinding& finding) {
    const bool is_asked_for = kinds.empty() || std::ranges::find(kinds, finding.kind) != kinds.end();
    return (!is_asked_for && !finding.stopped_search) ||
           (errors_only && finding.diagnostic.severity != Severity::Error);
  });
  write_file(output, as_json ? tblgen::render_json(input, findings) : tblgen::render_text(findings));
  if (findings.empty()) return 0;
  return findings.front().kind == tblgen::unreadable_kind ? unreadable_input : 1;
}

}  // namespace lockstep::cli
