#include "backend/expr/parse.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "backend/expr/parser.hpp"

namespace lockstep::expr {
namespace {

constexpr unsigned max_depth = 64;

// An operator comes before any that it starts with.
constexpr Spelling operators[] = {
    {"||", Operation::Or, Form::Logical, 1},
    {"&&", Operation::And, Form::Logical, 2},
    {"<<", Operation::ShiftLeft, Form::Shift, 7},
    {">>", Operation::ShiftRight, Form::Shift, 7},
    {"==", Operation::Equal, Form::Compare, 3},
    {"!=", Operation::Equal, Form::Compare, 3, false, true},
    {"<=", Operation::UnsignedLess, Form::Compare, 3, true, true},
    {">=", Operation::UnsignedLess, Form::Compare, 3, false, true},
    {"<", Operation::UnsignedLess, Form::Compare, 3},
    {">", Operation::UnsignedLess, Form::Compare, 3, true},
    {"|", Operation::Or, Form::Arithmetic, 4},
    {"^", Operation::Xor, Form::Arithmetic, 5},
    {"&", Operation::And, Form::Arithmetic, 6},
    {"+", Operation::Add, Form::Arithmetic, 8},
    {"-", Operation::Subtract, Form::Arithmetic, 8},
    {"*", Operation::Multiply, Form::Arithmetic, 9},
    {"/", Operation::UnsignedDivide, Form::Arithmetic, 9},
    {"%", Operation::UnsignedRemainder, Form::Arithmetic, 9},
};

bool is_word_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_' || character == '.';
}

}  // namespace

Parser::Parser(std::string_view text, const Signature& signature)
    : text_(text), signature_(signature), builder_({}), inputs_(signature.inputs.size()) {}

Expr Parser::parse_expression(std::vector<Node>& pool) {
  Term result = parse_block();
  if (!rest().empty()) fail("expected an operator or the end of the expression");
  const unsigned width = signature_.result_width;
  result = width == 0 ? builder_.settle(result) : builder_.require(result, width);
  return builder_.finish(std::array{&result.node}, pool);
}

void Parser::fail_unknown(size_t offset, std::string_view kind, std::string_view name, const NearestName& nearest) {
  const std::string suggestion = nearest.best().empty() ? "" : fmt::format("; did you mean '{}'?", nearest.best());
  throw SyntaxError(offset, fmt::format("unknown {} '{}'{}", kind, name, suggestion));
}

std::string_view Parser::rest() {
  while (true) {
    position_ = std::min(text_.find_first_not_of(" \t\r\n", position_), text_.size());
    if (!text_.substr(position_).starts_with("//")) return text_.substr(position_);
    position_ = std::min(text_.find('\n', position_), text_.size());
  }
}

bool Parser::accept(std::string_view mark) {
  if (!rest().starts_with(mark)) return false;
  position_ += mark.size();
  return true;
}

void Parser::expect(std::string_view mark) {
  if (!accept(mark)) fail(fmt::format("expected '{}'", mark));
}

std::string_view Parser::peek_word() {
  const std::string_view ahead = rest();
  return ahead.substr(0, std::ranges::find_if_not(ahead, is_word_character) - ahead.begin());
}

std::string_view Parser::parse_word() {
  const std::string_view word = peek_word();
  if (word.empty()) fail("expected a name");
  position_ += word.size();
  return word;
}

std::string Parser::parse_name() {
  const std::string_view word = parse_word();
  if (!text_.substr(position_).starts_with('{')) return std::string(word);
  expect("{");
  const uint64_t member = builder_.number(parse_argument());
  expect("}");
  return fmt::format("{}{{{}}}", word, member);
}

Parser::Binding Parser::make_binding(std::string_view name, Term value) {
  if (builder_.width(value) == 0 && builder_.known(value)) return {.name = name, .number = builder_.known(value)};
  return {name, builder_.settle(value)};
}

void Parser::parse_let() {
  expect("let");
  const std::string_view name = parse_word();
  expect("=");
  const Binding binding = make_binding(name, parse_conditional());
  expect(";");
  bindings_.push_back(binding);
}

Term Parser::parse_block() {
  const size_t outer = bindings_.size();
  while (peek_word() == "let") parse_let();
  const Term value = parse_conditional();
  bindings_.resize(outer);
  return value;
}

Term Parser::parse_conditional() {
  const Term condition = parse_binary(1);
  if (!accept("?")) return condition;
  const Term if_true = nested(&Parser::parse_conditional);
  expect(":");
  return builder_.select(condition, if_true, nested(&Parser::parse_conditional));
}

Term Parser::nested(Term (Parser::*step)()) {
  if (++depth_ > max_depth) fail(fmt::format("an expression may nest at most {} deep", max_depth));
  const Term term = (this->*step)();
  --depth_;
  return term;
}

