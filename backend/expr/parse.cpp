#include "backend/expr/parse.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "backend/expr/builder.hpp"
#include "backend/support/spelling.hpp"

namespace lockstep::expr {
namespace {

constexpr unsigned max_depth = 64;

/// How an operator or a function types its arguments.
enum class Form : uint8_t { Unary, Arithmetic, Logical, Shift, Compare, Extend, Concatenate };

struct Spelling {
  std::string_view text;
  Operation operation;
  Form form;
  /// Of an operator; higher binds tighter.
  unsigned precedence = 0;
  /// The other comparisons are made from == and <.
  bool swaps = false;
  bool inverts = false;
};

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

constexpr Spelling functions[] = {
    {"clz", Operation::CountLeadingZeros, Form::Unary},
    {"ctz", Operation::CountTrailingZeros, Form::Unary},
    {"popcount", Operation::CountOnes, Form::Unary},
    {"reverse", Operation::ReverseBits, Form::Unary},
    {"mask", Operation::Mask, Form::Unary},
    {"zext", Operation::ZeroExtend, Form::Extend},
    {"sext", Operation::SignExtend, Form::Extend},
    {"sdiv", Operation::SignedDivide, Form::Arithmetic},
    {"srem", Operation::SignedRemainder, Form::Arithmetic},
    {"ashr", Operation::ShiftRightSigned, Form::Shift},
    {"rotr", Operation::RotateRight, Form::Shift},
    {"replicate", Operation::Replicate, Form::Shift},
    {"concat", Operation::Concatenate, Form::Concatenate},
    {"slt", Operation::SignedLess, Form::Compare},
    {"sgt", Operation::SignedLess, Form::Compare, 0, true},
    {"sle", Operation::SignedLess, Form::Compare, 0, true, true},
    {"sge", Operation::SignedLess, Form::Compare, 0, false, true},
};

bool is_word_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_' || character == '.';
}

std::string suggestion(const NearestName& nearest) {
  return nearest.best().empty() ? "" : fmt::format("; did you mean '{}'?", nearest.best());
}

class Parser {
 public:
  Parser(std::string_view text, const Signature& signature) : text_(text), signature_(signature) {}

  Expr parse(std::vector<Node>& pool) {
    while (peek_word() == "let") parse_let();
    const Term result = parse_conditional();
    if (!rest().empty()) fail("expected an operator or the end of the expression");
    const unsigned width = signature_.result_width;
    return builder_.finish(width == 0 ? builder_.settle(result) : builder_.require(result, width), pool);
  }

 private:
  struct Binding {
    std::string_view name;
    Term value;
  };

  [[noreturn]] void fail(const std::string& message) const { throw SyntaxError(position_, message); }

  /// Skips white space and comments.
  std::string_view rest() {
    while (true) {
      position_ = std::min(text_.find_first_not_of(" \t\r\n", position_), text_.size());
      if (!text_.substr(position_).starts_with("//")) return text_.substr(position_);
      position_ = std::min(text_.find('\n', position_), text_.size());
    }
  }

  bool accept(std::string_view mark) {
    if (!rest().starts_with(mark)) return false;
    position_ += mark.size();
    return true;
  }

  void expect(std::string_view mark) {
    if (!accept(mark)) fail(fmt::format("expected '{}'", mark));
  }

  std::string_view peek_word() {
    const std::string_view ahead = rest();
    return ahead.substr(0, std::ranges::find_if_not(ahead, is_word_character) - ahead.begin());
  }

  void parse_let() {
    expect("let");
    const std::string_view name = peek_word();
    if (name.empty()) fail("expected a name");
    expect(name);
    expect("=");
    const Term value = builder_.settle(parse_conditional());
    expect(";");
    bindings_.insert(bindings_.begin(), {name, value});
  }

  Term parse_conditional() {
    const Term condition = parse_binary(1);
    if (!accept("?")) return condition;
    const Term if_true = nested(&Parser::parse_conditional);
    expect(":");
    return builder_.select(condition, if_true, nested(&Parser::parse_conditional));
  }

