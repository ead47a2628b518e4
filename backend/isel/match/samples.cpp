#include "backend/isel/match/samples.hpp"

#include <algorithm>
#include <array>

#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::isel {
namespace {

using tables::Test;

constexpr unsigned trials = 200;
/// Rules that overlap tend to be near each other in priority.
constexpr int64_t neighbourhood = 8;
constexpr tables::ValueType default_type = tables::ValueType::integer(64);

int64_t likely_immediate(Random& random) {
  const unsigned width = random.below(65);
  switch (random.below(5)) {
    case 0: return random.between(-2, 8);
    case 1: return random.between(0, 64);
    case 2: return static_cast<int64_t>(low_mask(width) << (random.one_in(2) ? 0 : random.below(64)));
    case 3: return static_cast<int64_t>(random.next() & low_mask(width));
    default: return static_cast<int64_t>(0 - (random.next() & low_mask(width)));
  }
}

/// Changes a graph until one rule matches it, keeping whatever the rule does not care about.
class Imposer {
 public:
  /// `spoiled` counts the rule's tests in the order met: that one is made to fail.
  Imposer(const tables::TargetTables& tables, Graph& graph, Random& random, int64_t spoiled = -1)
      : tables_(tables), graph_(graph), random_(random), until_spoiled_(spoiled) {}

  void impose(tables::RuleId rule) {
    next_row_ = tables_.selection[rule].pattern.first;
    if (graph_.nodes.empty()) add_node(tables_.selection.pattern_nodes[next_row_]);
    visit(0, tables::result_operand);
    if (guard_) impose_guard(*guard_, tables_.selection[rule].capture_count);
  }

 private:
  struct Wish {
    tables::PatternCondition condition;
    bool should_hold;
  };

  Graph::Node add_node(const tables::PatternNode& row) {
    const tables::Range inputs{static_cast<uint32_t>(graph_.operands.size()), row.input_count};
    for (uint32_t index = 0; index < inputs.count; ++index) add_operand();
    graph_.nodes.push_back(
        {row.opcode, inputs, default_type, tables::Bank(0), 8, random_.one_in(2), !random_.one_in(4)});
    return graph_.nodes.size() - 1;
  }

  void add_operand() {
    graph_.operands.push_back(
        {static_cast<uint32_t>(graph_.operands.size()), {}, default_type, tables::Bank(0), likely_immediate(random_)});
  }

  void visit(Graph::Node user, uint8_t input) {
    const tables::PatternNode& row = tables_.selection.pattern_nodes[next_row_++];
    const bool is_root = input == tables::result_operand;
    const Graph::Operand operand = is_root ? 0 : graph_.input(user, input);
    std::optional<Graph::Node> node = is_root ? 0 : graph_.definition(operand);
    if (row.opcode && !is_root) {
      if (!node || graph_.opcode(*node) != row.opcode || graph_.input_count(*node) != row.input_count)
        node = add_node(row);
      graph_.operands[operand].definition = until_spoiled_-- == 0 ? std::nullopt : node;
    }
    if (row.capture >= 0) captures_[row.capture] = operand;
    for (const tables::PatternCondition& condition : row.conditions.of(tables_.selection.pattern_conditions)) {
      const Wish wish{condition, until_spoiled_-- != 0};
      if (condition.test == Test::Opaque) {
        graph_.hooks.insert(graph_.hooks.begin(), {condition.value, user, input, wish.should_hold});
      } else if (!impose_on_node(wish, node.value_or(0), row, is_root)) {
        impose_on_operand(wish, graph_.operands[operand]);
      }
    }
    for (uint8_t index = 0; index < row.input_count; ++index) visit(*node, index);
  }

  /// For a switchable test: its own value, or else one that some other rule might want.
  int64_t value_for(Wish wish) {
    for (unsigned trial = 0; !wish.should_hold && trial < trials; ++trial) {
      const tables::PatternCondition other = random_.pick(tables_.selection.pattern_conditions);
      if (other.test == wish.condition.test && other.value != wish.condition.value) return other.value;
    }
    return wish.should_hold ? wish.condition.value : wish.condition.value ^ 1;
  }

  /// False if the wish is about an operand.
  bool impose_on_node(Wish wish, Graph::Node id, const tables::PatternNode& row, bool is_root) {
    Graph::NodeFacts& node = graph_.nodes[id];
    const auto [test, value] = wish.condition;
    if (test == Test::NumOperands) {
      if (value == row.input_count) node.type = {};
      // Only a variadic operation can have another count.
      if (!wish.should_hold && !is_generic(node.opcode)) add_input(node);
    } else if (test == Test::MemorySize) {
      node.memory_size = value_for(wish);
    } else if (test == Test::OneUse) {
      node.has_one_use = wish.should_hold;
    } else if (test == Test::SafeToFold) {
      node.can_fold = wish.should_hold;
    } else if (test == Test::Feature) {
      graph_.features = (graph_.features & ~(uint64_t{1} << value)) | uint64_t{wish.should_hold} << value;
    } else if (test == Test::Guard) {
      guard_ = wish;
    } else if (test == Test::Type && is_root) {
      node.type = tables::type_from_key(value_for(wish));
    } else if (test == Test::Bank && is_root) {
      node.bank = tables::Bank(value_for(wish));
    } else {
      return false;
    }
    return true;
  }

