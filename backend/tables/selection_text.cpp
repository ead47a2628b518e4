#include "backend/tables/selection_text.hpp"

#include <fmt/core.h>

#include <array>

namespace lockstep::tables {
namespace {

std::string describe_type(const TargetTables& tables, ValueType type) {
  if (type == ValueType()) return "none";
  if (type.kind == ValueType::Kind::None) return std::string(tables[tables.selection.opaque_names[type.bits]]);
  const std::string scalar = fmt::format("{}{}", type.is_float() ? 'f' : 'i', type.bits);
  return type.lanes == 0 ? scalar : fmt::format("v{}{}", type.lanes, scalar);
}

}  // namespace

std::string_view test_name(Test test) {
  constexpr std::array<std::string_view, 14> names = {"Opcode",     "NumOperands", "Type",      "Bank",   "Literal",
                                                      "MemorySize", "Predicate",   "Encodable", "OneUse", "SafeToFold",
                                                      "Same",       "Feature",     "Guard",     "Opaque"};
  return names[static_cast<size_t>(test)];
}

std::string describe_test_value(const TargetTables& tables, Test test, int64_t value) {
  switch (test) {
    case Test::Opcode: return std::string(Opcode(value) ? tables.name(Opcode(value)) : "none");
    case Test::Type: return describe_type(tables, type_from_key(value));
    case Test::Bank: return std::string(Bank(value) ? tables.name(Bank(value)) : "none");
    case Test::Encodable: return std::string(tables.name(CodecId(value)));
    case Test::Feature: return std::string(tables[tables.features[value].name]);
    case Test::Opaque: return std::string(tables[tables.selection.opaque_names[value]]);
    case Test::Predicate:
    case Test::Guard: return std::string(tables[tables.selection.conditions[value].text]);
    case Test::OneUse:
    case Test::SafeToFold:
    case Test::Same: return "";
    default: return std::to_string(value);
  }
}

std::string describe_rule(const TargetTables& tables, RuleId rule) {
  const Origin& origin = tables.selection[rule].origin;
  return fmt::format("{} ({}:{})", tables[origin.name], tables[origin.file], origin.line);
}

}  // namespace lockstep::tables
