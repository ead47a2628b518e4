#include <fmt/core.h>

#include <algorithm>

#include "backend/support/bits.hpp"
#include "backend/tblgen/model/register_sets.hpp"
#include "backend/tblgen/model/steps.hpp"

namespace lockstep::tblgen {
namespace {

using tables::Register;
using tables::SubRegisterRow;

constexpr unsigned mask_bits = 64;

/// Gives the register every part of its parts, and its units. The parts must have theirs already.
void add_parts(Model& model, tables::RegisterRow& row, std::vector<SubRegisterRow> parts, uint16_t& unit_count) {
  tables::GrowingTables& rows = model.rows;
  std::vector<uint16_t> units;
  if (parts.empty()) units.push_back(unit_count++);
  const size_t direct = parts.size();
  for (size_t index = 0; index < direct; ++index) {
    const tables::RegisterRow& part = rows.registers[parts[index].part.index];
    for (const uint16_t unit : part.units.of<uint16_t>(rows.register_units)) {
      if (std::ranges::count(units, unit) == 0) units.push_back(unit);
    }
    for (SubRegisterRow inner : part.sub_registers.of<SubRegisterRow>(rows.sub_registers)) {
      // In a list, an index such as `ssub` means the part of the first member; the others' parts have no index.
      if (std::ranges::count(parts, inner.index, &SubRegisterRow::index) != 0) inner.index = {};
      parts.push_back(inner);
    }
  }
  row.sub_registers = append(rows.sub_registers, parts);
  row.units = append(rows.register_units, units);
}

std::vector<tables::SubRegisterIndex> part_indices(const Model& model, const Record& record, size_t part_count) {
  std::vector<tables::SubRegisterIndex> indices;
  for (const Record* index : record.get_defs("SubRegIndices")) indices.push_back(model.sub_register_indices[index]);
  if (indices.size() != part_count) {
    record.fail_field("SubRegIndices",
                      fmt::format("{} has {} SubRegs and {} SubRegIndices; give one index for each part", record.name,
                                  part_count, indices.size()));
  }
  return indices;
}

void add_register(Model& model, const Record& record, uint16_t& unit_count) {
  tables::RegisterRow row{.origin = model.origin(record), .asm_name = model.text(record.get_string("AsmName"))};
  const std::vector<Bit> encoding = record.get_bits("HWEncoding");
  for (size_t bit = 0; bit < std::min<size_t>(encoding.size(), 16); ++bit) {
    if (encoding[bit].kind == Bit::Kind::One) row.encoding |= 1U << bit;
  }
  if (const std::vector<int64_t> dwarf = record.get_ints("DwarfNumbers"); !dwarf.empty()) row.dwarf_number = dwarf[0];

  const std::vector<const Record*> direct = record.get_defs("SubRegs");
  std::vector<SubRegisterRow> parts;
  for (const tables::SubRegisterIndex index : part_indices(model, record, direct.size())) {
    const Register part = model.registers[direct[parts.size()]];
    if (!part) record.fail_field("SubRegs", fmt::format("the parts of {} must be defined before it", record.name));
    parts.push_back({index, part});
  }
  add_parts(model, row, std::move(parts), unit_count);
  model.registers.add(&record);
  model.rows.registers.push_back(row);
}

/// One register for each position in the lists of parts.
RegisterSet add_tuples(Model& model, RegisterSets& sets, const Record& record, uint16_t& unit_count) {
  std::vector<RegisterSet> columns;
  for (const Value* column : record.get_list("SubRegs")) columns.push_back(sets.evaluate(record, "SubRegs", *column));
  const std::vector<tables::SubRegisterIndex> indices = part_indices(model, record, columns.size());
  RegisterSet tuples;
  const auto goes_on = [&](const RegisterSet& column) { return tuples.size() < column.size(); };
  while (!columns.empty() && std::ranges::all_of(columns, goes_on)) {
    std::vector<SubRegisterRow> parts;
    std::string name;
    for (const RegisterSet& column : columns) {
      parts.push_back({indices[parts.size()], column[tuples.size()]});
      name += fmt::format("{}{}", name.empty() ? "" : "_", model.tables().name(parts.back().part));
    }
    tables::RegisterRow row{.origin = model.origin(record),
                            .encoding = model.rows.registers[parts[0].part.index].encoding};
    row.origin.name = model.text(name);
    add_parts(model, row, std::move(parts), unit_count);
    tuples.push_back(model.registers.add(nullptr));
    model.rows.registers.push_back(row);
  }
  return tuples;
}

void add_class(Model& model, const Record& record, const RegisterSet& members) {
  tables::GrowingTables& rows = model.rows;
  std::vector<tables::ValueType> types;
  for (const Record* type : record.get_defs("RegTypes")) types.push_back(value_type_of(*type));
  std::vector<uint64_t> mask(divide_up(rows.registers.size(), mask_bits));
  for (const Register member : members) mask[member.index / mask_bits] |= uint64_t{1} << member.index % mask_bits;
  const int64_t size = record.int_or("Size", 0);
  model.register_classes.add(&record);
  rows.register_classes.push_back({
      .origin = model.origin(record),
      .members = append(rows.register_lists, members),
      .first_mask = append(rows.register_masks, mask).first,
      .types = append(rows.value_types, types),
      .bits = static_cast<uint16_t>(size != 0 || types.empty() ? size : types[0].total_bits()),
      .allocatable = record.bit_or("isAllocatable", true),
  });
}

void add_bank(Model& model, const Record& record) {
  const tables::Bank bank = model.banks.add(&record);
  model.rows.banks.push_back({model.origin(record), model.text(record.get_string("Name"))});
  const tables::TargetTables& tables = model.tables();
  for (const Record* listed : record.get_defs("RegisterClasses")) {
    const tables::RegisterClass outer = model.register_classes[listed];
    for (const tables::RegisterClass inner : model.register_classes.ids()) {
      const auto is_inside = [&](Register member) { return tables.contains(outer, member); };
      tables::RegisterClassRow& row = model.rows.register_classes[inner.index];
      if (outer && !row.bank && std::ranges::all_of(tables.members(inner), is_inside)) row.bank = bank;
    }
  }
}

}  // namespace

void build_registers(Model& model) {
  const Records& records = model.records;
  for (const Record* index : records.derived_from("SubRegIndex")) {
    model.sub_register_indices.add(index);
    model.rows.sub_register_indices.push_back({model.origin(*index), static_cast<int16_t>(index->int_or("Size", -1)),
                                               static_cast<int16_t>(index->int_or("Offset", 0))});
  }
  uint16_t unit_count = 0;
  for (const Record* record : records.derived_from("Register")) add_register(model, *record, unit_count);
  RegisterSets sets(model);
  for (const Record* tuples : records.derived_from("RegisterTuples")) {
    sets.define(*tuples, add_tuples(model, sets, *tuples, unit_count));
  }
  for (const Record* record : records.derived_from("RegisterClass")) {
    const RegisterSet& members = sets.members(*record);
    if (members.empty() && has_codecs(records)) {
      record->fail_field("MemberList", fmt::format("the class {} has no registers", record->name));
    }
    add_class(model, *record, members);
  }
  for (const Record* bank : records.derived_from("RegisterBank")) add_bank(model, *bank);
}

}  // namespace lockstep::tblgen
