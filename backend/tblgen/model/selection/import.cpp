#include "backend/tblgen/model/selection/import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <tuple>
#include <utility>

namespace lockstep::tblgen::selection {
namespace {

using Kind = Tree::Kind;

constexpr size_t max_commuted_forms = 1024;

/// The instruction applied to its own inputs, by name.
Tree own_result(const Record& instruction) {
  Tree result{Kind::Operator, Role::Instruction, &instruction};
  const Value& inputs = instruction.get_dag("InOperandList");
  for (size_t index = 0; index < inputs.dag_arguments().size(); ++index) {
    if (!inputs.dag_argument_name(index).empty()) result.children.push_back({.name = inputs.dag_argument_name(index)});
  }
  return result;
}

/// `(set CLASS:$result, source)` stands for the source, with the class's types.
Tree without_set(Tree tree) {
  if (!tree.is_named("set")) return tree;
  if (tree.children.size() < 2) invalid("`set` needs a result and a source", "write (set CLASS:$result, SOURCE)");
  Tree source = std::move(tree.children.back());
  const Tree& output = tree.children.front();
  if (output.role == Role::RegisterClass || output.role == Role::Type) source.casts.push_back(output.record);
  source.casts.insert(source.casts.end(), output.casts.begin(), output.casts.end());
  return source;
}

class Importer {
 public:
  explicit Importer(Vocabulary& vocabulary) : vocabulary_(vocabulary), language_(vocabulary.language) {}

  Imported run() && {
    const Record* pattern_class = language_.records.find_class("Pattern");
    for (const Record* record : language_.records.defs()) {
      const bool is_instruction = language_.roles[*record] == Role::Instruction;
      if (!is_instruction && (pattern_class == nullptr || !record->is_a(*pattern_class))) continue;
      try {
        add_rules(*record, is_instruction ? instruction_pairs(*record) : pattern_pairs(*record));
      } catch (const PatternError& error) {
        imported_.rejections.push_back({record, error});
      }
    }
    std::ranges::stable_sort(imported_.rules, {}, [](const Rule& rule) {
      return std::tuple(-rule.complexity, rule.cost, rule.is_commuted);
    });
    return std::move(imported_);
  }

 private:
  std::vector<PatternPair> instruction_pairs(const Record& instruction) const {
    if (!instruction.is_set("Pattern")) return {};
    std::vector<const Value*> effects;
    for (const Value* each : instruction.get_list("Pattern")) {
      const Record* head = each->is(ValueKind::Dag) ? each->dag_operator().def() : nullptr;
      if (head == nullptr || head->name != "implicit") effects.push_back(each);
    }
    if (effects.empty()) return {};
    std::vector<PatternPair> pairs;
    for (Tree& source : expand(*effects[0], Side::Source, language_.roles)) {
      pairs.push_back({without_set(std::move(source)), own_result(instruction)});
    }
    if (effects.size() > 1 && !pairs.empty()) {
      unsupported("the Pattern has several effects side by side", "write a Pat for the one that is to be selected");
    }
    return pairs;
  }

  std::vector<PatternPair> pattern_pairs(const Record& pattern) const {
    std::vector<Tree> sources = expand(pattern.get_dag("PatternToMatch"), Side::Source, language_.roles);
    const Values listed = pattern.get_list("ResultInstrs");
    if (sources.empty() || listed.empty()) return {};
    if (listed.size() != 1) unsupported("the pattern has several results", "join them with (sequence ...)");
    const std::vector<Tree> results = expand(*listed[0], Side::Result, language_.roles);
    if (results.size() != 1) invalid("the result has alternatives", "use no PatFrags in a result");
    std::vector<PatternPair> pairs;
    pairs.reserve(sources.size());
    for (Tree& source : sources) pairs.push_back({std::move(source), results[0]});
    return pairs;
  }

  /// An alternative or a mode whose types clash is dropped, and is an error only if nothing else is left.
  void add_rules(const Record& record, const std::vector<PatternPair>& alternatives) {
    std::vector<std::vector<Rule>> by_mode;
    std::optional<PatternError> clash;
    bool differs = false;
    for (Mode mode = 0; mode < language_.types.mode_count() && (mode == 0 || differs); ++mode) {
      by_mode.emplace_back();
      for (PatternPair pattern : alternatives) {
        try {
          infer_types(pattern, language_, mode, differs);
        } catch (const PatternError& error) {
          if (error.kind != PatternError::Kind::EmptyTypeSet) throw;
          if (!clash) clash = error;
          continue;
        }
        add_variants(record, std::move(pattern), by_mode.back());
      }
    }
    if (clash && std::ranges::all_of(by_mode, &std::vector<Rule>::empty)) throw PatternError(*clash);
    const auto is_as_first = [&](const std::vector<Rule>& rules) {
      return std::ranges::equal(rules, by_mode[0], {}, &Rule::source, &Rule::source);
    };
    if (std::ranges::all_of(by_mode, is_as_first)) by_mode.resize(1);
    for (Mode mode = 0; mode < by_mode.size(); ++mode) {
      if (by_mode[mode].empty()) continue;
      std::vector<tables::PatternCondition> conditions = feature_conditions(record);
      if (by_mode.size() > 1)
        conditions.push_back({tables::Test::Opaque, vocabulary_.opaque(language_.types.mode_name(mode))});
      for (Rule& rule : by_mode[mode]) imported_.rules.push_back(with_root_conditions(std::move(rule), conditions));
    }
  }

