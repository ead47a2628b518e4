#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "backend/tblgen/lint/lint.hpp"

namespace lockstep::tblgen {
namespace {

using Json = nlohmann::ordered_json;

constexpr int schema = 1;

size_t count_errors(const std::vector<LintFinding>& findings) {
  return std::ranges::count(findings, Severity::Error,
                            [](const LintFinding& each) { return each.diagnostic.severity; });
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void add_message(Json& object, const Diagnostic& diagnostic) {
  object["message"] = diagnostic.message;
  if (diagnostic.line == 0) return;
  object["file"] = diagnostic.file;
  object["line"] = diagnostic.line;
  object["column"] = diagnostic.column;
  object["source_line"] = diagnostic.source_line;
}

void add_notes(Json& notes, const Diagnostic& diagnostic) {
  for (const Diagnostic& note : diagnostic.notes) {
    add_message(notes.emplace_back(), note);
    add_notes(notes, note);
  }
}

}  // namespace

std::string render_text(const std::vector<LintFinding>& findings) {
  if (findings.empty()) return "no findings\n";
  std::string text;
  for (const LintFinding& finding : findings) text += render(finding.diagnostic);
  const size_t errors = count_errors(findings);
  text += fmt::format("{}, {}", counted(errors, "error"), counted(findings.size() - errors, "warning"));
  std::string_view separator = ": ";
  for (const std::string_view kind : lint_kinds) {
    const auto count = std::ranges::count(findings, kind, &LintFinding::kind);
    if (count != 0) text += fmt::format("{}{} {}", std::exchange(separator, ", "), count, kind);
  }
  return text + '\n';
}

std::string render_json(std::string_view file, const std::vector<LintFinding>& findings) {
  const size_t errors = count_errors(findings);
  Json report = {{"schema", schema}, {"file", file}, {"errors", errors}, {"warnings", findings.size() - errors}};
  Json& list = report["findings"] = Json::array();
  for (const auto& [kind, diagnostic, stopped_search] : findings) {
    Json& finding = list.emplace_back();
    finding["kind"] = kind;
    finding["severity"] = diagnostic.severity == Severity::Error ? "error" : "warning";
    add_message(finding, diagnostic);
    add_notes(finding["notes"] = Json::array(), diagnostic);
  }
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace lockstep::tblgen
