#include "backend/tblgen/model/selection/type_set.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lockstep::tblgen::selection {
namespace {

constexpr size_t most_types_listed = 6;

bool is_pointer(const Record& type) { return type.name == "iPTR" || type.name == "pAny" || type.is_a("PtrValueType"); }

/// It stands for other types, and is none itself.
bool is_placeholder(const Record& type) {
  return type.is_a("HwModeSelect") || type.bit_or("isOverloaded", false) || is_pointer(type);
}

unsigned lane_bits(const TypeFacts& type) { return type.bits / std::max(type.lanes, 1U); }

bool holds(Relation relation, const TypeFacts& left, const TypeFacts& right) {
  switch (relation) {
    case Relation::Same: return left.record == right.record;
    case Relation::Smaller: return (left.lanes == 0) == (right.lanes == 0) && lane_bits(left) < lane_bits(right);
    case Relation::ElementOf: return right.lanes != 0 && right.element == left.record;
    case Relation::SubVectorOf:
      return left.lanes != 0 && right.lanes != 0 && left.element == right.element &&
             (left.lanes < right.lanes || (right.is_scalable && !left.is_scalable));
    case Relation::SameLanes: return left.lanes == right.lanes && left.is_scalable == right.is_scalable;
    default: return left.bits == right.bits && left.is_scalable == right.is_scalable;
  }
}

}  // namespace

TypeTable::TypeTable(const Records& records, bool pointers_are_i64) {
  for (const Record* record : records.derived_from("ValueType")) {
    if (!is_placeholder(*record)) add_type(*record);
    if (!record->is_a("HwModeSelect")) continue;
    for (const Record* mode : record->get_defs("Modes")) {
      if (std::ranges::count(modes_, mode) == 0) modes_.push_back(mode);
    }
  }
  for (const TypeId type : types_.ids()) {
    pointers[type.index] =
        integers[type.index] && !vectors[type.index] && (!pointers_are_i64 || types_[type].bits == 64);
    for (size_t relation = 0; relation < relation_count; ++relation) {
      TypeSet& partners = partners_[relation].emplace_back();
      for (const TypeId right : types_.ids()) {
        partners[right.index] = holds(static_cast<Relation>(relation), types_[type], types_[right]);
      }
    }
  }
  legal_.resize(std::max<size_t>(modes_.size(), 1), other);
  bool by_mode = false;
  for (const Record* register_class : records.derived_from("RegisterClass")) {
    for (Mode mode = 0; mode < legal_.size(); ++mode) legal_[mode] |= types_of(*register_class, mode, by_mode);
  }
}

void TypeTable::add_type(const Record& record) {
  if (types_.size() == max_value_types) record.fail(fmt::format("there are more than {} value types", max_value_types));
  const bool is_vector = record.bit_or("isVector", false);
  const TypeId id = types_.add({&record, static_cast<unsigned>(record.get_int("Size")),
                                is_vector ? static_cast<unsigned>(record.get_int("nElem")) : 0,
                                is_vector ? &record.get_def("ElementType") : &record, record.bit_or("isInteger", false),
                                record.bit_or("isFP", false), record.bit_or("isScalable", false)});
  ids_[&record] = id;
  all.set(id.index);
  integers[id.index] = types_[id].is_integer;
  floats[id.index] = types_[id].is_float;
  vectors[id.index] = is_vector;
  other[id.index] = record.name == "OtherVT";
}

TypeSet TypeTable::types_of_value_type(const Record& type, Mode mode, bool& by_mode) const {
  if (const auto found = ids_.find(&type); found != ids_.end()) return TypeSet().set(found->second.index);
  if (type.is_a("HwModeSelect")) {
    by_mode = true;
    const std::vector<const Record*> modes = type.get_defs("Modes");
    auto chosen = std::ranges::find(modes, modes_[mode]);
    if (chosen == modes.end()) chosen = std::ranges::find(modes, "DefaultMode", &Record::name);
    if (chosen == modes.end()) return {};
    return types_of_value_type(*type.get_defs("Objects").at(chosen - modes.begin()), mode, by_mode);
  }
  if (is_pointer(type)) return pointers;
  return type.name == "iAny" ? integers : type.name == "fAny" ? floats : type.name == "vAny" ? vectors : all;
}

TypeSet TypeTable::types_of(const Record& record, Mode mode, bool& by_mode) const {
  if (ids_.contains(&record) || record.is_a("ValueType")) return types_of_value_type(record, mode, by_mode);
  const Record& register_class = register_class_of(record);
  if (!register_class.is_set("RegTypes")) return all;
  TypeSet types;
  for (const Value* type : register_class.get_list("RegTypes")) {
    if (type->def() != nullptr) types |= types_of_value_type(*type->def(), mode, by_mode);
  }
  return types;
}

TypeSet TypeTable::right_of(Relation relation, const TypeSet& left) const {
  if (relation == Relation::Same) return left;
  TypeSet right;
  for (const TypeId type : types_.ids()) {
    if (left[type.index]) right |= partners_[static_cast<size_t>(relation)][type.index];
  }
  return right;
}

TypeSet TypeTable::left_of(Relation relation, const TypeSet& right) const {
  if (relation == Relation::Same) return right;
  TypeSet left;
  for (const TypeId type : types_.ids()) {
    left[type.index] = (partners_[static_cast<size_t>(relation)][type.index] & right).any();
  }
  return left;
}

TypeId TypeTable::first(const TypeSet& set) const {
  size_t index = 0;
  while (!set[index]) ++index;
  return TypeId(index);
}

std::string TypeTable::describe(const TypeSet& set) const {
  if (set.none()) return "no type";
  if (set == integers) return "an integer type";
  if (set == floats) return "a floating-point type";
  if (set == vectors) return "a vector type";
  std::string text;
  size_t listed = 0;
  for (const TypeId type : types_.ids()) {
    if (!set[type.index]) continue;
    if (listed == most_types_listed) return fmt::format("{} or {} more", text, set.count() - listed);
    text += fmt::format("{}{}",
                        listed == 0                 ? ""
                        : listed + 1 == set.count() ? " or "
                                                    : ", ",
                        types_[type].record->name);
    ++listed;
  }
  return text;
}

}  // namespace lockstep::tblgen::selection
