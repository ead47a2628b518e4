#pragma once

#include <unordered_map>
#include <vector>

#include "backend/tblgen/records/fold.hpp"
#include "backend/tblgen/records/parse/scopes.hpp"
#include "backend/tblgen/records/parse/tokens.hpp"
#include "backend/tblgen/records/value_list.hpp"

namespace lockstep::tblgen {

/// Reads types and values. There is no syntax tree: each value is typed, folded and interned as it is read.
class ValueParser {
 public:
  /// In a record's name and after `#`, a global or unknown identifier stands for its own spelling.
  enum class Mode : uint8_t { Value, Name };
  /// As in LLVM, a multiclass passes arguments to its bases as written: 1 stays an int where a bit is wanted.
  enum class Passing : uint8_t { Coerced, AsWritten };

  ValueParser(Database& database, Tokens& tokens, Scopes& scopes)
      : database_(database), pool_(database.pool), types_(pool_.types()), tokens_(tokens), scopes_(scopes) {}

  const Type* parse_type();
  /// `expected` only gives a type to what has none of its own, as `[]`; the caller checks the result.
  const Value* parse_value(const Type* expected = nullptr, Mode mode = Mode::Value);
  /// `<arguments>`, if there are any: each must suit its parameter, and every parameter without a default must have
  /// one.
  void parse_arguments(const Signature& signature, Location location, ValueList& arguments,
                       Passing passing = Passing::Coerced);
  /// `3, 7-5, 0...2` and the closing token. As bit positions are written, the last comes first.
  std::vector<uint32_t> parse_bit_positions(TokenKind closer);
  /// What a `foreach` runs over: a list, a range or ranges in braces.
  const Value* parse_iteration_list();

  const Class& require_class(const Token& name) const;
  const Type* find_alias(const Symbol* name) const;
  void add_alias(const Symbol* name, const Type* type) { aliases_.emplace(name, type); }
  const Value* apply(Operator operation, const Type* type, std::initializer_list<const Value*> operands);

 private:
  // values.cpp
  const Value* parse_simple_value(const Type* expected, Mode mode);
  const Value* parse_identifier(Mode mode);
  const Value* parse_string();
  const Value* parse_bits();
  const Value* parse_list(const Type* expected);
  const Value* parse_dag();
  const Value* parse_argument(const Signature& signature, Passing passing, std::vector<bool>& given, Values earlier);

  // suffixes.cpp
  const Value* parse_bit_selection(const Value* value);
  const Value* parse_slice(const Value* list);
  const Value* parse_field_access(const Value* record);
  const Value* parse_paste(const Value* left, const Type* expected);
  const Value* parse_range_end();
  void parse_range(const Value* first, Location location, std::vector<int64_t>& numbers);
  std::vector<int64_t> parse_ranges(TokenKind closer);
  const Value* as_string(const Value* value, Location location);

  // operations.cpp
  const Value* parse_operation(const Type* expected);
  void parse_operands(const OperatorSyntax& syntax, const Type* expected, ValueList& operands);
  void add_default_operands(Operator operation, ValueList& operands);
  const Type* result_type(const OperatorSyntax& syntax, Values operands, const Type* type_argument);
  const Type* common_type(const Type* type, const Value& value);
  const Value* parse_cond(const Type* expected);
  const Value* parse_map(Operator operation, const Type* expected);
  const Value* parse_foldl();
  const Value* bind_variable(const Token& name, const Type* type);

  Database& database_;
  Pool& pool_;
  Types& types_;
  Tokens& tokens_;
  Scopes& scopes_;
  std::unordered_map<const Symbol*, const Type*> aliases_;
};

}  // namespace lockstep::tblgen
