#include "backend/mc/lexer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

namespace lockstep::mc {
namespace {

enum class Class : uint8_t { Stray, Space, Digit, Letter, Mark };

constexpr std::array<Class, 256> classes = [] {
  std::array<Class, 256> table = {};
  for (unsigned byte = '!'; byte < table.size(); ++byte) {
    const bool letter = ((byte | ' ') >= 'a' && (byte | ' ') <= 'z') || byte == '_' || byte == '.' || byte == '$';
    table[byte] = letter || byte > 127 ? Class::Letter : byte >= '0' && byte <= '9' ? Class::Digit : Class::Mark;
  }
  for (const char space : {' ', '\t', '\r', '\f', '\v'}) table[space] = Class::Space;
  table[127] = Class::Stray;
  return table;
}();

Class class_of(char character) { return classes[static_cast<uint8_t>(character)]; }
bool has_digit_class(char character) { return class_of(character) == Class::Digit; }

/// The length of the letters and digits at the start of the text, from `from` on.
size_t word_length(std::string_view text, size_t from = 0) {
  while (from < text.size() && (class_of(text[from]) == Class::Letter || has_digit_class(text[from]))) ++from;
  return from;
}

bool has_prefix(std::string_view word, char letter) {
  return word.size() > 2 && word[0] == '0' && (word[1] | ' ') == letter;
}

std::from_chars_result read_integer(std::string_view word, uint64_t& value) {
  const char* start = word.data();
  const char* end = start + word.size();
  if (has_prefix(word, 'x')) return std::from_chars(start + 2, end, value, 16);
  if (has_prefix(word, 'b')) return std::from_chars(start + 2, end, value, 2);
  return std::from_chars(start, end, value, word[0] == '0' ? 8 : 10);
}

/// C's suffixes, which come through the preprocessor, mean nothing.
bool is_integer_suffix(std::string_view rest) {
  return rest.size() <= 3 && rest.find_first_not_of("uUlL") == std::string_view::npos;
}

/// Zero if the text does not start with a floating-point number.
size_t float_length(std::string_view text) {
  const bool is_hex = has_prefix(text, 'x');
  double value = 0;
  const std::from_chars_result result =
      std::from_chars(text.data() + (is_hex ? 2 : 0), text.data() + text.size(), value,
                      is_hex ? std::chars_format::hex : std::chars_format::general);
  const size_t length = result.ptr - text.data();
  const bool marked = text.substr(0, length).find_first_of(is_hex ? "pP" : ".eE") != std::string_view::npos;
  return result.ec != std::errc::invalid_argument && marked && word_length(text, length) == length ? length : 0;
}

void lex_number(std::string_view text, Token& token) {
  token.text = text.substr(0, word_length(text));
  const std::from_chars_result result = read_integer(token.text, token.value);
  const std::string_view rest = token.text.substr(result.ptr - text.data());
  if (result.ec == std::errc() && (rest.empty() || is_integer_suffix(rest))) {
    token.kind = TokenKind::Integer;
  } else if (const size_t length = float_length(text)) {
    token.kind = TokenKind::Float;
    token.text = text.substr(0, length);
  } else {
    const char* last = &token.text.back();
    const std::from_chars_result number = std::from_chars(&text.front(), last, token.value);
    const bool is_label = number.ec == std::errc() && number.ptr == last && (*last == 'f' || *last == 'b');
    token.kind = is_label ? TokenKind::LocalLabel : TokenKind::Invalid;
  }
}

void lex_string(std::string_view text, Token& token) {
  size_t end = 1;
  while (end < text.size() && text[end] != '"' && text[end] != '\n') {
    end += text[end] == '\\' && end + 1 < text.size() && text[end + 1] != '\n' ? 2 : 1;
  }
  const bool closed = end < text.size() && text[end] == '"';
  token.kind = closed ? TokenKind::String : TokenKind::Invalid;
  token.text = text.substr(0, end + (closed ? 1 : 0));
}

/// As in GNU as, the closing quote may be left out.
void lex_character(std::string_view text, Token& token) {
  const bool escaped = text.substr(1).starts_with('\\');
  const size_t at = escaped ? 2 : 1;
  if (at >= text.size() || text[at] == '\n') {
    token.kind = TokenKind::Invalid;
    token.text = text.substr(0, at);
    return;
  }
  constexpr std::string_view letters = "bfnrt0";
  constexpr std::string_view meanings("\b\f\n\r\t\0", letters.size());
  const size_t escape = escaped ? letters.find(text[at]) : std::string_view::npos;
  token.kind = TokenKind::Integer;
  token.value = static_cast<uint8_t>(escape == std::string_view::npos ? text[at] : meanings[escape]);
  token.text = text.substr(0, at + (text.substr(at + 1).starts_with('\'') ? 2 : 1));
}

void lex_mark(std::string_view text, Token& token) {
  const char next = text.size() > 1 ? text[1] : '\0';
  bool is_pair = false;
  switch (text[0]) {
    case '"': return lex_string(text, token);
    case '\'': return lex_character(text, token);
    case '<': is_pair = next == '<' || next == '=' || next == '>'; break;
    case '>': is_pair = next == '>' || next == '='; break;
    case '=':
    case '!': is_pair = next == '='; break;
    case '&':
    case '|': is_pair = next == text[0]; break;
    default: break;
  }
  token.kind = TokenKind::Punctuation;
  token.text = text.substr(0, is_pair ? 2 : 1);
}

void lex_token(std::string_view text, Token& token) {
  switch (class_of(text[0])) {
    case Class::Digit: return lex_number(text, token);
    case Class::Mark: return lex_mark(text, token);
    case Class::Letter:
      if (text[0] == '.' && text.size() > 1 && has_digit_class(text[1]) && float_length(text) != 0)
        return lex_number(text, token);
      token.kind = TokenKind::Identifier;
      token.text = text.substr(0, word_length(text, 1));
      return;
    default: token.kind = TokenKind::Invalid; token.text = text.substr(0, 1);
  }
}

}  // namespace

size_t lex_statement(std::string_view text, size_t offset, std::vector<Token>& tokens) {
  tokens.clear();
  size_t last_end = offset;
  while (offset < text.size() && text[offset] != '\n' && text[offset] != ';') {
    const std::string_view rest(text.data() + offset, text.size() - offset);
    const char after_slash = rest[0] == '/' && rest.size() > 1 ? rest[1] : '\0';
    if (class_of(rest[0]) == Class::Space) {
      ++offset;
    } else if (after_slash == '/' || (rest[0] == '#' && tokens.empty())) {
      offset += std::min(rest.find('\n'), rest.size());
    } else if (after_slash == '*') {
      const size_t close = rest.find("*/", 2);
      if (close == std::string_view::npos) tokens.push_back({TokenKind::Invalid, static_cast<uint32_t>(offset), "/*"});
      offset += close == std::string_view::npos ? rest.size() : close + 2;
    } else {
      Token& token = tokens.emplace_back();
      token.offset = offset;
      lex_token(rest, token);
      offset += token.text.size();
      last_end = offset;
    }
  }
  tokens.push_back({.offset = static_cast<uint32_t>(last_end)});
  return std::min(offset + 1, text.size());
}

std::string invalid_token_message(const Token& token) {
  if (token.text[0] == '"') return "this string has no closing quote on its line";
  if (token.text[0] == '\'') return "expected a character after the quote";
  if (token.text[0] == '/') return "this comment has no closing '*/'";
  if (!has_digit_class(token.text[0])) return "unexpected byte " + std::to_string(static_cast<uint8_t>(token.text[0]));
  uint64_t value = 0;
  if (read_integer(token.text, value).ec == std::errc::result_out_of_range)
    return "this number does not fit in 64 bits";
  return "malformed number: write decimal, hexadecimal after 0x, binary after 0b or octal after 0";
}

double float_value(const Token& token) { return std::strtod(std::string(token.text).c_str(), nullptr); }

}  // namespace lockstep::mc
