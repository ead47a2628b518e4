#include <algorithm>

#include "backend/tables/generic_opcodes.hpp"
#include "backend/tblgen/model/selection/rule.hpp"

namespace lockstep::tblgen::selection {
namespace {

/// On one line, with single spaces.
std::string condense(std::string_view text) {
  std::string line;
  for (const char character : text) {
    const bool is_space = character == ' ' || character == '\t' || character == '\r' || character == '\n';
    if (!is_space || (!line.empty() && line.back() != ' ')) line += is_space ? ' ' : character;
  }
  if (line.ends_with(' ')) line.pop_back();
  return line;
}

}  // namespace

Vocabulary::Vocabulary(Model& target, Numbering chosen) : model(target), language(target.records), numbering(chosen) {
  for (const Record* each : model.records.derived_from("GINodeEquiv")) equivalents_[&each->get_def("Node")] = each;
  for (const std::string_view kind : {"GIComplexPatternEquiv", "GISDNodeXFormEquiv"}) {
    for (const Record* each : model.records.derived_from(kind)) equivalents_[&each->get_def("SelDAGEquivalent")] = each;
  }
}

const Record* Vocabulary::equivalent(const Record& record) const {
  const auto found = equivalents_.find(&record);
  return found == equivalents_.end() ? nullptr : found->second;
}

tables::Opcode Vocabulary::dag_opcode(std::string_view node) {
  if (!language.native) return tables::Opcode(tables::generic_names.size() + dag_nodes_.intern(node).index);
  const auto* found = std::ranges::find(tables::generic_names, node, &tables::GenericNames::node);
  return node.empty() || found == tables::generic_names.end() ? tables::Opcode()
                                                              : tables::Opcode(found - tables::generic_names.begin());
}

int64_t Vocabulary::opaque(std::string_view name) { return opaque_names.intern(name).index; }

int64_t Vocabulary::condition(const Record& record, std::string_view field, std::span<const expr::Input> inputs) {
  const std::string_view source = record.get_string(field);
  const std::string text = condense(source);
  std::string key = text;
  for (const expr::Input& input : inputs) key.append("\n").append(input.name);
  if (const Name known = condition_keys_.find(key)) return known.index;
  conditions.push_back({model.expression(record, field, source, {inputs, 1}), model.text(text)});
  return condition_keys_.intern(key).index;
}

tables::ValueType Vocabulary::value_type(TypeId type) {
  const TypeFacts& facts = language.types[type];
  const bool is_plain = (facts.is_integer || facts.is_float) && !facts.is_scalable && facts.lanes <= UINT8_MAX &&
                        facts.element->name != "bf16" && facts.element->name != "ppcf128";
  if (!is_plain) return {static_cast<uint16_t>(opaque(facts.record->name)), 1};
  return {static_cast<uint16_t>(facts.bits / std::max(facts.lanes, 1U)), static_cast<uint8_t>(facts.lanes),
          facts.is_float ? tables::ValueType::Kind::Float : tables::ValueType::Kind::Integer};
}

tables::Bank Vocabulary::bank(const Record* operand) const {
  if (operand == nullptr) return {};
  const tables::RegisterClass id = model.register_classes[&register_class_of(*operand)];
  return id ? model.rows.register_classes[id.index].bank : tables::Bank();
}

}  // namespace lockstep::tblgen::selection
