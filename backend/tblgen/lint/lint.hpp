#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "backend/tblgen/records/records.hpp"

namespace lockstep::tblgen {

/// The description could not be read, so nothing else was looked for.
constexpr std::string_view unreadable_kind = "unreadable";

inline constexpr std::array<std::string_view, 11> lint_kinds = {
    unreadable_kind,   "undefined-record",  "invalid-description", "decoding-conflict",
    "unset-bits",      "unencoded-operand", "empty-type-set",      "invalid-pattern",
    "skipped-pattern", "shadowed-rule",     "missing-schedule",
};

struct LintFinding {
  /// One of `lint_kinds`.
  std::string_view kind;
  Diagnostic diagnostic;
  /// It kept some other kinds from being looked for, so no filter may hide it.
  bool stopped_search = false;
};

/// Every fault found in a description: warnings, then errors, each in the order of files and lines.
std::vector<LintFinding> lint(SourceFile source, const ReadOptions& options);

/// The instructions of which a complete scheduling model says nothing.
std::vector<LintFinding> find_missing_schedules(const Records& records);
/// Throws them as an InputError, for the models that state CompleteModel = true.
void require_complete_models(const Records& records);

/// The diagnostics, then a count of each kind.
std::string render_text(const std::vector<LintFinding>& findings);
/// Schema 1, which docs/tablegen.md describes.
std::string render_json(std::string_view file, const std::vector<LintFinding>& findings);

}  // namespace lockstep::tblgen
