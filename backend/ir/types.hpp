#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/ir/hash_index.hpp"
#include "backend/ir/ids.hpp"

namespace lockstep::ir {

constexpr unsigned max_integer_width = 4096;
/// Of types, constants and metadata alike.
constexpr unsigned max_nesting = 256;
constexpr uint64_t max_type_bytes = uint64_t{1} << 40;
/// The most scalars in the type of an instruction, argument or result. Larger aggregates live in memory only.
constexpr uint64_t max_value_scalars = 4096;

enum class TypeKind : uint8_t {
  Void,
  Label,
  Metadata,
  Pointer,
  Half,
  BFloat,
  Float,
  Double,
  Fp128,
  Integer,
  Array,
  Vector,
  Struct,
  Opaque,
  Function
};

/// These have the same ids in every module.
namespace type {
inline constexpr TypeId void_type{0}, label{1}, metadata{2}, ptr{3}, f16{4}, bf16{5}, f32{6}, f64{7}, f128{8}, i1{9},
    i8{10}, i16{11}, i32{12}, i64{13}, i128{14};
}

/// One integer, pointer, floating-point number or vector inside a value, with its byte offset in memory.
struct Scalar {
  TypeId type;
  uint64_t offset = 0;
};

/// A module's interned types, laid out as AArch64 Linux has them. Making a type may move the spans returned earlier.
/// A type past one of the limits above is refused with an InputError that has no place.
class Types {
 public:
  Types();

  TypeId integer(unsigned width);
  TypeId array(TypeId element, uint64_t count);
  TypeId vector(TypeId element, uint64_t count);
  /// Structures that differ only in name are different types.
  TypeId structure(std::span<const TypeId> members, bool is_packed = false, std::string_view name = {});
  TypeId opaque(std::string_view name);
  TypeId function(TypeId result, std::span<const TypeId> parameters, bool is_variadic = false);

  IdRange<TypeId> ids() const { return rows_.ids(); }
  TypeKind kind(TypeId id) const { return rows_[id].kind; }
  bool is_integer(TypeId id) const { return kind(id) == TypeKind::Integer; }
  bool is_float(TypeId id) const { return kind(id) >= TypeKind::Half && kind(id) <= TypeKind::Fp128; }
  bool is_vector(TypeId id) const { return kind(id) == TypeKind::Vector; }
  bool is_aggregate(TypeId id) const { return kind(id) == TypeKind::Array || kind(id) == TypeKind::Struct; }
  /// Whether memory can hold it.
  bool is_sized(TypeId id) const { return rows_[id].alignment != 0; }
  bool is_packed(TypeId id) const { return rows_[id].is_packed; }
  bool is_variadic(TypeId id) const { return rows_[id].is_variadic; }
  /// Whether it is a vector, or an aggregate with one inside.
  bool has_vector(TypeId id) const { return rows_[id].has_vector; }

  /// The bits of an integer, pointer, floating-point number or vector; otherwise 0.
  unsigned width(TypeId id) const { return rows_[id].width; }
  /// The elements of an array or vector, the members of a structure, or the parameters of a function.
  uint64_t count(TypeId id) const { return rows_[id].count; }
  TypeId element(TypeId id) const { return rows_[id].element; }
  /// The element of a vector; otherwise the type itself.
  TypeId lane(TypeId id) const { return is_vector(id) ? element(id) : id; }
  TypeId result(TypeId function) const { return rows_[function].element; }
  /// The members of a structure, or the parameters of a function.
  std::span<const TypeId> members(TypeId id) const;
  /// These two take a structure, an array or a vector.
  TypeId member(TypeId id, uint64_t index) const;
  uint64_t offset(TypeId id, uint64_t index) const;
  /// Empty for all but named and opaque structures.
  std::string_view name(TypeId id) const;

  /// The bytes that a load or store touches: 3 for i24.
  uint64_t store_size(TypeId id) const { return width(id) != 0 ? (width(id) + 7) / 8 : size(id); }
  /// The distance between the elements of an array: 4 for i24.
  uint64_t size(TypeId id) const { return rows_[id].size; }
  uint64_t alignment(TypeId id) const { return rows_[id].alignment; }
  /// How many entries `append_scalars` gives; 0 for void.
  uint64_t scalar_count(TypeId id) const { return rows_[id].scalars; }
  /// How many scalars come before that member of an aggregate.
  uint64_t scalars_before(TypeId id, uint64_t index) const;
  void append_scalars(TypeId id, std::vector<Scalar>& scalars, uint64_t base_offset = 0) const;

  /// As IR text spells it.
  std::string to_string(TypeId id) const;
  /// The same, but a named structure by its members.
  std::string spell_out(TypeId id) const;

 private:
  struct Row {
    TypeKind kind = TypeKind::Void;
    bool is_packed = false;
    bool is_variadic = false;
    bool has_vector = false;
    uint32_t depth = 0;
    uint32_t width = 0;
    uint32_t alignment = 0;
    TypeId element;
    uint32_t first_member = 0;
    Text name;
    uint64_t count = 0;
    uint64_t size = 0;
    uint64_t scalars = 0;
  };

  TypeId intern(Row row, std::span<const TypeId> members = {}, std::string_view name = {});
  void lay_out(Row& row);

  IdVector<TypeId, Row> rows_;
  std::vector<TypeId> members_;
  std::vector<uint64_t> member_offsets_;
  std::string names_;
  HashIndex<TypeId> index_;
};

}  // namespace lockstep::ir
