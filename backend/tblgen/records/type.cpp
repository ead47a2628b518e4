#include "backend/tblgen/records/type.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/tblgen/records/records.hpp"

namespace lockstep::tblgen {
namespace {

bool derives_from(const Type& type, const Record* base) {
  return std::ranges::any_of(type.classes, [&](const Record* own) { return own == base || own->is_a(*base); });
}

}  // namespace

const Type* Types::bits(size_t width) {
  if (width >= bits_.size()) bits_.resize(width + 1);
  if (bits_[width] == nullptr) bits_[width] = &types_.emplace_back(Type{TypeKind::Bits, static_cast<uint32_t>(width)});
  return bits_[width];
}

const Type* Types::list(const Type* element) {
  const uint32_t depth = element->is(TypeKind::List) ? element->width + 1 : 1;
  if (element->list_of_this == nullptr)
    element->list_of_this = &types_.emplace_back(Type{TypeKind::List, depth, element});
  return element->list_of_this;
}

const Type* Types::record(std::vector<const Record*> classes) {
  std::ranges::sort(classes, {}, &Record::name);
  const Type*& type = records_[classes];
  if (type == nullptr) type = &types_.emplace_back(Type{.kind = TypeKind::Record, .classes = std::move(classes)});
  return type;
}

const Type* Types::common_record(const Type& left, const Type& right) {
  const Type*& known = common_records_[{&left, &right}];
  if (known != nullptr) return known;
  std::vector<const Record*> shared;
  std::vector<const Record*> pending = left.classes;
  while (!pending.empty()) {
    const Record* candidate = pending.back();
    pending.pop_back();
    if (!derives_from(right, candidate)) {
      pending.insert(pending.end(), candidate->direct_superclasses().begin(), candidate->direct_superclasses().end());
    } else if (std::ranges::find(shared, candidate) == shared.end()) {
      shared.push_back(candidate);
    }
  }
  return known = record(std::move(shared));
}

const Type* Types::common(const Type* left, const Type* right) {
  if (left == right) return left;
  if (left->is(TypeKind::Record) && right->is(TypeKind::Record)) return common_record(*left, *right);
  if (is_convertible(*left, *right)) return right;
  if (is_convertible(*right, *left)) return left;
  if (!left->is(TypeKind::List) || !right->is(TypeKind::List)) return nullptr;
  const Type* element = common(left->element, right->element);
  return element == nullptr ? nullptr : list(element);
}

bool is_subtype(const Type& type, const Type& other) {
  if (&type == &other) return true;
  if (type.kind != other.kind) return false;
  if (type.is(TypeKind::List)) return is_subtype(*type.element, *other.element);
  return type.is(TypeKind::Record) &&
         std::ranges::all_of(other.classes, [&](const Record* base) { return derives_from(type, base); });
}

bool is_convertible(const Type& type, const Type& other) {
  if (type.is(TypeKind::List) && other.is(TypeKind::List)) return is_convertible(*type.element, *other.element);
  if (!type.is_numeric() || !other.is_numeric()) return is_subtype(type, other);
  const auto width = [](const Type& bits) { return bits.is(TypeKind::Bit) ? 1 : bits.width; };
  return type.is(TypeKind::Int) || other.is(TypeKind::Int) || width(type) == width(other);
}

std::string to_string(const Type& type) {
  switch (type.kind) {
    case TypeKind::Bit: return "bit";
    case TypeKind::Bits: return fmt::format("bits<{}>", type.width);
    case TypeKind::Int: return "int";
    case TypeKind::String: return "string";
    case TypeKind::Dag: return "dag";
    case TypeKind::List: return fmt::format("list<{}>", to_string(*type.element));
    case TypeKind::Record: break;
  }
  std::string names;
  for (const Record* base : type.classes) names.append(names.empty() ? "" : ", ").append(base->name);
  return type.classes.size() == 1 ? names : "{" + names + "}";
}

}  // namespace lockstep::tblgen
