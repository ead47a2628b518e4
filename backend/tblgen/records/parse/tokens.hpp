#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "backend/tblgen/syntax/lexer.hpp"
#include "backend/tblgen/syntax/limits.hpp"

namespace lockstep::tblgen {

/// The parser's view of the lexer: the current token, one more on request, and how deeply the text is nested.
class Tokens {
 public:
  class Nesting {
   public:
    explicit Nesting(Tokens& tokens) : tokens_(tokens) {
      if (++tokens.depth_ > limits::nesting)
        tokens.fail(fmt::format("nesting is past the limit of {} levels", limits::nesting));
    }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --tokens_.depth_; }

   private:
    Tokens& tokens_;
  };

  Tokens(const Sources& sources, Lexer& lexer) : sources_(sources), lexer_(lexer), current_(lexer.next()) {}

  const Token& current() const { return current_; }
  Location location() const { return current_.location; }
  bool at(TokenKind kind) const { return current_.kind == kind; }
  bool next_is(TokenKind kind) {
    if (!next_) next_ = lexer_.next();
    return next_->kind == kind;
  }

  Token take() { return std::exchange(current_, next_ ? *std::exchange(next_, std::nullopt) : lexer_.next()); }
  bool accept(TokenKind kind) {
    if (!at(kind)) return false;
    take();
    return true;
  }
  /// `where` completes "expected ';' ...".
  void expect(TokenKind kind, std::string_view where) {
    if (!accept(kind)) fail_expected(fmt::format("'{}' {}", spelling(kind), where));
  }
  Token expect_identifier(std::string_view what) {
    if (!at(TokenKind::Identifier)) fail_expected(what);
    return take();
  }

  [[noreturn]] void fail(std::string message) const { fail(location(), std::move(message)); }
  [[noreturn]] void fail(Location location, std::string message) const { sources_.fail(location, std::move(message)); }
  [[noreturn]] void fail_expected(std::string_view what) const {
    fail(fmt::format("expected {}, but found {}", what, describe(current_)));
  }

 private:
  const Sources& sources_;
  Lexer& lexer_;
  Token current_;
  std::optional<Token> next_;
  size_t depth_ = 0;
};

}  // namespace lockstep::tblgen
