// Faults in selection rules. Each is one that would pass the type checks of a pattern.

#include <fmt/core.h>

#include <algorithm>

#include "backend/tables/generic_opcodes.hpp"
#include "backend/tables/selection_text.hpp"
#include "backend/tblgen/match/encode.hpp"
#include "fuzz/mutation/mutant.hpp"

namespace lockstep::fuzz {
namespace {

using tables::OperandRow;
using tables::RuleId;
using tables::TargetTables;

struct Site {
  RuleId rule;
  /// In build_steps.
  size_t step = 0;
};

std::optional<Site> any_step(const TargetTables& tables, Random& random) {
  if (tables.selection.rules.empty()) return std::nullopt;
  const RuleId rule(random.below(tables.selection.rules.size()));
  const tables::Range steps = tables.selection[rule].steps;
  const size_t step = steps.first + random.below(steps.count);
  if (steps.count == 0 || is_generic(tables.selection.build_steps[step].opcode)) return std::nullopt;
  return Site{rule, step};
}

void describe(Mutant& mutant, RuleId rule, std::string_view change) {
  const tables::RuleRow& row = mutant.tables.selection[rule];
  mutant.origin = row.origin;
  mutant.rules = {rule};
  mutant.change = fmt::format("{}: {}", mutant.tables[row.text], change);
}

bool is_alike(const TargetTables& tables, const OperandRow& one, const OperandRow& other) {
  if (!one.register_class || !other.register_class) return one.codec == other.codec;
  const tables::RegisterClassRow& left = tables[one.register_class];
  const tables::RegisterClassRow& right = tables[other.register_class];
  return left.bits == right.bits && left.bank == right.bank;
}

}  // namespace

bool swap_rule_operands(Mutant& mutant, Random& random) {
  TargetTables& tables = mutant.tables;
  const std::optional<Site> site = any_step(tables, random);
  if (!site) return false;
  const tables::BuildStep step = tables.selection.build_steps[site->step];
  const std::span<const OperandRow> inputs = tables.operands_of(step.opcode).subspan(tables[step.opcode].output_count);
  const std::span<const tables::BuildArgument> arguments = tables.selection.arguments_of(step);
  const size_t first = random.below(inputs.size());
  const size_t second = random.below(inputs.size());
  if (first >= second || !is_alike(tables, inputs[first], inputs[second]) || arguments[first] == arguments[second])
    return false;
  const std::span<tables::BuildArgument> edited =
      mutant.edit(tables.selection.build_arguments).subspan(step.arguments.first);
  std::swap(edited[first], edited[second]);
  describe(mutant, site->rule,
           fmt::format("${} and ${} of {} are swapped", tables[inputs[first].name], tables[inputs[second].name],
                       tables.name(step.opcode)));
  return true;
}

bool change_rule_opcode(Mutant& mutant, Random& random) {
  TargetTables& tables = mutant.tables;
  const std::optional<Site> site = any_step(tables, random);
  if (!site) return false;
  const tables::Opcode right = tables.selection.build_steps[site->step].opcode;
  const auto has_same_shape = [](const OperandRow& one, const OperandRow& other) {
    return one.codec == other.codec && one.tied_to == other.tied_to;
  };
  std::vector<tables::Opcode> candidates;
  for (const tables::Opcode wrong : IdRange<tables::Opcode>{tables::generic_names.size(), tables.instructions.size()}) {
    if (wrong == right || tables[wrong].size == 0 || tables[wrong].output_count != tables[right].output_count) continue;
    if (std::ranges::equal(tables.operands_of(wrong), tables.operands_of(right), has_same_shape))
      candidates.push_back(wrong);
  }
  if (candidates.empty()) return false;
  const tables::Opcode wrong = mutant.edit(tables.selection.build_steps)[site->step].opcode = random.pick(candidates);
  describe(mutant, site->rule, fmt::format("it emits {} for {}", tables.name(wrong), tables.name(right)));
  return true;
}

bool drop_rule_predicate(Mutant& mutant, Random& random) {
  using enum tables::Test;
  tables::SelectionTables& selection = mutant.tables.selection;
  const std::optional<Site> site = any_step(mutant.tables, random);
  if (!site) return false;
  const tables::Range pattern = selection[site->rule].pattern;
  const size_t row = pattern.first + random.below(pattern.count);
  const std::span<const tables::PatternCondition> conditions =
      selection.pattern_nodes[row].conditions.of(selection.pattern_conditions);
  if (conditions.empty()) return false;
  const tables::PatternCondition dropped = random.pick(conditions);
  if (std::ranges::count(std::array{Literal, Predicate, Encodable, Same, Guard}, dropped.test) == 0) return false;
  std::vector<tables::PatternCondition> kept(conditions.begin(), conditions.end());
  std::erase(kept, dropped);
  mutant.edit(selection.pattern_nodes)[row].conditions =
      mutant.append<tables::PatternCondition>(selection.pattern_conditions, kept);
  tblgen::build_match_tables(selection, tblgen::Grouping::Safe, [&](const std::vector<tables::MatchStep>& steps) {
    return std::span<const tables::MatchStep>(mutant.arena.copy<tables::MatchStep>(steps));
  });
  describe(mutant, site->rule,
           fmt::format("its test {} {} is dropped", test_name(dropped.test),
                       describe_test_value(mutant.tables, dropped.test, dropped.value)));
  return true;
}

}  // namespace lockstep::fuzz
