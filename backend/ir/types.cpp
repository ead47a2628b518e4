#include "backend/ir/types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

#include "backend/ir/names.hpp"
#include "backend/support/bits.hpp"
#include "backend/support/diagnostic.hpp"

namespace lockstep::ir {
namespace {

constexpr uint32_t largest_alignment = 16;
constexpr uint64_t max_vector_lanes = 1 << 16;

/// By TypeKind, which starts in the order of the fixed ids.
constexpr std::array<std::string_view, 9> simple_names = {"void",   "label", "metadata", "ptr",  "half",
                                                          "bfloat", "float", "double",   "fp128"};
constexpr std::array<uint32_t, 9> simple_widths = {0, 0, 0, 64, 16, 16, 32, 64, 128};

[[noreturn]] void refuse_size() {
  throw InputError(fmt::format("a type may have at most 2^{} bytes or elements", std::countr_zero(max_type_bytes)));
}

}  // namespace

Types::Types() {
  constexpr size_t usual_count = 32;
  rows_.reserve(usual_count);
  for (size_t kind = 0; kind < simple_widths.size(); ++kind) {
    Row row{.kind = static_cast<TypeKind>(kind), .width = simple_widths[kind]};
    lay_out(row);
    rows_.add(row);
  }
  for (const uint32_t width : {1, 8, 16, 32, 64, 128}) intern({.kind = TypeKind::Integer, .width = width});
}

TypeId Types::integer(unsigned width) {
  if (width == 1) return type::i1;
  if (width == 8) return type::i8;
  if (width == 32) return type::i32;
  if (width == 64) return type::i64;
  if (width == 0 || width > max_integer_width) {
    throw InputError(fmt::format("an integer type has from 1 to {} bits", max_integer_width));
  }
  return intern({.kind = TypeKind::Integer, .width = width});
}

TypeId Types::array(TypeId element, uint64_t count) {
  if (!is_sized(element)) throw InputError(fmt::format("an array cannot hold '{}'", to_string(element)));
  if (count > max_type_bytes / std::max<uint64_t>(size(element), 1)) refuse_size();
  return intern({.kind = TypeKind::Array, .element = element, .count = count});
}

TypeId Types::vector(TypeId element, uint64_t count) {
  if (width(element) == 0 || is_vector(element)) {
    throw InputError(fmt::format("a vector cannot hold '{}'", to_string(element)));
  }
  if (count == 0 || count > max_vector_lanes) {
    throw InputError(fmt::format("a vector has from 1 to {} elements", max_vector_lanes));
  }
  const auto bits = static_cast<uint32_t>(width(element) * count);
  return intern({.kind = TypeKind::Vector, .has_vector = true, .width = bits, .element = element, .count = count});
}

TypeId Types::structure(std::span<const TypeId> members, bool is_packed, std::string_view name) {
  for (const TypeId member : members) {
    if (!is_sized(member)) throw InputError(fmt::format("a structure cannot hold '{}'", to_string(member)));
  }
  return intern({.kind = TypeKind::Struct, .is_packed = is_packed, .count = members.size()}, members, name);
}

TypeId Types::opaque(std::string_view name) { return intern({.kind = TypeKind::Opaque}, {}, name); }

TypeId Types::function(TypeId result, std::span<const TypeId> parameters, bool is_variadic) {
  return intern({.kind = TypeKind::Function, .is_variadic = is_variadic, .element = result, .count = parameters.size()},
                parameters);
}

TypeId Types::intern(Row row, std::span<const TypeId> members, std::string_view name) {
  uint64_t hash = hash_combine(static_cast<uint64_t>(row.kind) << 32 | row.width, row.count << 24 ^ row.element.index);
  for (const TypeId member : members) hash = hash_combine(hash, member.index);
  if (!name.empty()) hash = hash_combine(hash, std::hash<std::string_view>()(name));
  const TypeId known = index_.find(hash, [&](TypeId id) {
    const Row& other = rows_[id];
    return other.kind == row.kind && other.width == row.width && other.element == row.element &&
           other.count == row.count && other.is_packed == row.is_packed && other.is_variadic == row.is_variadic &&
           std::ranges::equal(this->members(id), members) && this->name(id) == name;
  });
  if (known) return known;

  // The caller's members may lie in our own pool.
  const std::vector<TypeId> copy(members.begin(), members.end());
  if (row.element) row.depth = rows_[row.element].depth + 1;
  for (const TypeId member : copy) row.depth = std::max(row.depth, rows_[member].depth + 1);
  if (row.depth > max_nesting) throw InputError(fmt::format("types may nest at most {} deep", max_nesting));
  row.first_member = members_.size();
  members_.insert(members_.end(), copy.begin(), copy.end());
  member_offsets_.resize(members_.size());
  row.name = {static_cast<uint32_t>(names_.size()), static_cast<uint32_t>(name.size())};
  names_ += name;
  lay_out(row);
  const TypeId id = rows_.add(row);
  index_.insert(hash, id);
  return id;
}

void Types::lay_out(Row& row) {
  if (row.width != 0) {
    const uint32_t bytes = divide_up(row.width, 8);
    // The data layout names no vector but those of 64 and 128 bits, and the rest are aligned to their whole size.
    row.alignment =
        row.kind == TypeKind::Vector ? std::bit_ceil(bytes) : std::min(std::bit_ceil(bytes), largest_alignment);
    row.size = align_up(bytes, row.alignment);
    row.scalars = 1;
  } else if (row.kind == TypeKind::Array) {
    const Row& element = rows_[row.element];
    row.alignment = element.alignment;
    row.size = element.size * row.count;
    row.scalars = element.scalars * row.count;
    row.has_vector = element.has_vector;
  } else if (row.kind == TypeKind::Struct) {
    row.alignment = 1;
    for (size_t at = row.first_member; at < row.first_member + row.count; ++at) {
      const Row& member = rows_[members_[at]];
      const uint32_t alignment = row.is_packed ? 1 : member.alignment;
      member_offsets_[at] = align_up(row.size, alignment);
      row.size = member_offsets_[at] + member.size;
      if (row.size > max_type_bytes) refuse_size();
      row.alignment = std::max(row.alignment, alignment);
      row.scalars += member.scalars;
      row.has_vector |= member.has_vector;
    }
    row.size = align_up(row.size, row.alignment);
  }
}

std::span<const TypeId> Types::members(TypeId id) const {
  const Row& row = rows_[id];
  if (row.kind != TypeKind::Struct && row.kind != TypeKind::Function) return {};
  return {members_.data() + row.first_member, row.count};
}

TypeId Types::member(TypeId id, uint64_t index) const {
  return kind(id) == TypeKind::Struct ? members(id)[index] : element(id);
}

uint64_t Types::offset(TypeId id, uint64_t index) const {
  return kind(id) == TypeKind::Struct ? member_offsets_[rows_[id].first_member + index] : index * size(element(id));
}

std::string_view Types::name(TypeId id) const { return {names_.data() + rows_[id].name.offset, rows_[id].name.size}; }

uint64_t Types::scalars_before(TypeId id, uint64_t index) const {
  if (kind(id) != TypeKind::Struct) return index * scalar_count(element(id));
  uint64_t total = 0;
  for (const TypeId member : members(id).first(index)) total += scalar_count(member);
  return total;
}

void Types::append_scalars(TypeId id, std::vector<Scalar>& scalars, uint64_t base_offset) const {
  if (width(id) != 0) {
    scalars.push_back({id, base_offset});
  } else if (scalar_count(id) != 0) {
    for (uint64_t index = 0; index < count(id); ++index) {
      append_scalars(member(id, index), scalars, base_offset + offset(id, index));
    }
  }
}

std::string Types::to_string(TypeId id) const { return name(id).empty() ? spell_out(id) : spell_name("%", name(id)); }

std::string Types::spell_out(TypeId id) const {
  std::string list;
  for (const TypeId member : members(id)) list += (list.empty() ? "" : ", ") + to_string(member);
  switch (kind(id)) {
    case TypeKind::Integer: return "i" + std::to_string(width(id));
    case TypeKind::Array: return fmt::format("[{} x {}]", count(id), to_string(element(id)));
    case TypeKind::Vector: return fmt::format("<{} x {}>", count(id), to_string(element(id)));
    case TypeKind::Struct:
      list = list.empty() ? "{}" : "{ " + list + " }";
      return is_packed(id) ? "<" + list + ">" : list;
    case TypeKind::Function:
      if (is_variadic(id)) list += list.empty() ? "..." : ", ...";
      return fmt::format("{} ({})", to_string(result(id)), list);
    default: return std::string(simple_names.at(id.index));
  }
}

}  // namespace lockstep::ir
