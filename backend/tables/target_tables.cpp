#include "backend/tables/target_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "backend/support/diagnostic.hpp"

namespace lockstep::tables {
namespace {

template <typename IdType, typename Row>
IdType find_row(const TargetTables& tables, std::span<const Row> rows, std::string_view name) {
  const auto found = std::ranges::find_if(rows, [&](const Row& row) { return tables[row.origin.name] == name; });
  return found == rows.end() ? IdType() : IdType(found - rows.begin());
}

template <typename Row>
const Row& find_named(const TargetTables& tables, std::span<const Row> rows, std::string_view name, const char* kind) {
  std::string known;
  for (const Row& row : rows) {
    if (std::ranges::equal(tables[row.name], name, {}, lower_case, lower_case)) return row;
    known += fmt::format("{}{}", known.empty() ? "" : ", ", tables[row.name]);
  }
  throw InputError(fmt::format("unknown {} '{}'; the description has {}", kind, name, known.empty() ? "none" : known));
}

FeatureSet change_feature(const TargetTables& tables, FeatureSet enabled, std::string_view change) {
  const bool removes = change.starts_with('-');
  if (removes || change.starts_with('+')) change.remove_prefix(1);
  const FeatureRow& feature = find_named(tables, tables.features, change, "feature");
  if (!removes) return enabled | feature.closure;
  for (size_t index = 0; index < tables.features.size(); ++index) {
    const bool depends = (tables.features[index].closure & feature.closure) == feature.closure;
    if (depends) enabled &= ~(FeatureSet{1} << index);
  }
  return enabled;
}

}  // namespace

Opcode find_opcode(const TargetTables& tables, std::string_view name) {
  return find_row<Opcode>(tables, tables.instructions, name);
}

Register find_register(const TargetTables& tables, std::string_view name) {
  return find_row<Register>(tables, tables.registers, name);
}

RegisterClass find_register_class(const TargetTables& tables, std::string_view name) {
  return find_row<RegisterClass>(tables, tables.register_classes, name);
}

Bank find_bank(const TargetTables& tables, std::string_view name) { return find_row<Bank>(tables, tables.banks, name); }

SubRegisterIndex find_sub_register_index(const TargetTables& tables, std::string_view name) {
  return find_row<SubRegisterIndex>(tables, tables.sub_register_indices, name);
}

CodecId find_codec(const TargetTables& tables, std::string_view name) {
  return find_row<CodecId>(tables, tables.codecs, name);
}

WordId find_word(const TargetTables& tables, std::string_view text) {
  // The slots are a power of two in number, and never all taken.
  for (uint32_t slot = hash_word(text);; ++slot) {
    const WordId word = tables.word_slots[slot & (tables.word_slots.size() - 1)];
    if (!word) return word;
    const std::string_view known = tables[tables[word].text];
    if (known.size() != text.size()) continue;
    size_t same = 0;
    while (same < text.size() && known[same] == lower_case(text[same])) ++same;
    if (same == text.size()) return word;
  }
}

Register sub_register(const TargetTables& tables, Register whole, SubRegisterIndex index) {
  for (const SubRegisterRow& row : tables[whole].sub_registers.of(tables.sub_registers)) {
    if (row.index == index) return row.part;
  }
  return {};
}

FeatureSet select_features(const TargetTables& tables, std::string_view processor, std::string_view changes) {
  FeatureSet enabled =
      processor.empty() ? ~FeatureSet{0} : find_named(tables, tables.processors, processor, "processor").features;
  while (!changes.empty()) {
    const std::string_view change = changes.substr(0, changes.find(','));
    if (!change.empty()) enabled = change_feature(tables, enabled, change);
    changes.remove_prefix(std::min(change.size() + 1, changes.size()));
  }
  return enabled;
}

}  // namespace lockstep::tables
