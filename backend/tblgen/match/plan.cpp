// Factoring rules into a plan.
//
// Every layout is made with one move: take a question of the first rule, and gather under it each later rule that
// reads the same fact. A rule is gathered only if it contradicts every rule that it would overtake, by wanting another
// value of some fact; so no input matches two rules whose order has changed, and the first match is still the winner.
// No rule is ever duplicated, which keeps a factored table smaller than the flat one.

#include "backend/tblgen/match/plan.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>
#include <utility>

namespace lockstep::tblgen {
namespace {

using tables::Test;

/// A group of one opcode with more rules than this is split in the grouped layout.
constexpr size_t large_group = 48;

/// A rule, and what is still to be asked of it, sorted.
struct Pending {
  const Conjunction* rule;
  std::vector<Question> questions;

  /// The question that one check or switch would answer together with `asked`.
  const Question* find(const Question& asked) const {
    for (const Question& question : questions) {
      if (question.reads_as(asked) && (is_switchable(asked.test) || question.value == asked.value)) return &question;
    }
    return nullptr;
  }
};

using Pendings = std::vector<Pending>;

bool contradict(const Pending& left, const Pending& right) {
  auto other = right.questions.begin();
  for (const Question& question : left.questions) {
    if (!is_switchable(question.test)) continue;
    const auto fact = std::tie(question.site, question.test);
    while (other != right.questions.end() && std::tie(other->site, other->test) < fact) ++other;
    if (other == right.questions.end()) break;
    if (other->reads_as(question) && other->value != question.value) return true;
  }
  return false;
}

/// The positions of the rules that can move up, under the question.
std::vector<size_t> gather(const Pendings& rules, const Question& asked, Grouping grouping) {
  std::vector<size_t> gathered;
  std::vector<const Pending*> overtaken;
  for (size_t index = 0; index < rules.size(); ++index) {
    const Pending& rule = rules[index];
    if (rule.find(asked) != nullptr &&
        std::ranges::all_of(overtaken, [&](const Pending* other) { return contradict(rule, *other); })) {
      gathered.push_back(index);
    } else if (grouping == Grouping::Safe) {
      overtaken.push_back(&rule);
    }
  }
  return gathered;
}

/// Takes the gathered rules out of `rules`, by the value that each wants, and crosses the question off.
std::map<int64_t, Pendings> split_off(Pendings& rules, const Question& asked, Grouping grouping) {
  std::map<int64_t, Pendings> by_value;
  for (const size_t index : gather(rules, asked, grouping)) {
    Pending& rule = rules[index];
    const Question answered = *rule.find(asked);
    std::erase(rule.questions, answered);
    by_value[answered.value].push_back(std::exchange(rule, {}));
  }
  std::erase_if(rules, [](const Pending& rule) { return rule.rule == nullptr; });
  return by_value;
}

Choice check(const Question& question, Plan then) {
  Choice choice{nullptr, question.site, question.test};
  choice.branches.push_back({question.value, std::move(then)});
  return choice;
}

Choice check_all(const std::vector<Question>& questions, Plan then) {
  for (const Question& question : questions | std::views::reverse) {
    Choice outer = check(question, std::move(then));
    then.clear();
    then.push_back(std::move(outer));
  }
  return std::move(then.front());
}

/// In the order of the rule's pattern.
std::vector<Question> remaining_questions(const Pending& rule) {
  std::vector<Question> questions = rule.rule->questions;
  std::erase_if(questions, [&](const Question& each) { return !std::ranges::binary_search(rule.questions, each); });
  return questions;
}

Plan flat(const Pendings& rules) {
  Plan plan;
  for (const Pending& rule : rules) plan.push_back(check_all(remaining_questions(rule), {Choice{rule.rule}}));
  return plan;
}

/// Of questions that gather as many rules, the one with the lower rank goes first: it is likelier to fail, or cheaper.
int rank(Test test) {
  switch (test) {
    case Test::Opcode: return 0;
    case Test::Literal:
    case Test::MemorySize:
    case Test::Same: return 1;
    case Test::Predicate:
    case Test::Encodable:
    case Test::Opaque:
    case Test::OneUse: return 2;
    case Test::Type:
    case Test::NumOperands: return 3;
    case Test::SafeToFold: return 4;
    default: return 5;
  }
}

class Planner {
 public:
  Planner(const Conjunctions& conjunctions, Grouping grouping) : paths_(conjunctions.paths), grouping_(grouping) {}