  Term nested(Term (Parser::*step)()) {
    if (++depth_ > max_depth) fail(fmt::format("an expression may nest at most {} deep", max_depth));
    const Term term = (this->*step)();
    --depth_;
    return term;
  }

  Term parse_binary(unsigned lowest) {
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

  Term combine(const Spelling& spelling, Term left, Term right) {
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

  Term parse_unary() {
    if (accept("-")) return builder_.unary(Operation::Negate, nested(&Parser::parse_unary));
    if (accept("~")) return builder_.unary(Operation::Not, nested(&Parser::parse_unary));
    if (accept("!")) return builder_.unary(Operation::Not, builder_.require(nested(&Parser::parse_unary), 1));
    Term value = parse_primary();
    while (accept("[")) {
      const uint64_t highest = parse_number();
      const uint64_t lowest = accept(":") ? parse_number() : highest;
      expect("]");
      value = builder_.slice(value, highest, lowest);
    }
    return value;
  }

  uint64_t parse_number() {
    const std::string_view word = peek_word();
    const int radix = word.starts_with("0x") ? 16 : word.starts_with("0b") ? 2 : 10;
    uint64_t value = 0;
    const char* end = word.data() + word.size();
    const std::from_chars_result result = std::from_chars(word.data() + (radix == 10 ? 0 : 2), end, value, radix);
    if (result.ec != std::errc() || result.ptr != end) fail("expected a number of at most 64 bits");
    expect(word);
    return value;
  }

  Term parse_primary() {
    if (accept("(")) {
      const Term value = nested(&Parser::parse_conditional);
      expect(")");
      return value;
    }
    const std::string_view word = peek_word();
    const size_t start = position_;
    if (word.empty()) fail("expected a number, a name or '('");
    if (std::isdigit(static_cast<unsigned char>(word[0])) != 0) return builder_.constant(parse_number(), start);
    expect(word);
    return {(accept("(") ? parse_call(word, start) : look_up(word, start)).node, start};
  }

  Term parse_call(std::string_view name, size_t start) {
    const auto* function = std::ranges::find(functions, name, &Spelling::text);
    if (function == std::end(functions)) {
      NearestName nearest(name);
      for (const Spelling& known : functions) nearest.offer(known.text);
      throw SyntaxError(start, fmt::format("unknown function '{}'{}", name, suggestion(nearest)));
    }
    Term value = nested(&Parser::parse_conditional);
    if (function->form == Form::Unary) {
      value = builder_.unary(function->operation, value);
    } else {
      expect(",");
      do {
        value = combine(*function, value, nested(&Parser::parse_conditional));
      } while (function->form == Form::Concatenate && accept(","));
    }
    expect(")");
    return value;
  }

  Term look_up(std::string_view name, size_t start) {
    if (const auto bound = std::ranges::find(bindings_, name, &Binding::name); bound != bindings_.end()) {
      return bound->value;
    }
    const std::span<const Input> inputs = signature_.inputs;
    if (const auto input = std::ranges::find(inputs, name, &Input::name); input != inputs.end()) {
      bindings_.push_back({name, builder_.input(input - inputs.begin(), input->width, start)});
      return bindings_.back().value;
    }
    if (name == "true" || name == "false") return builder_.require(builder_.constant(name == "true", start), 1);
    if (signature_.constants) {
      if (const std::optional<uint64_t> value = signature_.constants(name)) return builder_.constant(*value, start);
    }
    NearestName nearest(name);
    for (const Input& input : inputs) nearest.offer(input.name);
    for (const Binding& binding : bindings_) nearest.offer(binding.name);
    throw SyntaxError(start, fmt::format("unknown name '{}'{}", name, suggestion(nearest)));
  }

  std::string_view text_;
  const Signature& signature_;
  size_t position_ = 0;
  unsigned depth_ = 0;
  Builder builder_;
  /// The latest `let` first, then the inputs that have been named.
  std::vector<Binding> bindings_;
};

}  // namespace

Expr parse(std::string_view text, const Signature& signature, std::vector<Node>& pool) {
  return Parser(text, signature).parse(pool);
}

}  // namespace lockstep::expr
