#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace lockstep::tblgen {

struct Record;
struct Type;
struct Value;
enum class Operator : uint8_t;

using Values = std::span<const Value* const>;

enum class ValueKind : uint8_t {
  Unset,
  Bit,
  Int,
  String,
  Bits,
  List,
  Dag,
  Def,
  /// A field or template argument, by name. A finished record has these only inside `bits`, for its unset fields.
  Variable,
  /// One bit of another value: `Rd{3}`.
  BitOf,
  /// `record.field`, `Class<arguments>` and `!operator(...)` that cannot be evaluated yet.
  FieldOf,
  Instance,
  Operation,
};

/// An immutable TableGen value. Values are interned, so two are equal when their addresses are. Operands follow the
/// value in memory, so it is never copied.
struct Value {
  ValueKind kind = ValueKind::Unset;
  Operator operation{};
  /// A string that was written as `[{ code }]`.
  bool is_code : 1 = false;
  /// Nothing in it waits to be evaluated.
  bool is_concrete : 1 = true;
  /// The height and the size of the value written out as a tree. Limits on them bound every walk over it.
  uint16_t depth : 14 = 0;
  uint32_t size = 1;
  uint32_t operand_count = 0;
  /// One bit for each variable named in it, by hash: a substitution that shares no bit with this changes nothing.
  uint32_t mentions = 0;
  /// Null for `?`.
  const Type* type = nullptr;
  /// An integer, or the address of the text, record or type that the kind calls for.
  union Payload {
    int64_t integer;
    const std::string_view* text;
    const Record* record;
    const Type* type;
  } payload{};

  bool is(ValueKind wanted) const { return kind == wanted; }
  Values operands() const { return {reinterpret_cast<const Value* const*>(this + 1), operand_count}; }

  /// Of a Bit or an Int; of a BitOf, the bit's index.
  int64_t integer() const { return payload.integer; }
  /// Of a String; of a Variable, its name.
  std::string_view text() const { return *payload.text; }
  /// The record that a Def names, and null for any other kind.
  const Record* def() const { return kind == ValueKind::Def ? payload.record : nullptr; }
  /// Of a List; of Bits, least significant first.
  Values elements() const { return operands(); }

  /// `(operator:$name argument:$name, ...)`. A name is empty when absent, and a bare `$name` has an Unset argument.
  const Value& dag_operator() const { return *operands()[0]; }
  std::string_view dag_name() const { return name_at(operand_count / 2); }
  Values dag_arguments() const { return operands().subspan(1, operand_count / 2 - 1); }
  std::string_view dag_argument_name(size_t index) const { return name_at(operand_count / 2 + 1 + index); }

 private:
  std::string_view name_at(size_t index) const {
    return operands()[index]->is(ValueKind::String) ? operands()[index]->text() : std::string_view();
  }
};

/// As TableGen prints it.
std::string to_string(const Value& value);

/// Reads a bit, an int, or up to 64 bits that are all known. False for anything else.
bool to_integer(const Value& value, int64_t& result);

/// One bit of a `bits` field in a finished record.
struct Bit {
  enum class Kind : uint8_t { Zero, One, Unset, Variable, Expression };
  Kind kind = Kind::Unset;
  /// For a Variable: bit `index` of the field `variable`. A field of type `bit` has index 0.
  std::string_view variable;
  uint32_t index = 0;
};

Bit to_bit(const Value& value);

}  // namespace lockstep::tblgen
