#include "backend/tblgen/match/listing.hpp"

#include <fmt/core.h>

#include <vector>

#include "backend/tables/selection_text.hpp"

namespace lockstep::tblgen {
namespace {

using tables::MatchAction;
using tables::MatchStep;

std::string operand_name(size_t node, size_t operand) {
  return operand == tables::result_operand ? fmt::format("n{}", node) : fmt::format("n{}.in{}", node, operand);
}

/// The node in slot 0, or under the cursor, goes without saying.
std::string subject_of(const MatchStep& step) {
  if (step.test == tables::Test::Guard || (step.node == 0 && step.operand == tables::result_operand)) return "";
  return " " + operand_name(step.node, step.operand);
}

std::string describe_build(const tables::TargetTables& tables, tables::RuleId rule) {
  std::string text = "Build";
  for (const tables::BuildStep& step : tables.selection.steps_of(rule))
    text += fmt::format(" {}", tables.name(step.opcode));
  return fmt::format("{}  # {}", text, describe_rule(tables, rule));
}

}  // namespace

std::string describe_step(const tables::TargetTables& tables, const MatchStep& step) {
  const std::string operand = operand_name(step.node, step.operand);
  switch (step.action) {
    case MatchAction::Check: {
      std::string value = describe_test_value(tables, step.test, step.value);
      if (step.test == tables::Test::Same) value = operand_name(step.value >> 8, step.value & 0xff);
      return fmt::format("Check{}{}{}{}", test_name(step.test), subject_of(step), value.empty() ? "" : " ", value);
    }
    case MatchAction::Switch: return fmt::format("Switch{}{}", test_name(step.test), subject_of(step));
    case MatchAction::Case: return "Case " + describe_test_value(tables, step.test, step.value);
    case MatchAction::Capture: return fmt::format("Capture {} <- {}", step.value, operand);
    case MatchAction::Accept: return describe_build(tables, tables::RuleId(step.value));
    case MatchAction::RecordNode: return fmt::format("RecordNode n{} <- {}", step.value, operand);
    case MatchAction::MoveChild: return fmt::format("MoveChild {}", step.operand);
    case MatchAction::MoveParent: return fmt::format("MoveParent {}", step.value);
    case MatchAction::Mark: return "Mark " + operand;
    default: return "Reject";
  }
}

std::string list_match_table(const tables::TargetTables& tables, std::span<const MatchStep> steps) {
  std::string listing;
  // Where each enclosing group ends.
  std::vector<uint32_t> ends;
  for (size_t position = 0; position < steps.size(); ++position) {
    const MatchStep& step = steps[position];
    while (!ends.empty() && ends.back() <= position) ends.pop_back();
    listing += fmt::format("{:6}  {:{}}{}", position, "", 2 * ends.size(), describe_step(tables, step));
    if (step.action == MatchAction::Case) {
      listing += fmt::format(" -> {}", step.next);
    } else if (step.action == MatchAction::Check || step.action == MatchAction::Switch) {
      listing += fmt::format(", else {}", step.next);
      if (ends.empty() || ends.back() != step.next) ends.push_back(step.next);
    }
    listing += '\n';
  }
  return listing;
}

}  // namespace lockstep::tblgen