  void add_input(Graph::NodeFacts& node) {
    const tables::Range before = node.inputs;
    node.inputs = {static_cast<uint32_t>(graph_.operands.size()), before.count + 1};
    for (uint32_t index = 0; index <= before.count; ++index) add_operand();
  }

  void impose_on_operand(Wish wish, Graph::OperandFacts& operand) {
    const auto [test, value] = wish.condition;
    if (test == Test::Type) {
      operand.type = tables::type_from_key(value_for(wish));
    } else if (test == Test::Bank) {
      operand.bank = tables::Bank(value_for(wish));
    } else if (test == Test::Literal) {
      operand.immediate = value_for(wish);
    } else if (test == Test::Same) {
      if (wish.should_hold) operand.identity = graph_.operands[captures_[value]].identity;
    } else {
      for (unsigned trial = 0; trial < trials && accepts(wish.condition, operand.immediate) != wish.should_hold;
           ++trial) {
        operand.immediate = candidate(wish);
      }
    }
  }

  int64_t candidate(Wish wish) {
    if (wish.condition.test != Test::Encodable || !wish.should_hold) return likely_immediate(random_);
    const tables::CodecRow& codec = tables_[tables::CodecId(wish.condition.value)];
    return legal_value(tables_, codec, random_.below(legal_value_count(tables_, codec)));
  }

  bool accepts(tables::PatternCondition condition, int64_t immediate) const {
    if (condition.test == Test::Encodable) return can_encode(tables_, tables::CodecId(condition.value), immediate);
    return evaluate(condition.value, {&immediate, 1});
  }

  bool evaluate(int64_t condition, std::span<const int64_t> inputs) const {
    return tables_.evaluate(tables_.selection.conditions[condition].expression, inputs) != 0;
  }

  void impose_guard(Wish wish, unsigned capture_count) {
    std::array<int64_t, tables::max_captures> values{};
    for (unsigned trial = 0; trial < trials && capture_count > 0; ++trial) {
      for (unsigned index = 0; index < capture_count; ++index) values[index] = graph_.immediate(captures_[index]);
      if (evaluate(wish.condition.value, values) == wish.should_hold) return;
      graph_.operands[captures_[random_.below(capture_count)]].immediate = likely_immediate(random_);
    }
  }

  const tables::TargetTables& tables_;
  Graph& graph_;
  Random& random_;
  int64_t until_spoiled_;
  size_t next_row_ = 0;
  std::array<Graph::Operand, tables::max_captures> captures_{};
  std::optional<Wish> guard_;
};

Graph empty_graph(Random& random) { return {.hook_seed = random.next(), .features = random.next() | random.next()}; }

const tables::PatternNode& root_of(const tables::TargetTables& tables, tables::RuleId rule) {
  return tables.selection.pattern_nodes[tables.selection[rule].pattern.first];
}

}  // namespace

Sampler::Sampler(const tables::TargetTables& tables) : tables_(tables) {
  for (const tables::RuleId rule : IdRange<tables::RuleId>{0, tables.selection.rules.size()}) {
    const size_t opcode = root_of(tables, rule).opcode.index;
    siblings_.resize(std::max(siblings_.size(), opcode + 1));
    siblings_[opcode].push_back(rule);
  }
}

Graph Sampler::matching(tables::RuleId rule, Random& random) const {
  Graph graph = empty_graph(random);
  Imposer(tables_, graph, random).impose(rule);
  return graph;
}

Graph Sampler::near_miss(tables::RuleId rule, Random& random) const {
  // The root's opcode is not among them.
  int64_t tests = -1;
  for (const tables::PatternNode& row : tables_.selection[rule].pattern.of(tables_.selection.pattern_nodes)) {
    tests += row.conditions.count + (row.opcode ? 1 : 0);
  }
  Graph graph = empty_graph(random);
  Imposer(tables_, graph, random, static_cast<int64_t>(random.below(tests))).impose(rule);
  return graph;
}

Graph Sampler::overlapping(tables::RuleId rule, Random& random) const {
  const std::vector<tables::RuleId>& siblings = siblings_[root_of(tables_, rule).opcode.index];
  const int64_t position = std::ranges::lower_bound(siblings, rule) - siblings.begin();
  const int64_t near =
      std::clamp<int64_t>(position + random.between(-neighbourhood, neighbourhood), 0, std::ssize(siblings) - 1);
  const tables::RuleId other = random.one_in(2) ? siblings[near] : random.pick(siblings);
  if (root_of(tables_, other).input_count != root_of(tables_, rule).input_count) return matching(rule, random);
  Graph graph = matching(other, random);
  Imposer(tables_, graph, random).impose(rule);
  return graph;
}

}  // namespace lockstep::isel
