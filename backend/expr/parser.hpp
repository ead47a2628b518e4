#pragma once

// The one parser of expressions and programs. parse.cpp reads operators and names, calls.cpp functions, and program.cpp
// statements. A loop or a call is expanded by reading its text again under other bindings.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "backend/expr/builder.hpp"
#include "backend/expr/program.hpp"
#include "backend/support/spelling.hpp"

namespace lockstep::expr {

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

struct FloatSpelling;

class Parser {
 public:
  Parser(std::string_view text, const Signature& signature);
  Parser(std::string_view text, const ProgramSignature& signature);

  Expr parse_expression(std::vector<Node>& pool);
  Program parse_program();

 private:
  /// A plain number stays one, so that each use takes the width of what it meets.
  struct Binding {
    std::string_view name;
    Term value;
    std::optional<uint64_t> number;
  };

  [[noreturn]] void fail(const std::string& message) const { throw SyntaxError(position_, message); }
  [[noreturn]] static void fail_unknown(size_t offset, std::string_view kind, std::string_view name,
                                        const NearestName& nearest);
  /// Skips white space and comments.
  std::string_view rest();
  bool accept(std::string_view mark);
  void expect(std::string_view mark);
  std::string_view peek_word();
  std::string_view parse_word();
  /// A word, or a member of a list: "Rt{0}".
  std::string parse_name();

  Binding make_binding(std::string_view name, Term value);
  void parse_let();
  /// Any number of `let`, which last to its end, then a value.
  Term parse_block();
  Term parse_conditional();
  Term nested(Term (Parser::*step)());
  Term parse_binary(unsigned lowest);
  Term combine(const Spelling& spelling, Term left, Term right);
  Term parse_unary();
  Term parse_primary();
  uint64_t parse_literal();
  Term look_up(std::string_view name, size_t start);

  Term parse_argument() { return nested(&Parser::parse_block); }
  Term next_argument();
  /// The arguments, up to the closing parenthesis.
  Term parse_call(std::string_view name, size_t start);
  std::optional<Term> parse_program_call(std::string_view name, size_t start);
  Term parse_defined(uint32_t number, size_t start);
  Term parse_float(const FloatSpelling& spelling, size_t start);
  Term parse_shape(std::string_view property, size_t start);
  Term parse_lane();
  Term parse_load(size_t start);
  Term parse_each();
  Term parse_fold();
  uint64_t parse_count();
  /// Reads the text ahead `count` times, with the name standing for 0, 1 and so on.
  void repeat(std::string_view name, uint64_t count, const std::function<void()>& body);

  void parse_statements();
  void parse_for();
  void parse_store();
  void parse_write();
  static unsigned whole_bytes(uint64_t bits, size_t offset);

  std::string_view text_;
  const Signature& signature_;
  /// Null for an expression.
  const ProgramSignature* program_signature_ = nullptr;
  size_t position_ = 0;
  unsigned depth_ = 0;
  Builder builder_;
  /// The latest last.
  std::vector<Binding> bindings_;
  /// Those of the inputs that have been named.
  std::vector<std::optional<Term>> inputs_;
  Program program_;
};

}  // namespace lockstep::expr
