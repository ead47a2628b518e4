#include "backend/mc/expression.hpp"

#include <algorithm>

namespace lockstep::mc {
namespace {

constexpr unsigned max_depth = 200;

struct Infix {
  std::string_view text;
  BinaryOperator operation;
  unsigned precedence;
};

// Unlike C's, the bitwise operators bind tighter than addition, and shifts as tightly as multiplication.
constexpr Infix infixes[] = {
    {"+", BinaryOperator::Add, 4},         {"-", BinaryOperator::Subtract, 4},
    {"*", BinaryOperator::Multiply, 6},    {"/", BinaryOperator::Divide, 6},
    {"%", BinaryOperator::Remainder, 6},   {"<<", BinaryOperator::ShiftLeft, 6},
    {">>", BinaryOperator::ShiftRight, 6}, {"&", BinaryOperator::And, 5},
    {"|", BinaryOperator::Or, 5},          {"^", BinaryOperator::Xor, 5},
    {"!", BinaryOperator::OrNot, 5},       {"==", BinaryOperator::Equal, 3},
    {"!=", BinaryOperator::NotEqual, 3},   {"<>", BinaryOperator::NotEqual, 3},
    {"<", BinaryOperator::Less, 3},        {"<=", BinaryOperator::LessOrEqual, 3},
    {">", BinaryOperator::Greater, 3},     {">=", BinaryOperator::GreaterOrEqual, 3},
    {"&&", BinaryOperator::LogicalAnd, 2}, {"||", BinaryOperator::LogicalOr, 1},
};

const Infix* find_infix(const Token& token) {
  if (token.kind != TokenKind::Punctuation || token.is(',') || token.is(']')) return nullptr;
  const Infix* found = std::ranges::find(infixes, token.text, &Infix::text);
  return found == std::end(infixes) ? nullptr : found;
}

class ExpressionParser {
 public:
  ExpressionParser(const Token*& cursor, SymbolScope* scope, ParseError& error)
      : cursor_(cursor), scope_(scope), error_(error) {}

  std::optional<Value> parse(unsigned lowest) {
    std::optional<Value> left = parse_operand();
    while (left) {
      const Infix* infix = find_infix(*cursor_);
      if (infix == nullptr || infix->precedence < lowest) break;
      const Token& mark = *cursor_++;
      const std::optional<Value> right = parse(infix->precedence + 1);
      left = right ? combine(infix->operation, *left, *right, mark) : std::nullopt;
    }
    return left;
  }

 private:
  std::nullopt_t fail(const Token& token, std::string message) {
    error_ = {token.offset, std::move(message)};
    return std::nullopt;
  }

  std::optional<Value> combine(BinaryOperator operation, Value left, Value right, const Token& mark) {
    const bool offsets = operation == BinaryOperator::Add ? !left.term || !right.term
                                                          : operation == BinaryOperator::Subtract && !right.term;
    if (!offsets && (left.term || right.term)) return scope_->combine(operation, left, right);
    if (const std::optional<int64_t> folded = fold(operation, left.constant, right.constant)) {
      return Value{left.term ? left.term : right.term, *folded};
    }
    const bool shifts = operation == BinaryOperator::ShiftLeft || operation == BinaryOperator::ShiftRight;
    return fail(mark, shifts ? "a shift amount must be in [0, 63]" : "division by zero");
  }

  std::optional<Value> parse_operand() {
    const Token& token = *cursor_;
    switch (token.kind) {
      case TokenKind::Integer: ++cursor_; return Value{.constant = static_cast<int64_t>(token.value)};
      case TokenKind::Identifier:
      case TokenKind::LocalLabel:
      case TokenKind::String:
        if (scope_ == nullptr) return fail(token, "expected a number: there are no symbols here");
        return scope_->symbol(*cursor_++);
      case TokenKind::Float: return fail(token, "expected an integer, and not a floating-point number");
      case TokenKind::Invalid: return fail(token, invalid_token_message(token));
      default: break;
    }
    if (!token.is('(') && !token.is('-') && !token.is('+') && !token.is('~') && !token.is('!')) {
      return fail(token, "expected an expression");
    }
    if (++depth_ > max_depth)
      return fail(token, "an expression may nest at most " + std::to_string(max_depth) + " deep");
    ++cursor_;
    const std::optional<Value> value = token.is('(') ? parse_parenthesized() : parse_prefixed(token);
    --depth_;
    return value;
  }

  std::optional<Value> parse_parenthesized() {
    const std::optional<Value> value = parse(0);
    if (!value) return value;
    if (!cursor_->is(')')) return fail(*cursor_, "expected ')'");
    ++cursor_;
    return value;
  }

  std::optional<Value> parse_prefixed(const Token& mark) {
    std::optional<Value> value = parse_operand();
    if (!value || mark.is('+')) return value;
    if (mark.is('~')) return combine(BinaryOperator::Xor, *value, {.constant = -1}, mark);
    if (mark.is('!')) value = combine(BinaryOperator::Equal, *value, {}, mark);
    return combine(BinaryOperator::Subtract, {}, *value, mark);
  }

  const Token*& cursor_;
  SymbolScope* scope_;
  ParseError& error_;
  unsigned depth_ = 0;
};

}  // namespace

std::optional<int64_t> fold(BinaryOperator operation, int64_t left, int64_t right) {
  const uint64_t left_bits = left;
  const uint64_t right_bits = right;
  const auto truth = [](bool holds) { return holds ? int64_t{-1} : 0; };
  switch (operation) {
    case BinaryOperator::Add: return left_bits + right_bits;
    case BinaryOperator::Subtract: return left_bits - right_bits;
    case BinaryOperator::Multiply: return left_bits * right_bits;
    case BinaryOperator::Divide:
      if (right == 0) break;
      return right == -1 ? 0 - left_bits : left / right;
    case BinaryOperator::Remainder:
      if (right == 0) break;
      return right == -1 ? 0 : left % right;
    case BinaryOperator::ShiftLeft:
      if (right_bits >= 64) break;
      return left_bits << right_bits;
    case BinaryOperator::ShiftRight:
      if (right_bits >= 64) break;
      return left_bits >> right_bits;
    case BinaryOperator::And: return left & right;
    case BinaryOperator::Or: return left | right;
    case BinaryOperator::OrNot: return left | ~right;
    case BinaryOperator::Xor: return left ^ right;
    case BinaryOperator::Equal: return truth(left == right);
    case BinaryOperator::NotEqual: return truth(left != right);
    case BinaryOperator::Less: return truth(left < right);
    case BinaryOperator::LessOrEqual: return truth(left <= right);
    case BinaryOperator::Greater: return truth(left > right);
    case BinaryOperator::GreaterOrEqual: return truth(left >= right);
    case BinaryOperator::LogicalAnd: return left != 0 && right != 0;
    case BinaryOperator::LogicalOr: return left != 0 || right != 0;
  }
  return std::nullopt;
}

std::optional<Value> parse_expression(const Token*& cursor, SymbolScope* scope, ParseError& error) {
  return ExpressionParser(cursor, scope, error).parse(0);
}

}  // namespace lockstep::mc
