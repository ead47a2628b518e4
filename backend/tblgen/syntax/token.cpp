#include "backend/tblgen/syntax/token.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace lockstep::tblgen {
namespace {

// Both are in the order of TokenKind, which for keywords is alphabetical.
constexpr auto punctuation = std::to_array<std::string_view>(
    {"-", "+", "[", "]", "{", "}", "(", ")", "<", ">", ":", ";", ",", ".", "...", "=", "?", "#"});
constexpr auto keywords = std::to_array<std::string_view>(
    {"assert",  "bit",    "bits", "class", "code",       "dag",    "def",     "defm", "defset",
     "deftype", "defvar", "dump", "else",  "false",      "field",  "foreach", "if",   "in",
     "include", "int",    "let",  "list",  "multiclass", "string", "then",    "true"});
constexpr auto first_punctuation = static_cast<size_t>(TokenKind::Minus);
constexpr auto first_keyword = static_cast<size_t>(TokenKind::Assert);
static_assert(first_punctuation + punctuation.size() == first_keyword);
static_assert(first_keyword + keywords.size() == static_cast<size_t>(TokenKind::True) + 1);

}  // namespace

std::string_view spelling(TokenKind kind) {
  const auto index = static_cast<size_t>(kind);
  return index >= first_keyword ? keywords[index - first_keyword] : punctuation[index - first_punctuation];
}

TokenKind classify_word(std::string_view word) {
  if (word.front() < 'a') return TokenKind::Identifier;
  const auto* found = std::ranges::find_if(
      keywords, [&](std::string_view keyword) { return keyword[0] == word[0] && keyword == word; });
  return found == keywords.end() ? TokenKind::Identifier
                                 : static_cast<TokenKind>(first_keyword + (found - keywords.begin()));
}

std::string describe(const Token& token) {
  switch (token.kind) {
    case TokenKind::End: return "the end of the file";
    case TokenKind::Identifier: return fmt::format("'{}'", token.text);
    case TokenKind::Integer:
    case TokenKind::BinaryInteger: return "a number";
    case TokenKind::String: return "a string";
    case TokenKind::Code: return "a code block";
    case TokenKind::VariableName: return fmt::format("'${}'", token.text);
    case TokenKind::Bang: return fmt::format("'!{}'", token.text);
    default: return fmt::format("{}'{}'", token.kind >= TokenKind::Assert ? "the keyword " : "", spelling(token.kind));
  }
}

void append_unescaped(std::string& result, std::string_view text) {
  for (size_t index = 0; index < text.size(); ++index) {
    char character = text[index];
    if (character == '\\') {
      character = text[++index];
      if (character == 'n') character = '\n';
      if (character == 't') character = '\t';
    }
    result += character;
  }
}

}  // namespace lockstep::tblgen
