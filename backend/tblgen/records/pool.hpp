#pragma once

#include <array>
#include <memory>
#include <memory_resource>
#include <string_view>

#include "backend/tblgen/records/guard.hpp"
#include "backend/tblgen/records/intern_table.hpp"
#include "backend/tblgen/records/type.hpp"
#include "backend/tblgen/records/value.hpp"

namespace lockstep::tblgen {

/// An interned text: a name, or the content of a string.
struct Symbol {
  /// First, so that the text of a String or a Variable leads back to its symbol.
  std::string_view text;
  uint32_t hash = 0;
  /// The bit of `Value::mentions` for a variable of this name, once there is one.
  mutable uint32_t mention = 0;
  mutable const Value* string = nullptr;
  /// The def of this name.
  mutable const Value* def = nullptr;
};

/// Of a String or a Variable.
inline const Symbol* symbol_of(const Value& value) { return reinterpret_cast<const Symbol*>(value.payload.text); }

/// In `Value::mentions`: something that only the last resolution of a record decides, such as whether a def exists.
constexpr uint32_t mentions_final = uint32_t{1} << 31;

/// Makes and owns every value. Nothing here evaluates: see fold.hpp.
class Pool {
 public:
  explicit Pool(Guard& guard);

  Types& types() { return types_; }
  const Symbol* symbol(std::string_view text);
  /// Null if the text was never interned.
  const Symbol* find_symbol(std::string_view text) const;

  const Value* unset() const { return &unset_; }
  const Value* bit(bool value) const { return &bits_[value ? 1 : 0]; }
  const Value* integer(int64_t value);
  const Value* string(const Symbol* symbol);
  const Value* string(std::string_view text, bool is_code = false);
  const Value* bits(Values elements);
  const Value* list(const Type* element_type, Values elements);
  /// The operator and the arguments, then a name or `?` for each of them.
  const Value* dag(Values operands);
  const Value* def(const Record* record, const Type* type);
  const Value* variable(const Symbol* name, const Type* type);
  const Value* bit_of(const Value* value, size_t index);
  const Value* field_of(const Value* record, const Symbol* field, const Type* type);
  /// Equal instances are one value, which keeps the location of the first.
  const Value* instance(const Type* class_type, Values arguments, Location location);
  const Value* operation(Operator operation, const Type* type, Values operands, const Type* type_argument = nullptr);

  template <typename Element>
  std::span<const Element> keep(std::span<const Element> elements) {
    auto* first = static_cast<Element*>(allocate(elements.size_bytes()));
    std::uninitialized_copy(elements.begin(), elements.end(), first);
    return {first, elements.size()};
  }
  void* allocate(size_t bytes);

  /// Refuses a list or a string before it is built.
  void check_list_length(uint64_t length) const;
  void check_size(uint64_t size) const;

 private:
  const Value* intern(const Value& head, Values operands);
  const Value* make(const Value& head, Values operands);

  Guard& guard_;
  Types types_;
  std::pmr::monotonic_buffer_resource memory_;
  InternTable<const Symbol> symbols_;
  InternTable<const Value> values_;
  Value unset_;
  std::array<Value, 2> bits_;
  uint32_t variable_names_ = 0;
};

}  // namespace lockstep::tblgen