  void add_variants(const Record& record, PatternPair pattern, std::vector<Rule>& rules) {
    bool is_commuted = false;
    for (Tree& form : commuted_forms(pattern.source)) {
      pattern.source = std::move(form);
      Rule rule = lower_source(record, pattern, vocabulary_);
      rule.is_commuted = std::exchange(is_commuted, true);
      // Captures are numbered by position, so a form that only renames another has the same rows.
      if (std::ranges::count(rules, rule.source, &Rule::source) == 0) rules.push_back(std::move(rule));
    }
  }

  bool commutes(const Tree& tree) const {
    if (tree.children.size() < 2 || (tree.role != Role::Node && tree.role != Role::Intrinsic)) return false;
    if (!language_.signature(tree).is_commutative) return false;
    // LLVM moves constants to the right before it selects.
    const Tree& right = tree.children[1];
    return language_.native || !(right.kind == Kind::Literal || right.is_named("imm") || right.is_named("fpimm") ||
                                 right.is_named("immAllOnesV") || right.is_named("immAllZerosV"));
  }

  /// The tree as written comes first.
  std::vector<Tree> commuted_forms(const Tree& tree) const {
    std::vector<Tree> forms = {tree};
    const auto multiply = [&](size_t factor, auto change) {
      const size_t count = forms.size();
      if (count * factor > max_commuted_forms) {
        unsupported(fmt::format("the pattern has more than {} commuted forms", max_commuted_forms), "split it");
      }
      for (size_t index = count; index < count * factor; ++index) {
        forms.push_back(Tree(forms[index % count]));
        change(forms.back(), index / count);
      }
    };
    for (size_t index = 0; index < tree.children.size(); ++index) {
      if (tree.children[index].children.empty()) continue;
      const std::vector<Tree> options = commuted_forms(tree.children[index]);
      multiply(options.size(), [&](Tree& form, size_t option) { form.children[index] = options[option]; });
    }
    if (commutes(tree)) multiply(2, [](Tree& form, size_t) { std::swap(form.children[0], form.children[1]); });
    return forms;
  }

  std::vector<tables::PatternCondition> feature_conditions(const Record& record) {
    std::vector<tables::PatternCondition> conditions;
    if (language_.native) {
      for (tables::FeatureSet left = required_features(vocabulary_.model, record); left != 0; left &= left - 1) {
        conditions.push_back({tables::Test::Feature, std::countr_zero(left)});
      }
    } else if (record.is_set("Predicates")) {
      for (const Record* predicate : record.get_defs("Predicates")) {
        const tables::PatternCondition condition{tables::Test::Opaque, vocabulary_.opaque(predicate->name)};
        if (std::ranges::count(conditions, condition) == 0) conditions.push_back(condition);
      }
    }
    return conditions;
  }

  static Rule with_root_conditions(Rule rule, const std::vector<tables::PatternCondition>& added) {
    auto& [nodes, conditions] = rule.source;
    conditions.insert(conditions.begin() + nodes[0].conditions.count, added.begin(), added.end());
    nodes[0].conditions.count += added.size();
    for (size_t index = 1; index < nodes.size(); ++index) nodes[index].conditions.first += added.size();
    return rule;
  }

  Vocabulary& vocabulary_;
  const Language& language_;
  Imported imported_;
};

}  // namespace

tables::RuleRow& RuleRows::add(const Rule& rule) {
  if (rules.size() == tables::RuleId::none)
    rule.record->fail(fmt::format("there are more than {} rules", rules.size()));
  const uint32_t first_condition = append(source.conditions, rule.source.conditions).first;
  const tables::Range pattern = append(source.nodes, rule.source.nodes);
  for (size_t index = pattern.first; index < source.nodes.size(); ++index) {
    source.nodes[index].conditions.first += first_condition;
  }
  return rules.emplace_back(tables::RuleRow{.pattern = pattern,
                                            .capture_count = static_cast<uint8_t>(rule.captures.size()),
                                            .in_global_isel = rule.obstacle.record == nullptr});
}

Imported import_patterns(Vocabulary& vocabulary) { return Importer(vocabulary).run(); }

Diagnostic diagnose(const Rejection& rejection, Severity severity) {
  const auto& [record, error] = rejection;
  Diagnostic diagnostic = record->diagnose(error.message, severity);
  diagnostic.notes.insert(diagnostic.notes.end(), error.notes.begin(), error.notes.end());
  diagnostic.notes.push_back({Severity::Note, error.remedy});
  return diagnostic;
}

Rejection reject_for_global_isel(const Rule& rule) {
  const auto& [record, lack, remedy] = rule.obstacle;
  const std::string owner =
      rule.record->is_anonymous ? "this pattern" : fmt::format("the pattern of {}", rule.record->name);
  return {rule.record,
          {PatternError::Kind::Unsupported,
           fmt::format("GlobalISel cannot import {}: {} {}", owner, record->name, lack), std::string(remedy)}};
}

}  // namespace lockstep::tblgen::selection
