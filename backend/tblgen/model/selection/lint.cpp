#include "backend/tblgen/model/selection/lint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "backend/tblgen/match/shadow.hpp"
#include "backend/tblgen/model/selection/import.hpp"

namespace lockstep::tblgen {
namespace {

using namespace selection;

/// By the index of the pattern's record: a pattern has at most one finding, however many rules it gives.
using Findings = std::map<uint32_t, PatternFinding>;

void add_error(Findings& findings, const Rejection& rejection) {
  const bool is_empty = rejection.error.kind == PatternError::Kind::EmptyTypeSet;
  findings.try_emplace(rejection.record->index, PatternFinding{is_empty ? "empty-type-set" : "invalid-pattern",
                                                               diagnose(rejection, Severity::Error)});
}

/// The integer nodes, and the fragments made of them, must have some type that a register holds.
std::vector<PatternFinding> lint_register_types(const Language& language) {
  const std::vector<const Record*> classes = language.records.derived_from("RegisterClass");
  const Record* constant = language.records.find_def("imm");
  if (classes.empty() || constant == nullptr) return {};
  TypeSet held;
  for (Mode mode = 0; mode < language.types.mode_count(); ++mode) held |= language.types.legal(mode);
  if ((held & language.types.integers).any()) return {};
  Diagnostic diagnostic = classes[0]->diagnose_field(
      "RegTypes",
      fmt::format(
          "empty type set: no register class holds a usable type: they hold only {}, and patterns need an integer type",
          language.types.describe(held & ~language.types.other)));
  diagnostic.notes.push_back(language.records.diagnose(
      constant->locations.back(), "the type profile of imm wants an integer type", Severity::Note));
  diagnostic.notes.push_back(
      {Severity::Note, fmt::format("add an integer type, such as i32, to the types of {}", classes[0]->name)});
  return {{"empty-type-set", std::move(diagnostic)}};
}

PatternFinding describe_shadow(const Rule& rule, const Rule& winner) {
  Diagnostic diagnostic = rule.record->diagnose(
      fmt::format("this rule is never chosen: an earlier one always shadows {}", rule.text), Severity::Warning);
  const std::string_view why = winner.complexity != rule.complexity ? "has the higher complexity"
                               : winner.cost != rule.cost ? "has the same complexity and a cheaper result"
                                                          : "has the same complexity and cost, and comes first";
  Diagnostic note =
      winner.record->diagnose(fmt::format("{} matches all that it does, and {}", winner.text, why), Severity::Note);
  note.notes.clear();
  diagnostic.notes.push_back(std::move(note));
  diagnostic.notes.push_back(
      {Severity::Note, fmt::format("delete it, narrow the other, or raise its AddedComplexity by {}",
                                   winner.complexity - rule.complexity + 1)});
  return {"shadowed-rule", std::move(diagnostic)};
}

/// A pattern is shadowed if every rule that it gives is.
void add_shadowed(Findings& findings, const std::vector<Rule>& rules, Vocabulary& vocabulary) {
  RuleRows rows;
  for (const Rule& rule : rules) rows.add(rule);
  tables::TargetTables tables = vocabulary.model.tables();
  tables.selection = {.rules = rows.rules,
                      .pattern_nodes = rows.source.nodes,
                      .pattern_conditions = rows.source.conditions,
                      .conditions = vocabulary.conditions};
  const std::vector<tables::RuleId> shadows = find_shadows(tables);
  std::vector<bool> can_win(vocabulary.model.records.defs().size());
  for (size_t index = 0; index < rules.size(); ++index) {
    if (!shadows[index]) can_win[rules[index].record->index] = true;
  }
  for (size_t index = 0; index < rules.size(); ++index) {
    const Record& record = *rules[index].record;
    if (can_win[record.index] || findings.contains(record.index) || rules[shadows[index].index].record == &record)
      continue;
    findings.emplace(record.index, describe_shadow(rules[index], rules[shadows[index].index]));
  }
}

/// A pattern is skipped if GlobalISel can use none of its rules, and its author has not said so.
void add_skipped(Findings& findings, const std::vector<Rule>& rules, const Records& records) {
  std::vector<bool> is_imported(records.defs().size());
  for (const Rule& rule : rules) {
    if (rule.obstacle.record == nullptr || rule.record->bit_or("GISelShouldIgnore", false))
      is_imported[rule.record->index] = true;
  }
  for (const Rule& rule : rules) {
    if (!is_imported[rule.record->index] && !findings.contains(rule.record->index))
      findings.emplace(rule.record->index,
                       PatternFinding{"skipped-pattern", diagnose(reject_for_global_isel(rule), Severity::Warning)});
  }
}

}  // namespace

std::vector<PatternFinding> lint_patterns(Model& model) {
  Vocabulary vocabulary(model, Numbering::ByDagNode);
  const bool native = vocabulary.language.native;
  std::vector<PatternFinding> result = lint_register_types(vocabulary.language);
  if (!result.empty()) return result;
  const Imported imported = import_patterns(vocabulary);
  Findings findings;
  for (const Rejection& rejection : imported.rejections) {
    // What our rules cannot say is no fault of a description of LLVM's.
    if (native || rejection.error.kind != PatternError::Kind::Unsupported) add_error(findings, rejection);
  }
  ResultRows results;
  for (const Rule& rule : imported.rules) {
    try {
      if (native) lower_result(rule, vocabulary, results);
    } catch (const PatternError& error) {
      add_error(findings, {rule.record, error});
    }
  }
  add_shadowed(findings, imported.rules, vocabulary);
  add_skipped(findings, imported.rules, model.records);
  for (auto& [index, finding] : findings) result.push_back(std::move(finding));
  return result;
}

}  // namespace lockstep::tblgen
