#include "backend/tblgen/model/selection/build.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/tblgen/match/encode.hpp"
#include "backend/tblgen/model/selection/import.hpp"

namespace lockstep::tblgen {
namespace {

using namespace selection;

constexpr size_t most_errors_shown = 20;

/// A Pat has no name of its own, and goes by the instruction that gives its value.
const Record& namesake(const Rule& rule) {
  const Tree* last = &rule.result;
  while ((last->is_named("sequence") || last->is_named("set")) && !last->children.empty())
    last = &last->children.back();
  return last->role == Role::Instruction ? *last->record : *rule.record;
}

void add_match_tables(tables::SelectionTables& selection, Model& model) {
  const bool is_planted = !model.records.derived_from("MisgroupedMatchTables").empty();
  build_match_tables(selection, is_planted ? Grouping::Careless : Grouping::Safe,
                     [&](const std::vector<tables::MatchStep>& steps) { return model.keep(steps); });
}

class TableWriter {
 public:
  explicit TableWriter(Vocabulary& vocabulary) : vocabulary_(vocabulary), model_(vocabulary.model) {}

  /// Throws PatternError.
  void add(const Rule& rule) {
    tables::RuleRow& row = rows_.add(rule);
    row.origin = model_.origin(*rule.record);
    row.text = model_.text(rule.text);
    if (rule.record->is_anonymous) row.origin.name = model_.text(namesake(rule).name);
    if (vocabulary_.language.native) {
      row.steps = lower_result(rule, vocabulary_, results_);
    } else if (const tables::Opcode opcode = model_.opcodes[&namesake(rule)]) {
      row.steps = append(results_.steps, {{opcode}});
    }
  }

  tables::SelectionTables finish() {
    std::vector<tables::Text> names;
    for (size_t index = 0; index < vocabulary_.opaque_names.size(); ++index) {
      names.push_back(model_.text(vocabulary_.opaque_names[Name(index)]));
    }
    tables::SelectionTables selection{.rules = model_.keep(rows_.rules),
                                      .pattern_nodes = model_.keep(rows_.source.nodes),
                                      .pattern_conditions = model_.keep(rows_.source.conditions),
                                      .conditions = model_.keep(vocabulary_.conditions),
                                      .opaque_names = model_.keep(names),
                                      .build_steps = model_.keep(results_.steps),
                                      .build_arguments = model_.keep(results_.arguments)};
    add_match_tables(selection, model_);
    return selection;
  }

 private:
  Vocabulary& vocabulary_;
  Model& model_;
  RuleRows rows_;
  ResultRows results_;
};

/// Once for each pattern, in the order of the source.
std::vector<Diagnostic> diagnose_all(std::vector<Rejection> rejections, Severity severity) {
  std::ranges::stable_sort(rejections, {}, [](const Rejection& each) { return each.record->index; });
  std::vector<Diagnostic> diagnostics;
  const Record* previous = nullptr;
  for (const Rejection& rejection : rejections) {
    if (rejection.record != previous) diagnostics.push_back(diagnose(rejection, severity));
    previous = rejection.record;
  }
  return diagnostics;
}

}  // namespace

tables::SelectionTables build_selection(Model& model) {
  // No selector can run rules whose conditions are C++.
  if (!is_native(model.records)) {
    tables::SelectionTables empty;
    add_match_tables(empty, model);
    return empty;
  }
  Vocabulary vocabulary(model, Numbering::Generic);
  Imported imported = import_patterns(vocabulary);
  TableWriter writer(vocabulary);
  for (const Rule& rule : imported.rules) {
    try {
      writer.add(rule);
    } catch (const PatternError& error) {
      imported.rejections.push_back({rule.record, error});
    }
  }
  if (imported.rejections.empty()) return writer.finish();
  std::vector<Diagnostic> errors = diagnose_all(std::move(imported.rejections), Severity::Error);
  if (errors.size() > most_errors_shown) {
    const size_t hidden = errors.size() - most_errors_shown;
    errors.resize(most_errors_shown);
    errors.push_back({Severity::Note, fmt::format("{} more patterns have errors; `lockstep lint` lists them", hidden)});
  }
  throw InputError(std::move(errors));
}

RuleStudy study_rules(const Records& records) {
  if (is_native(records)) return {build_tables(records)};
  Model model(records);
  build_instruction_set(model);
  Vocabulary vocabulary(model, Numbering::Generic);
  Imported imported = import_patterns(vocabulary);
  TableWriter writer(vocabulary);
  for (const Rule& rule : imported.rules) {
    if (rule.record->bit_or("GISelShouldIgnore", false)) {
      imported.rejections.push_back(
          {rule.record,
           {PatternError::Kind::Unsupported, "the pattern sets GISelShouldIgnore", "clear it to import it"}});
    } else if (rule.obstacle.record != nullptr) {
      imported.rejections.push_back(reject_for_global_isel(rule));
    } else {
      writer.add(rule);
    }
  }
  return {model.finish(writer.finish(), {}), false, diagnose_all(std::move(imported.rejections), Severity::Warning)};
}

}  // namespace lockstep::tblgen
