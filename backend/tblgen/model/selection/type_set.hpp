#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "backend/tblgen/model/selection/tree.hpp"

namespace lockstep::tblgen::selection {

constexpr size_t max_value_types = 384;

/// Bit N stands for TypeId N.
using TypeSet = std::bitset<max_value_types>;

/// How one type must stand to another.
enum class Relation : uint8_t { Same, Smaller, ElementOf, SubVectorOf, SameLanes, SameSize };

struct TypeFacts {
  const Record* record = nullptr;
  unsigned bits = 0;
  /// Zero for a scalar.
  unsigned lanes = 0;
  /// The type itself, for a scalar.
  const Record* element = nullptr;
  bool is_integer = false;
  bool is_float = false;
  bool is_scalable = false;
};

/// A hardware mode, numbered from 0. A description without any has one.
using Mode = size_t;

/// The value types of a description.
class TypeTable {
 public:
  /// `pointers_are_i64`: otherwise a pointer is any scalar integer.
  TypeTable(const Records& records, bool pointers_are_i64);

  const TypeFacts& operator[](TypeId type) const { return types_[type]; }
  size_t mode_count() const { return legal_.size(); }
  std::string_view mode_name(Mode mode) const { return modes_[mode]->name; }

  /// The types that a ValueType, or a register class, stands for. Sets `by_mode` if another mode may differ.
  TypeSet types_of(const Record& record, Mode mode, bool& by_mode) const;
  /// Those that some register class holds.
  const TypeSet& legal(Mode mode) const { return legal_[mode]; }
  /// The types that can stand to the right of one of `left`, or to the left of one of `right`.
  TypeSet right_of(Relation relation, const TypeSet& left) const;
  TypeSet left_of(Relation relation, const TypeSet& right) const;

  /// The set must not be empty.
  TypeId first(const TypeSet& set) const;
  /// "i32", "i32 or i64", "any integer".
  std::string describe(const TypeSet& set) const;

  TypeSet all;
  TypeSet integers;
  TypeSet floats;
  TypeSet vectors;
  TypeSet pointers;
  /// OtherVT, the type of what is no value.
  TypeSet other;

 private:
  static constexpr size_t relation_count = 6;

  void add_type(const Record& record);
  TypeSet types_of_value_type(const Record& type, Mode mode, bool& by_mode) const;

  IdVector<TypeId, TypeFacts> types_;
  std::unordered_map<const Record*, TypeId> ids_;
  std::vector<const Record*> modes_;
  std::vector<TypeSet> legal_;
  /// By relation, then by the left type.
  std::array<std::vector<TypeSet>, relation_count> partners_;
};

}  // namespace lockstep::tblgen::selection
