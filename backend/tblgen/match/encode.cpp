#include "backend/tblgen/match/encode.hpp"

#include <algorithm>

#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::tblgen {
namespace {

using tables::MatchAction;
using tables::MatchStep;
using tables::Test;

/// A switch on opcodes with at least this many cases has its gaps filled, if that does not double it.
constexpr size_t large_switch = 16;

/// What the executor holds when it reaches a step, whichever way it came.
struct Held {
  /// GlobalISel: the node in each slot. SelectionDAG: the nodes from the root to the cursor.
  std::vector<PathId> nodes = {root_path};
  /// The nodes whose operands may be read.
  std::vector<PathId> opened;
  uint32_t captures = 0;
};

/// The captures that every rule of a plan takes from the same site.
struct SharedCaptures {
  const Conjunction* first = nullptr;
  size_t rule_count = 0;
  uint32_t mask = ~uint32_t{0};

  void add(const Plan& plan) {
    for (const Choice& choice : plan) {
      if (mask == 0) return;
      if (choice.rule != nullptr) add(*choice.rule);
      for (const Branch& branch : choice.branches) add(branch.plan);
    }
  }

  void add(const Conjunction& rule) {
    if (rule_count++ == 0) first = &rule;
    uint32_t equal = 0;
    for (size_t index = 0; index < std::min(rule.captures.size(), first->captures.size()); ++index) {
      if (rule.captures[index] == first->captures[index]) equal |= 1U << index;
    }
    mask &= equal;
  }
};

class Encoder {
 public:
  Encoder(const Conjunctions& rules, tables::Selector selector)
      : paths_(rules.paths), is_dag_(selector == tables::Selector::SelectionDag) {}

  std::vector<MatchStep> run(const Plan& plan) && {
    land(add_plan(plan, {}));
    steps_.push_back({MatchAction::Reject});
    return std::move(steps_);
  }

 private:
  /// Steps whose `next` is still to be set.
  using Jumps = std::vector<size_t>;

  void land(const Jumps& jumps) {
    for (const size_t jump : jumps) steps_[jump].next = steps_.size();
  }

  /// Gives the jumps by which the plan fails.
  Jumps add_plan(const Plan& plan, Held held) {
    if (plan.size() > 1 || (plan.size() == 1 && plan[0].branches.size() > 1)) share_captures(plan, held);
    Jumps failures;
    for (const Choice& choice : plan) {
      land(failures);
      failures = choice.rule != nullptr ? add_rule(*choice.rule, held) : add_question(choice, held);
      if (is_dag_) held.nodes.resize(1);
    }
    return failures;
  }

  void share_captures(const Plan& plan, Held& held) {
    SharedCaptures shared;
    shared.add(plan);
    for (uint32_t index = 0; shared.rule_count > 1 && index < shared.first->captures.size(); ++index) {
      const Site site = shared.first->captures[index];
      if ((shared.mask >> index & 1) != 0 && std::ranges::count(held.opened, site.node) != 0)
        capture(site, index, held);
    }
  }

  void capture(Site site, uint32_t index, Held& held) {
    if ((held.captures >> index & 1) != 0) return;
    steps_.push_back({MatchAction::Capture, {}, reach(site.node, held), site.operand, 0, index});
    held.captures |= 1U << index;
  }

  Jumps add_rule(const Conjunction& rule, Held held) {
    for (uint32_t index = 0; index < rule.captures.size(); ++index) capture(rule.captures[index], index, held);
    Jumps failures;
    if (rule.guard >= 0) {
      failures.push_back(steps_.size());
      steps_.push_back({MatchAction::Check, Test::Guard, 0, static_cast<uint8_t>(rule.captures.size()), 0, rule.guard});
    }
    steps_.push_back({.action = MatchAction::Accept, .value = rule.rule.index});
    return failures;
  }

