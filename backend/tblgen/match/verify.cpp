// The static equivalence checker. It reads only the rules' patterns and the finished steps, and shares no code with the
// optimiser.
//
// First it reads the steps back as a list of entries: each Accept, with the facts established on the way to it. This
// succeeds only if every failure leads on to the next entry, so the table chooses its first entry whose facts hold.
// Then it shows that
//
//   1. each entry has exactly the facts and the captures of its rule;
//   2. two entries that are out of order want different values of one fact, so no input reaches both;
//   3. a rule with no entry has all the facts of an earlier rule with one, so it is never the first to match.

#include "backend/tblgen/match/verify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <map>
#include <optional>
#include <stdexcept>
#include <vector>

#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::tblgen {
namespace {

using tables::MatchAction;
using tables::MatchStep;
using tables::Test;

/// The inputs that lead from the root to an operand, and so to the node that defines it.
using Path = std::string;

struct Unproved : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// `subject` numbers a path.
struct Fact {
  uint32_t subject;
  Test test;
  int64_t value;
  friend auto operator<=>(const Fact&, const Fact&) = default;
};

struct Entry {
  tables::RuleId rule;
  /// Sorted.
  std::vector<Fact> facts;
  std::vector<std::optional<Path>> captures;
};

class Facts {
 public:
  Fact make(const Path& path, Test test, int64_t value) { return {number(path), test, value}; }
  Fact same(const Path& path, const Path& other) { return make(path, Test::Same, number(other)); }

 private:
  uint32_t number(const Path& path) { return numbers_.try_emplace(path, numbers_.size()).first->second; }

  std::map<Path, uint32_t> numbers_;
};

void normalise(std::vector<Fact>& facts) {
  std::ranges::sort(facts);
  facts.erase(std::unique(facts.begin(), facts.end()), facts.end());
}

/// What a rule means.
struct RuleReader {
  const tables::SelectionTables& selection;
  bool is_dag;
  Facts& facts;

  Entry read(tables::RuleId rule) const {
    Entry entry{rule, {}, std::vector<std::optional<Path>>(selection[rule].capture_count)};
    size_t next = selection[rule].pattern.first;
    read_node(entry, next, "");
    normalise(entry.facts);
    return entry;
  }

  void read_node(Entry& entry, size_t& next, const Path& path) const {
    const tables::PatternNode& node = selection.pattern_nodes[next++];
    if (node.opcode) entry.facts.push_back(facts.make(path, Test::Opcode, node.opcode.index));
    if (node.capture >= 0) entry.captures[node.capture] = path;
    for (const auto [test, value] : node.conditions.of(selection.pattern_conditions)) {
      if (is_dag && (test == Test::Bank || (test == Test::NumOperands && is_generic(node.opcode)))) continue;
      entry.facts.push_back(test == Test::Same ? facts.same(path, *entry.captures[value])
                                               : facts.make(path, test, value));
    }
    for (unsigned input = 0; input < node.input_count; ++input) read_node(entry, next, path + static_cast<char>(input));
  }
};

/// What a table means.
class TableReader {
 public:
  TableReader(const tables::SelectionTables& selection, bool is_dag, std::span<const MatchStep> steps, Facts& facts)
      : selection_(selection), is_dag_(is_dag), steps_(steps), facts_(facts) {}

  std::vector<Entry> read() && {
    if (steps_.empty() || steps_.back().action != MatchAction::Reject)
      throw Unproved("the table does not end in Reject");
    State start;
    start.places[0] = "";
    if (steps_.size() > 1) read_choices(0, steps_.size() - 1, start);
    return std::move(entries_);
  }

 private:
  /// Node slots, then captures, then the mark.
  static constexpr size_t first_capture = tables::max_pattern_operators;
  static constexpr size_t mark = first_capture + tables::max_captures;
  using Written = std::bitset<mark + 1>;

  /// What is known on every way to a step. SelectionDAG's cursor is place 0.
  struct State {
    std::map<size_t, Path> places;
    std::vector<Fact> facts;
  };

  [[noreturn]] static void fail(size_t position, std::string_view problem) {
    throw Unproved(fmt::format("step {} {}", position, problem));
  }

