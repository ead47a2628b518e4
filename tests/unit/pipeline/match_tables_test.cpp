// Random rule sets over a tiny alphabet, so that rules overlap, shadow and contradict each other all the time.

#include <gtest/gtest.h>
// RapidCheck's adapter needs GoogleTest first.
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <deque>

#include "backend/expr/parse.hpp"
#include "backend/isel/match/compare.hpp"
#include "backend/isel/match/naive.hpp"
#include "backend/isel/match/samples.hpp"
#include "backend/tables/generic_opcodes.hpp"
#include "backend/tblgen/match/encode.hpp"
#include "backend/tblgen/match/shadow.hpp"
#include "backend/tblgen/match/verify.hpp"

namespace lockstep {
namespace {

using tables::Generic;
using tables::MatchAction;
using tables::MatchLayout;
using tables::RuleId;
using tables::Selector;
using Check = tables::Test;
using tblgen::Grouping;

constexpr std::array selectors = {Selector::GlobalISel, Selector::SelectionDag};
constexpr std::array layouts = {MatchLayout::Flat, MatchLayout::Grouped, MatchLayout::Nested};
/// No generic operation, and so one that may have any number of operands.
constexpr tables::Opcode variadic(tables::generic_names.size());
constexpr int64_t guard_condition = 2;

/// One rule for each seed, so that RapidCheck shrinks a set by dropping rules.
class RuleSet {
 public:
  explicit RuleSet(const std::vector<uint64_t>& seeds, Grouping grouping = Grouping::Safe) {
    const std::array inputs = {expr::Input{"a"}, expr::Input{"b"}};
    for (const std::string_view text : {"a < 4", "(a & 1) == 0", "a <= b"}) {
      conditions_.push_back({expr::parse(text, {inputs, 1}, expression_nodes_)});
    }
    for (const uint64_t seed : seeds) add_rule(Random(seed));
    tables.instructions = instructions_;
    tables.expression_nodes = expression_nodes_;
    tables.selection = {
        .rules = rules_, .pattern_nodes = nodes_, .pattern_conditions = tests_, .conditions = conditions_};
    build_match_tables(tables.selection, grouping,
                       [&](const auto& steps) { return std::span(steps_.emplace_back(steps)); });
  }

  IdRange<RuleId> ids() const { return {0, rules_.size()}; }

  tables::TargetTables tables;

 private:
  void add_rule(Random random) {
    tables::RuleRow rule{.pattern = {static_cast<uint32_t>(nodes_.size())}, .in_global_isel = !random.one_in(8)};
    add_node(rule, random, 0);
    rule.pattern.count = nodes_.size() - rule.pattern.first;
    rules_.push_back(rule);
  }

  void add_node(tables::RuleRow& rule, Random& random, unsigned depth) {
    tables::PatternNode node{.conditions = {static_cast<uint32_t>(tests_.size())}};
    const auto maybe = [&](unsigned odds, Check test, int64_t value) {
      if (random.one_in(odds)) tests_.push_back({test, value});
    };
    if (depth == 0 || (depth < 3 && random.one_in(3))) {
      node.opcode =
          random.pick(std::array{opcode_of(Generic::Add), opcode_of(Generic::Add), opcode_of(Generic::Abs), variadic});
      node.input_count = node.opcode == variadic ? 1 + random.below(2) : node.opcode == Generic::Add ? 2 : 1;
      maybe(1, Check::NumOperands, node.input_count + 1);
      maybe(6, Check::MemorySize, random.below(2));
      maybe(6, Check::OneUse, 0);
      maybe(3, Check::SafeToFold, 0);
    } else {
      maybe(4, Check::Literal, random.below(4));
      maybe(4, Check::Predicate, random.below(2));
    }
    maybe(2, Check::Type, type_key(tables::ValueType::integer(32 << random.below(2))));
    maybe(3, Check::Bank, random.below(2));
    maybe(8, Check::Opaque, random.below(2));
    if (depth == 0) {
      maybe(6, Check::Feature, random.below(2));
      maybe(6, Check::Guard, guard_condition);
    } else if (rule.capture_count > 0 && random.one_in(8)) {
      maybe(1, Check::Same, random.below(rule.capture_count));
    } else if (!random.one_in(4)) {
      node.capture = static_cast<int8_t>(rule.capture_count++);
    }
    node.conditions.count = tests_.size() - node.conditions.first;
    nodes_.push_back(node);
    for (unsigned input = 0; input < node.input_count; ++input) add_node(rule, random, depth + 1);
  }

  std::vector<tables::InstructionRow> instructions_{variadic.index + size_t{1}};
  std::vector<expr::Node> expression_nodes_;
  std::vector<tables::RuleRow> rules_;
  std::vector<tables::PatternNode> nodes_;
  std::vector<tables::PatternCondition> tests_;
  std::vector<tables::ConditionRow> conditions_;
  std::deque<std::vector<tables::MatchStep>> steps_;
};

std::vector<uint64_t> seeds_of(uint64_t set, size_t count) {
  Random random(set);
  std::vector<uint64_t> seeds(count);
  for (uint64_t& seed : seeds) seed = random.next();
  return seeds;
}

std::vector<uint64_t> arbitrary_seeds() {
  return *rc::gen::container<std::vector<uint64_t>>(
      rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<uint64_t>())));
}

