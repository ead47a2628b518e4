#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace lockstep::tblgen {

struct Record;

enum class TypeKind : uint8_t { Bit, Bits, Int, String, Dag, List, Record };

/// Types are interned, so two are equal when their addresses are.
struct Type {
  TypeKind kind;
  /// Of bits; of a list, how deeply lists nest in it.
  uint32_t width = 0;
  const Type* element = nullptr;
  /// A record of this type derives from all of these. None means any record.
  std::vector<const Record*> classes;
  mutable const Type* list_of_this = nullptr;

  bool is(TypeKind wanted) const { return kind == wanted; }
  bool is_numeric() const { return kind <= TypeKind::Int; }
};

class Types {
 public:
  Types() = default;
  Types(const Types&) = delete;
  Types& operator=(const Types&) = delete;

  const Type* bit() const { return &bit_; }
  const Type* integer() const { return &integer_; }
  const Type* string() const { return &string_; }
  const Type* dag() const { return &dag_; }
  const Type* bits(size_t width);
  const Type* list(const Type* element);
  const Type* record(std::vector<const Record*> classes);

  /// The type that holds values of both, or null.
  const Type* common(const Type* left, const Type* right);

 private:
  const Type* common_record(const Type& left, const Type& right);

  Type bit_{TypeKind::Bit};
  Type integer_{TypeKind::Int};
  Type string_{TypeKind::String};
  Type dag_{TypeKind::Dag};
  std::deque<Type> types_;
  std::vector<const Type*> bits_;
  std::map<std::vector<const Record*>, const Type*> records_;
  std::map<std::pair<const Type*, const Type*>, const Type*> common_records_;
};

/// Every value of `type` is, unchanged, a value of `other`.
bool is_subtype(const Type& type, const Type& other);
/// Some values of `type` can be converted to `other`.
bool is_convertible(const Type& type, const Type& other);
std::string to_string(const Type& type);

}  // namespace lockstep::tblgen