  /// Reads steps that must either accept or jump to `end`. Gives the places that they may have written.
  Written read_choices(size_t position, size_t end, State state) {
    Written written;
    while (position < end) {
      const MatchStep& step = steps_[position];
      if (step.action == MatchAction::Accept) {
        accept(position, state);
        return written;
      }
      if (step.action != MatchAction::Check && step.action != MatchAction::Switch) {
        move(position++, state, written);
        continue;
      }
      if (step.next <= position || step.next > end) fail(position, "fails to a step outside its group");
      const Written inside =
          step.action == MatchAction::Check ? read_check(position, state) : read_switch(position, state);
      written |= inside;
      if (step.next == end) return written;
      std::erase_if(state.places, [&](const auto& place) { return inside[place.first]; });
      if (is_dag_) state.places[0] = "";
      position = step.next;
    }
    fail(position, "is reached without a jump");
  }

  Written read_check(size_t position, State state) {
    const MatchStep& step = steps_[position];
    const Path path = step.test == Test::Guard ? "" : subject(position, state);
    if (step.test == Test::Same) {
      const Path other =
          is_dag_ ? place(position, state, mark) : operand(position, state, step.value >> 8, step.value & 0xff);
      state.facts.push_back(facts_.same(path, other));
    } else {
      state.facts.push_back(facts_.make(path, step.test, step.value));
    }
    const MatchStep& then = steps_[position + 1];
    if (step.test == Test::Guard &&
        (then.action != MatchAction::Accept || rule_at(position + 1).capture_count != step.operand)) {
      fail(position, "tests a guard without its rule's captures");
    }
    return read_choices(position + 1, step.next, std::move(state));
  }

  Written read_switch(size_t position, const State& state) {
    const MatchStep& step = steps_[position];
    if (!is_switchable(step.test) || step.value <= 0 || position + step.value >= step.next)
      fail(position, "is no switch");
    const Path path = subject(position, state);
    Written written;
    for (size_t index = position + 1; index <= position + step.value; ++index) {
      const MatchStep& option = steps_[index];
      if (index > position + 1 && steps_[index - 1].value >= option.value) fail(index, "is out of order");
      if (option.next == step.next) continue;
      if (option.next <= index) fail(index, "jumps back");
      State inner = state;
      inner.facts.push_back(facts_.make(path, step.test, option.value));
      if (is_dag_) inner.places[0] = "";
      written |= read_choices(option.next, step.next, std::move(inner));
    }
    return written;
  }

  void move(size_t position, State& state, Written& written) {
    const MatchStep& step = steps_[position];
    const auto store = [&](size_t target, Path path) {
      state.places[target] = std::move(path);
      written.set(target);
    };
    const auto index = static_cast<size_t>(step.value);
    if (step.action == MatchAction::Capture && index < tables::max_captures) {
      store(first_capture + index, operand(position, state, step.node, step.operand));
    } else if (!is_dag_ && step.action == MatchAction::RecordNode && index > 0 && index < first_capture) {
      store(index, operand(position, state, step.node, step.operand));
    } else if (is_dag_ && step.action == MatchAction::Mark) {
      store(mark, operand(position, state, 0, step.operand));
    } else if (is_dag_ && step.action == MatchAction::MoveChild) {
      state.places[0] = operand(position, state, 0, step.operand);
    } else if (is_dag_ && step.action == MatchAction::MoveParent && index <= state.places[0].size()) {
      state.places[0].resize(state.places[0].size() - index);
    } else {
      fail(position, "does not belong there");
    }
  }

  const tables::RuleRow& rule_at(size_t position) const {
    if (static_cast<size_t>(steps_[position].value) >= selection_.rules.size()) fail(position, "accepts no rule");
    return selection_.rules[steps_[position].value];
  }

  void accept(size_t position, const State& state) {
    Entry entry{tables::RuleId(steps_[position].value), state.facts};
    normalise(entry.facts);
    for (size_t index = 0; index < rule_at(position).capture_count; ++index) {
      entry.captures.emplace_back(place(position, state, first_capture + index));
    }
    entries_.push_back(std::move(entry));
  }

  static const Path& place(size_t position, const State& state, size_t index) {
    const auto found = state.places.find(index);
    if (found == state.places.end()) fail(position, "reads a node or a capture that may not be set");
    return found->second;
  }

  /// A node whose opcode has not been tested may not exist.
  const Path& known_node(size_t position, const State& state, size_t slot) {
    const Path& path = place(position, state, is_dag_ ? 0 : slot);
    const uint32_t subject = facts_.make(path, Test::Opcode, 0).subject;
    if (std::ranges::none_of(state.facts,
                             [&](Fact fact) { return fact.subject == subject && fact.test == Test::Opcode; })) {
      fail(position, "reads a node before its opcode is tested");
    }
    return path;
  }

  Path operand(size_t position, const State& state, size_t slot, uint8_t input) {
    return known_node(position, state, slot) + static_cast<char>(input);
  }