std::vector<isel::Graph> inputs_for(const RuleSet& rules) {
  const isel::Sampler sampler(rules.tables);
  std::vector<isel::Graph> graphs;
  Random random(1);
  for (const RuleId rule : rules.ids()) {
    graphs.push_back(sampler.matching(rule, random));
    graphs.push_back(sampler.near_miss(rule, random));
    graphs.push_back(sampler.overlapping(rule, random));
  }
  return graphs;
}

std::string first_disagreement(const RuleSet& rules) {
  const isel::LayoutComparer comparer(rules.tables);
  for (const isel::Graph& graph : inputs_for(rules)) {
    for (const Selector selector : selectors) {
      if (const isel::Comparison result = comparer.compare(selector, graph); !result.dissenter.empty())
        return result.message;
    }
  }
  return "";
}

std::string verify(const RuleSet& rules, Selector selector, MatchLayout layout) {
  return tblgen::verify_match_table(rules.tables.selection, selector, rules.tables.selection.table(selector, layout));
}

RC_GTEST_PROP(MatchTables, EveryLayoutChoosesAsTheNaiveMatcherDoes, ()) {
  RC_ASSERT(first_disagreement(RuleSet(arbitrary_seeds())) == std::string());
}

RC_GTEST_PROP(MatchTables, EveryLayoutIsProved, ()) {
  const RuleSet rules(arbitrary_seeds());
  for (const Selector selector : selectors) {
    for (const MatchLayout layout : layouts) RC_ASSERT(verify(rules, selector, layout) == std::string());
  }
}

RC_GTEST_PROP(MatchTables, AShadowedRuleIsNeverChosen, ()) {
  const RuleSet rules(arbitrary_seeds());
  const std::vector<RuleId> shadows = tblgen::find_shadows(rules.tables);
  const isel::LayoutComparer comparer(rules.tables);
  for (const isel::Graph& graph : inputs_for(rules)) {
    for (const Selector selector : selectors) {
      const RuleId winner = comparer.compare(selector, graph).expected.rule;
      RC_ASSERT(!winner || !shadows[winner.index]);
    }
  }
}

TEST(MatchTables, LargeGroupsAreSplitSafely) {
  const RuleSet rules(seeds_of(1, 600));
  EXPECT_EQ(first_disagreement(rules), "");
  for (const Selector selector : selectors) EXPECT_EQ(verify(rules, selector, MatchLayout::Grouped), "");
}

TEST(MatchTables, SamplesMatchTheirRuleAndNearMissesDoNot) {
  const RuleSet rules(seeds_of(2, 400));
  const isel::Sampler sampler(rules.tables);
  Random random(1);
  unsigned matched = 0;
  unsigned missed = 0;
  for (const RuleId rule : rules.ids()) {
    matched += try_rule(rules.tables, Selector::GlobalISel, sampler.matching(rule, random), rule).matches ? 1 : 0;
    missed += try_rule(rules.tables, Selector::GlobalISel, sampler.near_miss(rule, random), rule).matches ? 0 : 1;
  }
  // Some random rules contradict themselves, and a generic operation's operand count cannot be wrong.
  EXPECT_GT(matched, 360U);
  EXPECT_GT(missed, 300U);
}

TEST(MatchTables, CarelessGroupingIsCaughtBothWays) {
  const RuleSet rules(seeds_of(3, 200), Grouping::Careless);
  EXPECT_NE(first_disagreement(rules), "");
  for (const Selector selector : selectors) {
    EXPECT_EQ(verify(rules, selector, MatchLayout::Flat), "");
    EXPECT_NE(verify(rules, selector, MatchLayout::Grouped).find("can match both"), std::string::npos);
    EXPECT_NE(verify(rules, selector, MatchLayout::Nested), "");
  }
}

TEST(MatchTables, TheStaticCheckerRefusesAnyChangedValueOrOperand) {
  const RuleSet rules(seeds_of(4, 20));
  for (const Selector selector : selectors) {
    const auto table = rules.tables.selection.table(selector, MatchLayout::Nested);
    for (size_t position = 0; position < table.size(); ++position) {
      std::vector<tables::MatchStep> broken(table.begin(), table.end());
      tables::MatchStep& step = broken[position];
      if (step.action == MatchAction::Capture || step.action == MatchAction::RecordNode ||
          step.action == MatchAction::MoveChild || step.action == MatchAction::Mark) {
        step.operand ^= 1;
      } else if (step.action != MatchAction::Reject && step.test != Check::Same && step.action != MatchAction::Switch) {
        ++step.value;
      } else {
        continue;
      }
      EXPECT_NE(tblgen::verify_match_table(rules.tables.selection, selector, broken), "") << "step " << position;
    }
  }
}

TEST(MatchTables, ACheckIsOneExecutedTestOrSwitch) {
  const RuleSet rules(seeds_of(5, 1));
  Random random(1);
  const isel::Graph graph = isel::Sampler(rules.tables).matching(RuleId(0), random);
  const isel::Attempt attempt = try_rule(rules.tables, Selector::GlobalISel, graph, RuleId(0));
  ASSERT_TRUE(attempt.matches);
  for (const unsigned checks : isel::LayoutComparer(rules.tables).compare(Selector::GlobalISel, graph).checks) {
    EXPECT_EQ(checks, attempt.tests_passed);
  }
}

}  // namespace
}  // namespace lockstep
