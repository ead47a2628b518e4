#pragma once

#include <vector>

#include "backend/tblgen/model/selection/rule.hpp"

namespace lockstep::tblgen::selection {

/// A pattern that gave no rule.
struct Rejection {
  const Record* record;
  PatternError error;
};

struct Imported {
  /// By complexity, highest first; then by cost; then in the order of the source, to which commuted forms are appended.
  std::vector<Rule> rules;
  std::vector<Rejection> rejections;
};

/// Rules as rows of the tables, without their names and results.
struct RuleRows {
  std::vector<tables::RuleRow> rules;
  SourceRows source;

  tables::RuleRow& add(const Rule& rule);
};

/// Reads every Pat and every instruction's Pattern, of our description or of one of LLVM's.
Imported import_patterns(Vocabulary& vocabulary);

/// At the user's line, with the chain of instantiations, the error's notes and the remedy.
Diagnostic diagnose(const Rejection& rejection, Severity severity);

/// Why GlobalISel cannot use the rule, which has an obstacle.
Rejection reject_for_global_isel(const Rule& rule);

}  // namespace lockstep::tblgen::selection