  Plan nested(Pendings rules) const {
    Plan plan;
    while (!rules.empty()) {
      if (rules.front().questions.empty()) {
        plan.push_back({rules.front().rule});
        // The rest can never be reached.
        if (rules.front().rule->guard < 0) break;
        rules.erase(rules.begin());
        continue;
      }
      const Question asked = best_question(rules);
      Choice choice{nullptr, asked.site, asked.test};
      for (auto& [value, group] : split_off(rules, asked, grouping_))
        choice.branches.push_back({value, nested(std::move(group))});
      plan.push_back(std::move(choice));
    }
    return plan;
  }

  /// Each group has a header of checks that all of its rules share, and is flat within.
  void add_groups(Plan& plan, std::vector<Question> header, Pendings rules) const {
    while (is_large(rules) && !rules.front().questions.empty()) {
      Question asked = best_question(rules);
      if (gather(rules, asked, grouping_).size() < rules.size() / 2) break;
      for (auto& [value, group] : split_off(rules, asked, grouping_)) {
        asked.value = value;
        std::vector<Question> longer = header;
        longer.push_back(asked);
        if (rules.empty() && is_large(group)) {
          add_groups(plan, std::move(longer), std::move(group));
        } else {
          add_group(plan, std::move(longer), std::move(group));
        }
      }
    }
    if (!rules.empty()) add_group(plan, std::move(header), std::move(rules));
  }

 private:
  /// A planted fault must show however few the rules are.
  bool is_large(const Pendings& group) const { return group.size() > (grouping_ == Grouping::Safe ? large_group : 2); }

  void add_group(Plan& plan, std::vector<Question> header, Pendings rules) const {
    for (const Question& question : remaining_questions(rules.front())) {
      const auto asks_it = [&](const Pending& rule) { return std::ranges::binary_search(rule.questions, question); };
      if (!is_ready(rules.front(), question) || !std::ranges::all_of(rules, asks_it)) continue;
      header.push_back(question);
      for (Pending& rule : rules) std::erase(rule.questions, question);
    }
    plan.push_back(check_all(header, flat(rules)));
  }

  static bool has_known_shape(const Pending& rule, PathId node) {
    return rule.find({{node}, Test::Opcode}) == nullptr && rule.find({{node}, Test::NumOperands}) == nullptr;
  }

  /// A node's operands may be read only once its opcode and their count are known.
  bool is_ready(const Pending& rule, const Question& question) const {
    const PathId node = question.site.node;
    if (question.test == Test::Opcode) return node == root_path || has_known_shape(rule, paths_[node].node);
    if (question.test == Test::NumOperands) return rule.find({{node}, Test::Opcode}) == nullptr;
    if (question.test == Test::Same && !has_known_shape(rule, Site::unpack(question.value).node)) return false;
    return has_known_shape(rule, node);
  }

  Question best_question(const Pendings& rules) const {
    Question best;
    std::tuple<size_t, size_t, int> best_score;
    std::vector<int64_t> values;
    for (const Question& question : rules.front().questions) {
      if (!is_ready(rules.front(), question)) continue;
      values.clear();
      for (const size_t index : gather(rules, question, grouping_))
        values.push_back(rules[index].find(question)->value);
      const size_t gathered = values.size();
      std::ranges::sort(values);
      const size_t distinct = std::unique(values.begin(), values.end()) - values.begin();
      const std::tuple score{gathered, distinct, -rank(question.test)};
      if (score > best_score) std::tie(best, best_score) = std::tie(question, score);
    }
    return best;
  }

  const IdVector<PathId, Site>& paths_;
  Grouping grouping_;
};

Pendings all_pending(const Conjunctions& conjunctions) {
  Pendings rules;
  for (const Conjunction& rule : conjunctions.rules) {
    rules.push_back({&rule, rule.questions});
    std::ranges::sort(rules.back().questions);
  }
  return rules;
}

}  // namespace

Plan make_plan(const Conjunctions& rules, tables::MatchLayout layout, Grouping grouping) {
  Pendings pending = all_pending(rules);
  if (layout == tables::MatchLayout::Flat) return flat(pending);
  const Planner planner(rules, grouping);
  if (layout == tables::MatchLayout::Nested) return planner.nested(std::move(pending));
  Plan plan;
  for (auto& [opcode, group] : split_off(pending, {}, Grouping::Safe)) {
    planner.add_groups(plan, {{{}, Test::Opcode, opcode}}, std::move(group));
  }
  return plan;
}

Plan make_opcode_switch_plan(const Conjunctions& rules) {
  Pendings pending = all_pending(rules);
  if (pending.empty()) return {};
  Plan plan(1);
  for (const auto& [opcode, group] : split_off(pending, {}, Grouping::Safe))
    plan[0].branches.push_back({opcode, flat(group)});
  return plan;
}

}  // namespace lockstep::tblgen
