#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "backend/mc/expression.hpp"
#include "backend/support/id.hpp"
#include "backend/support/interner.hpp"

namespace lockstep::mc {

using SymbolId = Name;
using ExpressionId = Id<struct ExpressionTag>;

/// A constant, a symbol (if `symbol` is set) or an operation (if `left` is).
struct Expression {
  BinaryOperator operation = BinaryOperator::Add;
  /// The longest path to a leaf, up to 255: parsers bound it, so that walks may recurse.
  uint8_t height = 0;
  SymbolId symbol;
  ExpressionId left;
  ExpressionId right;
  int64_t value = 0;
};

/// The symbol names and the expressions of one assembly. Operators on constants are folded as they are built.
class Expressions {
 public:
  static constexpr unsigned max_height = 100;

  SymbolId symbol(std::string_view name) { return names_.intern(name); }
  /// False if the name was never mentioned.
  SymbolId find_symbol(std::string_view name) const { return names_.find(name); }
  /// A new `.Ltmp` symbol.
  SymbolId temporary_symbol();
  std::string_view name(SymbolId symbol) const { return names_[symbol]; }
  size_t symbol_count() const { return names_.size(); }

  ExpressionId constant(int64_t value) { return nodes_.add({.value = value}); }
  ExpressionId reference(SymbolId symbol, int64_t addend = 0);
  ExpressionId difference(SymbolId left, SymbolId right);
  ExpressionId binary(BinaryOperator operation, ExpressionId left, ExpressionId right);

  const Expression& operator[](ExpressionId id) const { return nodes_[id]; }
  std::optional<int64_t> as_constant(ExpressionId id) const {
    return nodes_[id].symbol || nodes_[id].left ? std::nullopt : std::optional(nodes_[id].value);
  }

  /// Append assembly text. A name that is no identifier is quoted.
  void print(ExpressionId id, std::string& out) const;
  void print(SymbolId symbol, std::string& out) const;

 private:
  void print_operand(ExpressionId id, std::string& out) const;

  Interner names_;
  IdVector<ExpressionId, Expression> nodes_;
  uint32_t temporaries_ = 0;
};

/// Appends the text between double quotes, with the escapes that assemblers read.
void print_quoted(std::string_view text, std::string& out);

/// The one operand of an instruction whose value is known only after layout or linking. The instruction itself holds
/// zero in its place.
struct SymbolReference {
  uint8_t operand = 0;
  /// A relocation operator in lower case and without its colons, such as "lo12" or "got"; empty for none.
  std::string_view modifier;
  ExpressionId value;
};

}  // namespace lockstep::mc
