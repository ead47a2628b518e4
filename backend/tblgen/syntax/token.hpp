#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "backend/tblgen/syntax/location.hpp"

namespace lockstep::tblgen {

enum class TokenKind : uint8_t {
  End,
  Identifier,
  Integer,
  BinaryInteger,
  String,
  Code,
  /// `$name`
  VariableName,
  /// `!name`
  Bang,

  Minus,
  Plus,
  LeftSquare,
  RightSquare,
  LeftBrace,
  RightBrace,
  LeftParenthesis,
  RightParenthesis,
  Less,
  Greater,
  Colon,
  Semicolon,
  Comma,
  Dot,
  Ellipsis,
  Equal,
  Question,
  Paste,

  Assert,
  Bit,
  Bits,
  Class,
  CodeType,
  Dag,
  Def,
  Defm,
  Defset,
  Deftype,
  Defvar,
  Dump,
  Else,
  False,
  Field,
  Foreach,
  If,
  In,
  Include,
  Int,
  Let,
  List,
  Multiclass,
  StringType,
  Then,
  True,
};

struct Token {
  TokenKind kind = TokenKind::End;
  Location location;
  /// Without quotes, brackets, `$`, `!` or `0b`. A string's escapes are checked, and still as written.
  std::string_view text;
  int64_t integer = 0;
};

/// Of a punctuation mark or a keyword.
std::string_view spelling(TokenKind kind);
/// The keyword that a word is, or else Identifier.
TokenKind classify_word(std::string_view word);
/// For "expected ..., but found ...".
std::string describe(const Token& token);
/// Appends what the text of a String token stands for.
void append_unescaped(std::string& result, std::string_view text);

}  // namespace lockstep::tblgen
