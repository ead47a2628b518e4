#pragma once

#include <cstdint>
#include <optional>

#include "backend/mc/lexer.hpp"
#include "backend/support/id.hpp"

namespace lockstep::mc {

/// Something that is not yet a number. What it stands for is the SymbolScope's own business.
using Term = Id<struct TermTag>;

/// `term + constant`, or just the constant if the term is false.
struct Value {
  Term term;
  int64_t constant = 0;
};

enum class BinaryOperator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  OrNot,
  Xor,
  Equal,
  NotEqual,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  LogicalAnd,
  LogicalOr,
};

/// Gives meaning to the symbols in expressions. The parser folds constants, and adds them to terms, by itself.
class SymbolScope {
 public:
  virtual ~SymbolScope() = default;
  /// The token is an Identifier (perhaps "."), a LocalLabel or a String. It may be asked about a spelling that the
  /// instruction parser then drops, so asking must not by itself put a symbol in the output.
  virtual Value symbol(const Token& token) = 0;
  /// At least one side has a term. -x arrives as 0 - x, ~x as x ^ -1 and !x as 0 - (x == 0).
  virtual Value combine(BinaryOperator operation, Value left, Value right) = 0;
};

/// As GNU as does: wrapping, with -1 for a true comparison. Nothing for a division by zero or a shift past 63.
std::optional<int64_t> fold(BinaryOperator operation, int64_t left, int64_t right);

/// Parses an expression with GNU as's precedences and moves the cursor past it; the tokens must end with End. On a
/// fault it fills `error` and returns nothing. Without a scope, any symbol is a fault.
std::optional<Value> parse_expression(const Token*& cursor, SymbolScope* scope, ParseError& error);

}  // namespace lockstep::mc