  Jumps add_question(const Choice& choice, Held held) {
    int64_t value = choice.branches[0].value;
    if (choice.test == Test::Same) value = reach_other(Site::unpack(value), held);
    const uint8_t node = reach(choice.site.node, held);
    if (choice.test == Test::NumOperands || (choice.test == Test::Opcode && fixes_operand_count(choice))) {
      held.opened.push_back(choice.site.node);
    }
    Jumps failures = {steps_.size()};
    const auto add_branch = [&](const Branch& branch) {
      const Jumps inner = add_plan(branch.plan, held);
      failures.insert(failures.end(), inner.begin(), inner.end());
    };
    if (choice.branches.size() == 1) {
      steps_.push_back({MatchAction::Check, choice.test, node, choice.site.operand, 0, value});
      add_branch(choice.branches[0]);
      return failures;
    }
    const std::vector<int64_t> values = case_values(choice);
    steps_.push_back({MatchAction::Switch, choice.test, node, choice.site.operand, 0, std::ssize(values)});
    size_t position = steps_.size();
    for (const int64_t each : values) steps_.push_back({MatchAction::Case, choice.test, 0, 0, 0, each});
    if (is_dag_) held.nodes.resize(1);
    for (const Branch& branch : choice.branches) {
      while (steps_[position].value != branch.value) failures.push_back(position++);
      land({position++});
      add_branch(branch);
    }
    return failures;
  }

  static bool fixes_operand_count(const Choice& choice) {
    return std::ranges::all_of(choice.branches,
                               [](const Branch& each) { return is_generic(tables::Opcode(each.value)); });
  }

  static std::vector<int64_t> case_values(const Choice& choice) {
    std::vector<int64_t> values;
    const size_t count = choice.branches.size();
    const int64_t lowest = choice.branches.front().value;
    const int64_t highest = choice.branches.back().value;
    if (choice.test == Test::Opcode && count >= large_switch && static_cast<size_t>(highest - lowest) < 2 * count) {
      for (int64_t value = lowest; value <= highest; ++value) values.push_back(value);
    } else {
      for (const Branch& branch : choice.branches) values.push_back(branch.value);
    }
    return values;
  }

  /// Makes the second operand of Same available, and gives the value of that step.
  int64_t reach_other(Site other, Held& held) {
    const uint8_t node = reach(other.node, held);
    if (!is_dag_) return node << 8 | other.operand;
    steps_.push_back({MatchAction::Mark, {}, 0, other.operand});
    return 0;
  }

  /// Gives the `node` of a step about this node.
  uint8_t reach(PathId node, Held& held) {
    const size_t position = std::ranges::find(held.nodes, node) - held.nodes.begin();
    if (position == held.nodes.size()) {
      const Site operand = paths_[node];
      const uint8_t parent = reach(operand.node, held);
      steps_.push_back(
          is_dag_ ? MatchStep{MatchAction::MoveChild, {}, 0, operand.operand}
                  : MatchStep{MatchAction::RecordNode, {}, parent, operand.operand, 0, std::ssize(held.nodes)});
      held.nodes.push_back(node);
      return is_dag_ ? 0 : held.nodes.size() - 1;
    }
    if (!is_dag_) return position;
    if (const int64_t levels = held.nodes.size() - 1 - position; levels != 0) {
      steps_.push_back({.action = MatchAction::MoveParent, .value = levels});
      held.nodes.resize(position + 1);
    }
    return 0;
  }

  const IdVector<PathId, Site>& paths_;
  bool is_dag_;
  std::vector<MatchStep> steps_;
};

}  // namespace

std::vector<MatchStep> encode_plan(const Plan& plan, const Conjunctions& rules, tables::Selector selector) {
  return Encoder(rules, selector).run(plan);
}

void build_match_tables(tables::SelectionTables& selection, Grouping grouping, const KeepSteps& keep) {
  using tables::MatchLayout;
  using tables::Selector;
  const auto build = [&](Selector selector, std::array<std::span<const MatchStep>*, 3> layouts) {
    const Conjunctions rules = to_conjunctions(selection, selector);
    for (size_t layout = 0; layout < layouts.size(); ++layout) {
      const Plan plan = make_plan(rules, static_cast<MatchLayout>(layout), grouping);
      *layouts[layout] = keep(encode_plan(plan, rules, selector));
    }
  };
  build(Selector::GlobalISel, {&selection.gisel_flat, &selection.gisel_grouped, &selection.gisel_nested});
  build(Selector::SelectionDag, {&selection.dag_flat, &selection.dag_grouped, &selection.dag_nested});
}

}  // namespace lockstep::tblgen
