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

  tables::SelectionTables finish(const std::vector<Rejection>& rejections) {
    std::vector<tables::LeftOutPattern> left_out;
    left_out.reserve(rejections.size());
    for (const auto& [record, error] : rejections)
      left_out.push_back({model_.origin(*record), model_.text(error.message)});
    std::vector<tables::Text> names;
    names.reserve(vocabulary_.opaque_names.size());
    for (size_t index = 0; index < vocabulary_.opaque_names.size(); ++index) {
      names.push_back(model_.text(vocabulary_.opaque_names[Name(index)]));
    }
    tables::SelectionTables selection{.rules = model_.keep(rows_.rules),
                                      .pattern_nodes = model_.keep(rows_.source.nodes),
                                      .pattern_conditions = model_.keep(rows_.source.conditions),
                                      .conditions = model_.keep(vocabulary_.conditions),
                                      .opaque_names = model_.keep(names),
                                      .build_steps = model_.keep(results_.steps),
                                      .build_arguments = model_.keep(results_.arguments),
                                      .left_out = model_.keep(left_out)};
    const bool is_planted = !model_.records.derived_from("MisgroupedMatchTables").empty();
    build_match_tables(selection, is_planted ? Grouping::Careless : Grouping::Safe,
                       [&](const std::vector<tables::MatchStep>& steps) { return model_.keep(steps); });
    return selection;
  }

 private:
  Vocabulary& vocabulary_;
  Model& model_;
  RuleRows rows_;
  ResultRows results_;
};

/// One for each pattern, in the order of the source.
void keep_first_of_each(std::vector<Rejection>& rejections) {
  std::ranges::stable_sort(rejections, {}, [](const Rejection& each) { return each.record->index; });
  const auto repeats = std::ranges::unique(rejections, {}, &Rejection::record);
  rejections.erase(repeats.begin(), repeats.end());
}

[[noreturn]] void throw_errors(const std::vector<Rejection>& rejections) {
  std::vector<Diagnostic> errors;
  for (size_t index = 0; index < std::min(rejections.size(), most_errors_shown); ++index) {
    errors.push_back(diagnose(rejections[index], Severity::Error));
  }
  if (const size_t hidden = rejections.size() - errors.size(); hidden != 0) {
    errors.push_back({Severity::Note, fmt::format("{} more patterns have errors; `lockstep lint` lists them", hidden)});
  }
  throw InputError(std::move(errors));
}

}  // namespace

// Every pattern of ours must give its rules. Of one of LLVM's descriptions the tables hold the rules that GlobalISel
// can import, with opaque tests for their C++: they can be studied, but no selector can run them.
tables::SelectionTables build_selection(Model& model) {
  Vocabulary vocabulary(model, Numbering::Generic);
  const bool native = vocabulary.language.native;
  auto [rules, rejections] = import_patterns(vocabulary);
  TableWriter writer(vocabulary);
  for (const Rule& rule : rules) {
    try {
      if (!native && rule.record->bit_or("GISelShouldIgnore", false)) {
        unsupported("the pattern sets GISelShouldIgnore", "clear it to import the pattern");
      }
      if (native || rule.obstacle.record == nullptr) {
        writer.add(rule);
      } else {
        rejections.push_back(reject_for_global_isel(rule));
      }
    } catch (const PatternError& error) {
      rejections.push_back({rule.record, error});
    }
  }
  keep_first_of_each(rejections);
  if (native && !rejections.empty()) throw_errors(rejections);
  return writer.finish(rejections);
}

}  // namespace lockstep::tblgen
