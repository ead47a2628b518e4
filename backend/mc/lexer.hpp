#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::mc {

enum class TokenKind : uint8_t {
  /// Ends every statement: a line end, a ';' or the end of the text.
  End,
  /// Letters, digits, '_', '.', '$' and bytes above 127, not starting with a digit: "b.eq", "v0.8b", ".L1", ".".
  Identifier,
  /// In any radix, or a character in single quotes.
  Integer,
  /// "1.5", "2e-3", "0x1.8p1": see float_value.
  Float,
  /// "1f" or "1b".
  LocalLabel,
  /// Its text keeps the quotes and escapes.
  String,
  /// One character, or one of << >> <= >= == != <> && ||.
  Punctuation,
  /// A malformed or oversized number, an unclosed string or comment, a stray byte: see invalid_token_message.
  Invalid,
};

struct Token {
  TokenKind kind = TokenKind::End;
  /// Into the text that was lexed.
  uint32_t offset = 0;
  std::string_view text;
  /// Of an Integer or a LocalLabel.
  uint64_t value = 0;

  bool is(char mark) const { return kind == TokenKind::Punctuation && text.size() == 1 && text[0] == mark; }
};

/// Replaces `tokens` with those of the statement at `offset`, the last being End, and returns where the next starts.
/// It drops white space, "//" and "/* */" comments, and the rest of a line whose statement starts with '#'.
size_t lex_statement(std::string_view text, size_t offset, std::vector<Token>& tokens);

std::string invalid_token_message(const Token& token);
double float_value(const Token& token);

/// A fault in a statement.
struct ParseError {
  /// Into the text that was lexed.
  uint32_t offset = 0;
  std::string message;
};

}  // namespace lockstep::mc
