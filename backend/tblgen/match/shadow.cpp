#include "backend/tblgen/match/shadow.hpp"

#include <algorithm>
#include <map>

#include "backend/tables/codec.hpp"
#include "backend/tblgen/match/questions.hpp"

namespace lockstep::tblgen {
namespace {

using tables::Test;

/// By rule; a rule that the selector lacks has no questions.
std::vector<Conjunction> by_rule(const tables::SelectionTables& selection, tables::Selector selector) {
  std::vector<Conjunction> rules(selection.rules.size());
  for (Conjunction& rule : to_conjunctions(selection, selector).rules) {
    std::ranges::sort(rule.questions);
    rules[rule.rule.index] = std::move(rule);
  }
  return rules;
}

bool is_about_value(const Question& question) {
  return question.test == Test::Predicate || question.test == Test::Encodable;
}

/// Whether the answer is yes on every input that the rule matches.
bool implies(const tables::TargetTables& tables, const Conjunction& rule, const Question& question) {
  if (std::ranges::binary_search(rule.questions, question)) return true;
  if (!is_about_value(question)) return false;
  const auto literal = std::ranges::find_if(
      rule.questions, [&](const Question& each) { return each.reads_as({question.site, Test::Literal}); });
  if (literal == rule.questions.end()) return false;
  if (question.test == Test::Encodable) return can_encode(tables, tables::CodecId(question.value), literal->value);
  return tables.evaluate(tables.selection.conditions[question.value].expression, {&literal->value, 1}) != 0;
}

bool covers(const tables::TargetTables& tables, const Conjunction& wide, const Conjunction& narrow) {
  if (wide.questions.empty() || (wide.guard >= 0 && (wide.guard != narrow.guard || wide.captures != narrow.captures)))
    return false;
  return std::ranges::all_of(wide.questions, [&](const Question& each) { return implies(tables, narrow, each); });
}

}  // namespace

std::vector<tables::RuleId> find_shadows(const tables::TargetTables& tables) {
  const std::vector<Conjunction> dag = by_rule(tables.selection, tables::Selector::SelectionDag);
  const std::vector<Conjunction> gisel = by_rule(tables.selection, tables::Selector::GlobalISel);
  std::map<Question, size_t> frequency;
  for (const Conjunction& rule : dag) {
    for (const Question& question : rule.questions) ++frequency[question];
  }
  // A rule can shadow only rules that ask its rarest question too.
  std::map<Question, std::vector<tables::RuleId>> by_rarest;
  std::vector<tables::RuleId> shadows(dag.size());
  for (const Conjunction& rule : dag) {
    const size_t index = rule.rule.index;
    for (const Question& question : rule.questions) {
      for (const tables::RuleId earlier : by_rarest[question]) {
        const bool in_gisel_too = gisel[index].questions.empty() || covers(tables, gisel[earlier.index], gisel[index]);
        if (in_gisel_too && covers(tables, dag[earlier.index], rule))
          shadows[index] = std::min(shadows[index], earlier);
      }
    }
    const auto rarity = [&](const Question& each) { return is_about_value(each) ? SIZE_MAX : frequency[each]; };
    by_rarest[std::ranges::min(rule.questions, {}, rarity)].push_back(rule.rule);
  }
  return shadows;
}

}  // namespace lockstep::tblgen
