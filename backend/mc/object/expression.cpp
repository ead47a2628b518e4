#include "backend/mc/object/expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <limits>

namespace lockstep::mc {
namespace {

std::string_view spelling(BinaryOperator operation) {
  constexpr std::string_view spellings[] = {"+", "-",  "*",  "/", "%",  "<<", ">>", "&",  "|", "!",
                                            "^", "==", "!=", "<", "<=", ">",  ">=", "&&", "||"};
  static_assert(std::size(spellings) == static_cast<size_t>(BinaryOperator::LogicalOr) + 1);
  return spellings[static_cast<size_t>(operation)];
}

bool is_digit(char character) { return character >= '0' && character <= '9'; }

bool is_name_character(char character) {
  const char lower = static_cast<char>(character | 0x20);
  return (lower >= 'a' && lower <= 'z') || is_digit(character) || character == '_' || character == '.' ||
         character == '$';
}

uint8_t above(uint8_t height) { return height == std::numeric_limits<uint8_t>::max() ? height : height + 1; }

}  // namespace

SymbolId Expressions::temporary_symbol() {
  std::string name;
  do {
    name = fmt::format(".Ltmp{}", temporaries_++);
  } while (names_.find(name));
  return names_.intern(name);
}

ExpressionId Expressions::reference(SymbolId symbol, int64_t addend) {
  const ExpressionId bare = nodes_.add({.symbol = symbol});
  return addend == 0 ? bare : binary(BinaryOperator::Add, bare, constant(addend));
}

ExpressionId Expressions::difference(SymbolId left, SymbolId right) {
  const ExpressionId minuend = reference(left);
  return binary(BinaryOperator::Subtract, minuend, reference(right));
}

ExpressionId Expressions::binary(BinaryOperator operation, ExpressionId left, ExpressionId right) {
  if (as_constant(left) && as_constant(right)) {
    if (const auto value = fold(operation, nodes_[left].value, nodes_[right].value)) return constant(*value);
  }
  const uint8_t height = above(std::max(nodes_[left].height, nodes_[right].height));
  return nodes_.add({.operation = operation, .height = height, .left = left, .right = right});
}

void Expressions::print(SymbolId symbol, std::string& out) const {
  const std::string_view text = name(symbol);
  if (!text.empty() && text != "." && !is_digit(text.front()) && std::ranges::all_of(text, is_name_character)) {
    out += text;
    return;
  }
  out += '"';
  for (const char character : text) {
    if (character == '"' || character == '\\' || character == '\n') out += '\\';
    out += character == '\n' ? 'n' : character;
  }
  out += '"';
}

void Expressions::print(ExpressionId id, std::string& out) const {
  const Expression& node = nodes_[id];
  if (node.symbol) {
    print(node.symbol, out);
  } else if (!node.left) {
    fmt::format_to(std::back_inserter(out), "{}", node.value);
  } else {
    print_operand(node.left, out);
    const bool adds_negative = node.operation == BinaryOperator::Add && as_constant(node.right).value_or(0) < 0;
    if (!adds_negative) out += spelling(node.operation);
    print_operand(node.right, out);
  }
}

void Expressions::print_operand(ExpressionId id, std::string& out) const {
  const bool is_binary = static_cast<bool>(nodes_[id].right);
  if (is_binary) out += '(';
  print(id, out);
  if (is_binary) out += ')';
}

void print_quoted(std::string_view text, std::string& out) {
  constexpr std::string_view escaped = "\"\\\b\f\n\r\t";
  constexpr std::string_view letters = "\"\\bfnrt";
  out += '"';
  for (const char character : text) {
    if (const size_t escape = escaped.find(character); escape != std::string_view::npos) {
      out += '\\';
      out += letters[escape];
    } else if (character >= ' ' && character <= '~') {
      out += character;
    } else {
      fmt::format_to(std::back_inserter(out), "\\{:03o}", static_cast<uint8_t>(character));
    }
  }
  out += '"';
}

}  // namespace lockstep::mc
