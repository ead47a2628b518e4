#include "backend/tblgen/model/scheduling/predicates.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lockstep::tblgen {

SchedulingPredicates::SchedulingPredicates(Model& model) : model_(model) {
  for (const tables::OperandRow& operand : model.rows.operands) operand_names_.insert(name_of(operand));
}

std::span<const tables::OperandRow> SchedulingPredicates::operands_of(tables::Opcode opcode) const {
  const auto all = model_.rows.instructions[opcode.index].operands.of<tables::OperandRow>(model_.rows.operands);
  return all.first(std::min(all.size(), tables::max_operands));
}

std::string SchedulingPredicates::name_of(const tables::OperandRow& operand) const {
  return {model_.rows.strings.data() + operand.name.offset, operand.name.length};
}

expr::Expr SchedulingPredicates::parse(const Record& owner, std::string_view text, tables::Opcode opcode) {
  std::vector<std::string> names;
  for (const tables::OperandRow& operand : operands_of(opcode)) names.push_back(name_of(operand));
  std::vector<expr::Input> inputs;
  inputs.reserve(names.size());
  for (const std::string& name : names) inputs.push_back({name});

  bool is_foreign = false;
  const auto constants = [&](std::string_view name) -> std::optional<uint64_t> {
    if (const tables::Register reg = model_.registers[model_.records.find_def(name)]) return reg.index;
    if (!operand_names_.contains(std::string(name))) return std::nullopt;
    is_foreign = true;
    return 0;
  };
  const expr::Expr parsed = model_.expression(owner, "Predicate", text, {inputs, 1, constants});
  return is_foreign ? expr::Expr() : parsed;
}

expr::Expr SchedulingPredicates::compile(const Record& owner, std::string_view text, tables::Opcode opcode) {
  return text.empty() ? expr::Expr() : parse(owner, text, opcode);
}

Condition SchedulingPredicates::combine(const Record& predicate, tables::Opcode opcode, bool is_any) {
  std::string text;
  for (const Record* part : predicate.get_defs("Predicates")) {
    const Condition condition = specialize(*part, opcode);
    if (condition.text.empty() && condition.value == is_any) return {.value = is_any};
    if (condition.text.empty()) continue;
    if (!text.empty()) text += is_any ? " || " : " && ";
    text += fmt::format("({})", condition.text);
  }
  return {text, !is_any};
}

Condition SchedulingPredicates::test_operand(const Record& predicate, tables::Opcode opcode) const {
  const std::span<const tables::OperandRow> operands = operands_of(opcode);
  const auto operand_at = [&](std::string_view field) {
    const uint64_t index = predicate.get_int(field);
    return index < operands.size() ? &operands[index] : nullptr;
  };
  const tables::OperandRow* operand = operand_at("OpIndex");
  if (operand == nullptr || bool{operand->register_class} != predicate.get_bit("IsRegister")) return {};
  if (predicate.is_set("ImmVal")) return {fmt::format("{} == {}", name_of(*operand), predicate.get_int("ImmVal"))};
  if (predicate.is_set("Reg")) return {fmt::format("{} == {}", name_of(*operand), predicate.get_def("Reg").name)};
  if (!predicate.is_set("SecondIndex")) return {.value = true};
  const tables::OperandRow* other = operand_at("SecondIndex");
  if (other == nullptr || !other->register_class) return {};
  return {fmt::format("{} == {}", name_of(*operand), name_of(*other))};
}

Condition SchedulingPredicates::specialize(const Record& predicate, tables::Opcode opcode) {
  if (predicate.is_set("Predicate")) {
    const std::string_view text = predicate.get_string("Predicate");
    return parse(predicate, text, opcode) ? Condition{std::string(text)} : Condition();
  }
  if (predicate.is_a("MCSchedPredicate")) return specialize(predicate.get_def("Pred"), opcode);
  if (predicate.is_a("CheckAll") || predicate.is_a("CheckAny"))
    return combine(predicate, opcode, predicate.is_a("CheckAny"));
  if (predicate.is_a("MCOperandPredicate")) return test_operand(predicate, opcode);
  if (predicate.is_a("CheckOpcode")) {
    const Values listed = predicate.get_list("ValidOpcodes");
    return {.value = std::ranges::count(listed, model_.opcodes[opcode], &Value::def) != 0};
  }
  if (!predicate.is_a("CheckNot"))
    predicate.fail("this kind of predicate cannot be evaluated; use one of those in core/SchedulePredicates.td");
  const Condition inverse = specialize(predicate.get_def("Pred"), opcode);
  return {inverse.text.empty() ? "" : fmt::format("!({})", inverse.text), !inverse.value};
}

}  // namespace lockstep::tblgen