  /// The path of what a test reads. One about a node names no operand, and one about an operand does unless it is the
  /// root's result.
  Path subject(size_t position, const State& state) {
    const MatchStep& step = steps_[position];
    if (step.test == Test::Opcode) return place(position, state, is_dag_ ? 0 : step.node);
    const Path& node = known_node(position, state, step.node);
    if (step.test == Test::NumOperands || step.test == Test::MemorySize || step.test == Test::OneUse ||
        step.test == Test::SafeToFold) {
      return node;
    }
    if (step.operand != tables::result_operand) return node + static_cast<char>(step.operand);
    if (!node.empty()) fail(position, "reads the result of a node that is not the root");
    return node;
  }

  const tables::SelectionTables& selection_;
  bool is_dag_;
  std::span<const MatchStep> steps_;
  Facts& facts_;
  std::vector<Entry> entries_;
};

/// The value that the entry wants of what the fact reads, if it wants one.
std::optional<int64_t> wanted_value(const Entry& entry, const Fact& fact) {
  const auto found = std::ranges::lower_bound(entry.facts, Fact{fact.subject, fact.test, INT64_MIN});
  const bool reads_it = found != entry.facts.end() && found->subject == fact.subject && found->test == fact.test;
  return reads_it && is_switchable(fact.test) ? std::optional(found->value) : std::nullopt;
}

bool exclude_each_other(const Entry& left, const Entry& right) {
  return std::ranges::any_of(
      left.facts, [&](const Fact& fact) { return wanted_value(right, fact).value_or(fact.value) != fact.value; });
}

/// The entries are in the table's order.
void check_order(const std::vector<const Entry*>& entries) {
  if (entries.size() < 2) return;
  // A fact that all of them read divides them into parts that exclude each other, which saves trying most pairs.
  for (const Fact& fact : entries[0]->facts) {
    std::map<std::optional<int64_t>, std::vector<const Entry*>> parts;
    for (const Entry* entry : entries) parts[wanted_value(*entry, fact)].push_back(entry);
    if (parts.size() == 1 || parts.contains(std::nullopt)) continue;
    for (const auto& [value, part] : parts) check_order(part);
    return;
  }
  for (size_t position = 0; position < entries.size(); ++position) {
    const Entry& later = *entries[position];
    for (const Entry* earlier : std::span(entries).first(position)) {
      if (earlier->rule < later.rule || exclude_each_other(*earlier, later)) continue;
      throw Unproved(fmt::format("rule {} is tried before rule {}, and an input can match both", earlier->rule.index,
                                 later.rule.index));
    }
  }
}

void check_absent(const Entry& absent, const std::vector<Entry>& entries) {
  const auto always_wins = [&](const Entry& entry) {
    return entry.rule < absent.rule && std::ranges::includes(absent.facts, entry.facts) &&
           std::ranges::count(entry.facts, Test::Guard, &Fact::test) == 0;
  };
  if (std::ranges::none_of(entries, always_wins)) throw Unproved(fmt::format("rule {} is missing", absent.rule.index));
}

}  // namespace

std::string verify_match_table(const tables::SelectionTables& selection, tables::Selector selector,
                               std::span<const MatchStep> steps) {
  const bool is_dag = selector == tables::Selector::SelectionDag;
  const auto is_used = [&](tables::RuleId rule) { return is_dag || selection[rule].in_global_isel; };
  Facts facts;
  const RuleReader rules{selection, is_dag, facts};
  try {
    const std::vector<Entry> entries = TableReader(selection, is_dag, steps, facts).read();
    std::vector<bool> has_entry(selection.rules.size());
    std::vector<const Entry*> in_order;
    for (const Entry& entry : entries) {
      in_order.push_back(&entry);
      const Entry rule = rules.read(entry.rule);
      if (!is_used(entry.rule) || entry.facts != rule.facts) {
        return fmt::format("rule {} is accepted after other tests than its own", entry.rule.index);
      }
      if (entry.captures != rule.captures) return fmt::format("rule {} has the wrong captures", entry.rule.index);
      has_entry[entry.rule.index] = true;
    }
    check_order(in_order);
    for (const tables::RuleId rule : IdRange<tables::RuleId>{0, has_entry.size()}) {
      if (!has_entry[rule.index] && is_used(rule)) check_absent(rules.read(rule), entries);
    }
  } catch (const Unproved& unproved) {
    return unproved.what();
  }
  return {};
}

}  // namespace lockstep::tblgen