Term Parser::parse_binary(unsigned lowest) {
  Term left = parse_unary();
  while (true) {
    const std::string_view ahead = rest();
    const auto* found =
        std::ranges::find_if(operators, [&](const Spelling& spelling) { return ahead.starts_with(spelling.text); });
    if (found == std::end(operators) || found->precedence < lowest) return left;
    expect(found->text);
    left = combine(*found, left, parse_binary(found->precedence + 1));
  }
}

Term Parser::combine(const Spelling& spelling, Term left, Term right) {
  switch (spelling.form) {
    case Form::Logical:
      return builder_.arithmetic(spelling.operation, builder_.require(left, 1), builder_.require(right, 1));
    case Form::Shift: return builder_.shift(spelling.operation, left, right);
    case Form::Extend: return builder_.extend(spelling.operation, left, builder_.number(right));
    case Form::Concatenate: return builder_.concatenate(left, right);
    case Form::Compare: {
      const Term test = spelling.swaps ? builder_.compare(spelling.operation, right, left)
                                       : builder_.compare(spelling.operation, left, right);
      return spelling.inverts ? builder_.unary(Operation::Not, test) : test;
    }
    default: return builder_.arithmetic(spelling.operation, left, right);
  }
}

Term Parser::parse_unary() {
  if (accept("-")) return builder_.unary(Operation::Negate, nested(&Parser::parse_unary));
  if (accept("~")) return builder_.unary(Operation::Not, nested(&Parser::parse_unary));
  if (accept("!")) return builder_.unary(Operation::Not, builder_.require(nested(&Parser::parse_unary), 1));
  Term value = parse_primary();
  while (accept("[")) {
    const uint64_t highest = builder_.number(parse_argument());
    const uint64_t lowest = accept(":") ? builder_.number(parse_argument()) : highest;
    expect("]");
    value = builder_.slice(value, highest, lowest);
  }
  return value;
}

uint64_t Parser::parse_literal() {
  const std::string_view word = peek_word();
  const int radix = word.starts_with("0x") ? 16 : word.starts_with("0b") ? 2 : 10;
  uint64_t value = 0;
  const char* end = word.data() + word.size();
  const std::from_chars_result result = std::from_chars(word.data() + (radix == 10 ? 0 : 2), end, value, radix);
  if (result.ec != std::errc() || result.ptr != end) fail("expected a number of at most 64 bits");
  expect(word);
  return value;
}

Term Parser::parse_primary() {
  if (accept("(")) {
    const Term value = parse_argument();
    expect(")");
    return value;
  }
  const std::string_view word = peek_word();
  const size_t start = position_;
  if (word.empty()) fail("expected a number, a name or '('");
  if (std::isdigit(static_cast<unsigned char>(word[0])) != 0) return builder_.constant(parse_literal(), start);
  const std::string name = parse_name();
  if (!accept("(")) return look_up(name, start);
  const Term result = parse_call(name, start);
  expect(")");
  return {result.node, start, result.element};
}

Term Parser::look_up(std::string_view name, size_t start) {
  const auto is_named = [&](const Binding& binding) { return binding.name == name; };
  if (const auto bound = std::find_if(bindings_.rbegin(), bindings_.rend(), is_named); bound != bindings_.rend()) {
    const std::optional<uint64_t> number = bound->number;
    return number ? builder_.constant(*number, start) : Term{bound->value.node, start, bound->value.element};
  }
  const std::span<const Input> inputs = signature_.inputs;
  if (const auto input = std::ranges::find(inputs, name, &Input::name); input != inputs.end()) {
    std::optional<Term>& term = inputs_[input - inputs.begin()];
    if (!term) term = builder_.input(input - inputs.begin(), input->width, start);
    return {term->node, start, input->element};
  }
  if (name == "true" || name == "false") return builder_.require(builder_.constant(name == "true", start), 1);
  if (signature_.constants) {
    if (const std::optional<uint64_t> value = signature_.constants(name)) return builder_.constant(*value, start);
  }
  NearestName nearest(name);
  for (const Input& input : inputs) nearest.offer(input.name);
  for (const Binding& binding : bindings_) nearest.offer(binding.name);
  fail_unknown(start, "name", name, nearest);
}

std::string point_into(std::string_view text, size_t offset) {
  offset = std::min(offset, text.size());
  const size_t start = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  return fmt::format("\n  {}\n  {:>{}}", text.substr(start, text.find('\n', start) - start), '^', offset - start + 1);
}

Expr parse(std::string_view text, const Signature& signature, std::vector<Node>& pool) {
  return Parser(text, signature).parse_expression(pool);
}

}  // namespace lockstep::expr
