#pragma once

// The two table executors. Every failure jumps to a place that the table fixes, so neither needs a stack of choices,
// and neither allocates. They differ in how they reach a node: GlobalISel's keeps nodes in numbered slots, and
// SelectionDAG's moves a cursor.

#include <algorithm>
#include <memory>
#include <span>

#include "backend/isel/match/subject.hpp"
#include "backend/tables/codec.hpp"

namespace lockstep::isel {

/// An executor calls its counter once for each check, and this one compiles to nothing.
struct NoCounter {
  void operator()() const {}
};

/// Room for nodes that is not cleared first: a table never reads a place before it has written it, and clearing would
/// cost as much as a whole match.
template <typename Node, size_t Size>
class NodePlaces {
 public:
  explicit NodePlaces(Node root) { set(0, root); }
  [[gnu::always_inline]] void set(size_t index, const std::optional<Node>& node) {
    is_known_[index] = node.has_value();
    std::construct_at(&nodes_[index], node ? *node : Node());
  }
  [[gnu::always_inline]] std::optional<Node> operator[](size_t index) const {
    if (!is_known_[index]) return std::nullopt;
    return nodes_[index];
  }

 private:
  union {
    std::array<Node, Size> nodes_;
  };
  std::array<bool, Size> is_known_;
};

/// Answers single tests about the nodes under one root.
template <Subject S>
struct Tester {
  using Node = typename S::Node;
  using Operand = typename S::Operand;
  using Test = tables::Test;

  const tables::TargetTables& tables;
  tables::FeatureSet features;
  const S& subject;
  Node root;

  /// The fact that a switchable test compares. A table tests a node's opcode before anything else of it.
  [[gnu::always_inline]] int64_t read(const tables::MatchStep& step, const std::optional<Node>& node) const {
    const bool of_result = step.operand == tables::result_operand;
    switch (step.test) {
      case Test::Opcode: return node ? subject.opcode(*node).index : tables::Opcode::none;
      case Test::NumOperands:
        return subject.input_count(*node) + (subject.result_type(*node) == tables::ValueType() ? 0 : 1);
      case Test::Type: return type_key(of_result ? subject.result_type(*node) : subject.type(input(step, node)));
      case Test::Bank:
        if constexpr (BankedSubject<S>) {
          return (of_result ? subject.result_bank(*node) : subject.bank(input(step, node))).index;
        } else {
          return tables::Bank::none;
        }
      case Test::Literal: return subject.immediate(input(step, node));
      default: return subject.memory_size(*node);
    }
  }

  /// Any test but Same, whose other operand only the executor can find.
  [[gnu::always_inline]] bool holds(const tables::MatchStep& step, const std::optional<Node>& node,
                                    std::span<const Operand> captures) const {
    if (is_switchable(step.test)) return read(step, node) == step.value;
    switch (step.test) {
      case Test::Predicate: {
        const int64_t value = subject.immediate(input(step, node));
        return tables.evaluate(tables.selection.conditions[step.value].expression, {&value, 1}) != 0;
      }
      case Test::Encodable:
        return can_encode(tables, tables::CodecId(step.value), subject.immediate(input(step, node)));
      case Test::OneUse: return subject.has_one_use(*node);
      case Test::SafeToFold: return subject.can_fold(*node, root);
      case Test::Feature: return (features >> step.value & 1) != 0;
      case Test::Guard: {
        // A guard's step counts the captures in `operand`.
        std::array<int64_t, tables::max_captures> values{};
        for (unsigned index = 0; index < step.operand; ++index) values[index] = subject.immediate(captures[index]);
        return tables.evaluate(tables.selection.conditions[step.value].expression, values) != 0;
      }
      default:
        if constexpr (requires { &S::hook_holds; }) {
          return subject.hook_holds(step.value, *node, step.operand);
        } else {
          return false;
        }
    }
  }

  Operand input(const tables::MatchStep& step, const std::optional<Node>& node) const {
    return subject.input(*node, step.operand);
  }
};

/// The Case step that has the value, or null.
inline const tables::MatchStep* find_case(const tables::MatchStep& step, int64_t value) {
  const std::span cases(&step + 1, static_cast<size_t>(step.value));
  // A switch without gaps needs no search.
  const uint64_t guess = static_cast<uint64_t>(value) - static_cast<uint64_t>(cases[0].value);
  if (guess < cases.size() && cases[guess].value == value) return &cases[guess];
  const auto found = std::ranges::lower_bound(cases, value, {}, &tables::MatchStep::value);
  return found != cases.end() && found->value == value ? &*found : nullptr;
}

template <BankedSubject S, typename Counter = NoCounter>
Match<typename S::Operand> run_gisel_table(std::span<const tables::MatchStep> table, const Tester<S>& tester,
                                           Counter count = {}) {
  using tables::MatchAction;
  const S& subject = tester.subject;
  Match<typename S::Operand> match;
  NodePlaces<typename S::Node, tables::max_pattern_operators> slots(tester.root);
  for (uint32_t position = 0;;) {
    const tables::MatchStep& step = table[position++];
    const auto node = slots[step.node];
    switch (step.action) {
      case MatchAction::Check: {
        count();
        const bool holds =
            step.test == tables::Test::Same
                ? subject.same(tester.input(step, node), subject.input(*slots[step.value >> 8], step.value & 0xff))
                : tester.holds(step, node, match.captures);
        if (!holds) position = step.next;
        break;
      }
      case MatchAction::Switch: {
        count();
        const tables::MatchStep* found = find_case(step, tester.read(step, node));
        position = found != nullptr ? found->next : step.next;
        break;
      }
      case MatchAction::RecordNode: slots.set(step.value, subject.definition(tester.input(step, node))); break;
      case MatchAction::Capture: match.captures[step.value] = tester.input(step, node); break;
      case MatchAction::Accept: match.rule = tables::RuleId(step.value); return match;
      default: return match;
    }
  }
}

template <Subject S, typename Counter = NoCounter>
Match<typename S::Operand> run_dag_table(std::span<const tables::MatchStep> table, const Tester<S>& tester,
                                         Counter count = {}) {
  using tables::MatchAction;
  const S& subject = tester.subject;
  Match<typename S::Operand> match;
  typename S::Operand marked{};
  // The cursor is at path[depth].
  NodePlaces<typename S::Node, tables::max_pattern_depth> path(tester.root);
  size_t depth = 0;
  for (uint32_t position = 0;;) {
    const tables::MatchStep& step = table[position++];
    const auto node = path[depth];
    switch (step.action) {
      case MatchAction::Check: {
        count();
        const bool holds = step.test == tables::Test::Same ? subject.same(tester.input(step, node), marked)
                                                           : tester.holds(step, node, match.captures);
        if (!holds) {
          position = step.next;
          depth = 0;
        }
        break;
      }
      case MatchAction::Switch: {
        count();
        const tables::MatchStep* found = find_case(step, tester.read(step, node));
        position = found != nullptr ? found->next : step.next;
        depth = 0;
        break;
      }
      case MatchAction::MoveChild: path.set(++depth, subject.definition(tester.input(step, node))); break;
      case MatchAction::MoveParent: depth -= step.value; break;
      case MatchAction::Mark: marked = tester.input(step, node); break;
      case MatchAction::Capture: match.captures[step.value] = tester.input(step, node); break;
      case MatchAction::Accept: match.rule = tables::RuleId(step.value); return match;
      default: return match;
    }
  }
}

}  // namespace lockstep::isel
