#include "backend/tblgen/lint/lint.hpp"

#include <algorithm>
#include <optional>
#include <tuple>

#include "backend/tblgen/model/encoding_faults.hpp"
#include "backend/tblgen/model/selection/lint.hpp"
#include "backend/tblgen/model/steps.hpp"

namespace lockstep::tblgen {
namespace {

using Findings = std::vector<LintFinding>;

void add_all(Findings& findings, const auto& found) {
  for (const auto& finding : found) findings.push_back({finding.kind, finding.diagnostic});
}

// A fault that stops one step must not hide what the others find.
bool attempt(Findings& findings, const auto& step) {
  try {
    step();
    return true;
  } catch (const InputError& error) {
    for (const Diagnostic& diagnostic : error.diagnostics())
      findings.push_back({"invalid-description", diagnostic, true});
    return false;
  }
}

Findings lint_records(const Records& records) {
  Findings findings;
  Model model(records);
  if (attempt(findings, [&] { build_instruction_set(model); })) {
    attempt(findings, [&] { add_all(findings, find_decoding_conflicts(model)); });
    attempt(findings, [&] { add_all(findings, find_incomplete_encodings(model)); });
    attempt(findings, [&] { add_all(findings, lint_patterns(model)); });
    // The limits of our scheduling tables are no fault of a description that was written for LLVM.
    if (has_codecs(records)) attempt(findings, [&] { build_scheduling(model); });
  }
  attempt(findings, [&] { add_all(findings, find_missing_schedules(records)); });
  // Errors come last, where a terminal leaves them in sight.
  std::ranges::stable_sort(findings, {}, [](const LintFinding& finding) {
    const Diagnostic& diagnostic = finding.diagnostic;
    return std::tuple(diagnostic.severity == Severity::Error, std::string_view(diagnostic.file), diagnostic.line);
  });
  return findings;
}

}  // namespace

std::vector<LintFinding> lint(SourceFile source, const ReadOptions& options) {
  std::optional<Records> records;
  try {
    records = Records::parse(std::move(source), options);
  } catch (const InputError& error) {
    const Diagnostic& diagnostic = error.diagnostics().front();
    const bool is_undefined_name = diagnostic.message.starts_with("undefined ");
    return {{is_undefined_name ? "undefined-record" : unreadable_kind, diagnostic, true}};
  }
  return lint_records(*records);
}

}  // namespace lockstep::tblgen
