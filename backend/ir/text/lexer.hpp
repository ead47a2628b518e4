#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "backend/ir/ids.hpp"
#include "backend/support/source.hpp"

namespace lockstep::ir {

enum class TokenKind : uint8_t {
  End,
  Punctuation,
  Word,
  Number,
  String,
  /// A word, number or string with a colon after it.
  Label,
  /// Names after %, @, $, ! and #.
  Local,
  Global,
  Comdat,
  Metadata,
  Group,
};

struct Token {
  TokenKind kind = TokenKind::End;
  /// The character, for Punctuation; otherwise zero.
  char punctuation = 0;
  bool is_quoted = false;
  Position position;
  /// Without its sigil, quotes or colon. Escapes are still in it.
  std::string_view text;
};

/// Holds one token of lookahead. Every failure is an InputError at a token. A copy remembers a place.
class Lexer {
 public:
  explicit Lexer(const SourceFile& source) : source_(&source), text_(source.text()) {}

  const Token& token() const { return token_; }
  Position position() const { return token_.position; }
  /// Of the last character of the last token taken.
  Position previous_position() const { return Position(previous_end_ - 1); }
  /// Goes to the first token at or after a position.
  void seek(Position position);
  void advance();
  Token take() {
    const Token taken = token_;
    advance();
    return taken;
  }
  /// The source from a position to the end of the last token taken.
  std::string_view text_since(Position start) const { return text_.substr(start.index, previous_end_ - start.index); }

  bool is(TokenKind kind) const { return token_.kind == kind; }
  bool is(char punctuation) const { return token_.punctuation == punctuation; }
  /// Inlined, it compares with a literal in a few instructions.
  [[gnu::always_inline]] bool is(std::string_view word) const {
    return is(TokenKind::Word) && token_.text.size() == word.size() &&
           std::memcmp(token_.text.data(), word.data(), word.size()) == 0;
  }
  bool is_followed_by(char punctuation) const { return *skip_space(text_.data() + cursor_) == punctuation; }
  template <typename Wanted>
  [[gnu::always_inline]] bool accept(const Wanted& wanted) {
    if (!is(wanted)) return false;
    advance();
    return true;
  }
  void expect(char punctuation) {
    if (!accept(punctuation)) fail_expecting_word({&punctuation, 1});
  }
  [[gnu::always_inline]] void expect(std::string_view word) {
    if (!accept(word)) fail_expecting_word(word);
  }
  Token expect(TokenKind kind, std::string_view description);
  uint64_t expect_unsigned();
  std::string expect_string() { return decode(expect(TokenKind::String, "a string")); }
  /// Skips from an opening parenthesis to the end of its match.
  void skip_parentheses();

  /// The token's text with its escapes replaced.
  static std::string decode(const Token& token);

  [[noreturn]] void fail(Position position, std::string message) const;
  [[noreturn]] void fail(std::string message) const { fail(position(), std::move(message)); }
  [[noreturn]] void fail_expecting(std::string_view description) const;
  [[noreturn]] void fail_redefined(const Token& name, Position first) const;

 private:
  [[noreturn]] void fail_expecting_word(std::string_view word) const;
  const char* skip_space(const char* at) const;
  const char* scan_quoted(const char* at);
  const char* scan_name(const char* at, TokenKind kind);
  const char* scan_bare(const char* at);

  const SourceFile* source_;
  std::string_view text_;
  size_t cursor_ = 0;
  size_t previous_end_ = 0;
  Token token_;
};

}  // namespace lockstep::ir
