#include "backend/ir/text/lexer.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cstring>

#include "backend/ir/names.hpp"

// The text ends with a zero byte, which stops every scanning loop without a check of the bounds.

namespace lockstep::ir {
namespace {

enum class Class : uint8_t { Other, Name, Space, Punctuation };

constexpr std::array<Class, 256> classes = [] {
  std::array<Class, 256> table{};
  for (int character = 0; character < 128; ++character) {
    if (is_name_character(static_cast<char>(character))) table[character] = Class::Name;
  }
  for (const char character : std::string_view(" \t\r\n")) table[character] = Class::Space;
  for (const char character : std::string_view("=,()[]{}<>*|^:")) table[character] = Class::Punctuation;
  return table;
}();

Class class_of(char character) { return classes[static_cast<unsigned char>(character)]; }

const char* skip_name(const char* at) {
  while (class_of(*at) == Class::Name) ++at;
  return at;
}

}  // namespace

void Lexer::seek(Position position) {
  cursor_ = position.index;
  advance();
}

const char* Lexer::skip_space(const char* at) const {
  while (true) {
    while (class_of(*at) == Class::Space) ++at;
    if (*at == ';') {
      at += std::strcspn(at, "\r\n");
    } else if (*at == '/' && at[1] == '*') {
      const size_t end = text_.find("*/", at - text_.data() + 2);
      if (end == std::string_view::npos) fail(Position(at - text_.data()), "this comment is never closed");
      at = text_.data() + end + 2;
    } else {
      return at;
    }
  }
}

const char* Lexer::scan_quoted(const char* at) {
  const size_t first = at + 1 - text_.data();
  const size_t end = text_.find('"', first);
  if (end == std::string_view::npos) fail("this string is never closed");
  token_.text = text_.substr(first, end - first);
  token_.is_quoted = true;
  return text_.data() + end + 1;
}

[[gnu::always_inline]] inline const char* Lexer::scan_name(const char* at, TokenKind kind) {
  token_.kind = kind;
  const char* end = skip_name(at + 1);
  token_.text = {at + 1, end};
  if (at[1] == '"') end = scan_quoted(at + 1);
  if (token_.text.empty()) [[unlikely]]
    fail(fmt::format("expected a name after '{}'", *at));
  return end;
}

[[gnu::always_inline]] inline const char* Lexer::scan_bare(const char* at) {
  const char* end = skip_name(at + 1);
  token_.kind = TokenKind::Word;
  if (is_digit(*at) || *at == '-' || *at == '+') {
    token_.kind = TokenKind::Number;
    if (*end == '+' && (end[-1] == 'e' || end[-1] == 'E')) end = skip_name(end + 1);
  }
  token_.text = {at, end};
  return end;
}

void Lexer::advance() {
  previous_end_ = cursor_;
  const char* at = text_.data() + cursor_;
  // Nearly every gap is one space, or the end of a line and an indent of two.
  at += *at == ' ' ? 1 : 0;
  if (*at == '\n' && at[1] == ' ' && at[2] == ' ') at += 3;
  if (class_of(*at) == Class::Space || *at == ';' || *at == '/') at = skip_space(at);
  token_ = {.kind = TokenKind::Punctuation, .position = Position(at - text_.data()), .text = {at, 1}};
  const char* end = at + 1;
  if (class_of(*at) == Class::Punctuation || (*at == '!' && class_of(at[1]) != Class::Name)) {
    token_.punctuation = *at;
  } else if (*at == '$') {
    end = scan_name(at, TokenKind::Comdat);
  } else if (class_of(*at) == Class::Name || *at == '+' || *at == '"') {
    token_.kind = TokenKind::String;
    end = *at == '"' ? scan_quoted(at) : scan_bare(at);
    if (*end == ':') {
      token_.kind = TokenKind::Label;
      ++end;
    }
  } else if (*at == '%' || *at == '@') {
    end = scan_name(at, *at == '%' ? TokenKind::Local : TokenKind::Global);
  } else if (*at == '!' || *at == '#') {
    end = scan_name(at, *at == '!' ? TokenKind::Metadata : TokenKind::Group);
  } else if (token_.position.index == text_.size()) {
    token_.kind = TokenKind::End;
    end = at;
  } else {
    fail(fmt::format("unexpected character {}", quote(token_.text)));
  }
  cursor_ = end - text_.data();
}

void Lexer::fail_expecting_word(std::string_view word) const { fail_expecting(fmt::format("'{}'", word)); }

Token Lexer::expect(TokenKind kind, std::string_view description) {
  if (!is(kind)) fail_expecting(description);
  return take();
}

uint64_t Lexer::expect_unsigned() {
  uint64_t value = 0;
  const char* end = token_.text.data() + token_.text.size();
  const std::from_chars_result read = std::from_chars(end - token_.text.size(), end, value);
  if (!is(TokenKind::Number) || read.ec != std::errc() || read.ptr != end)
    fail_expecting("a number from 0 to 2^64 - 1");
  advance();
  return value;
}

void Lexer::skip_parentheses() {
  const Position start = position();
  expect('(');
  for (size_t depth = 1; depth > 0; advance()) {
    if (is(TokenKind::End)) fail(start, "this '(' is never closed");
    if (is('(')) ++depth;
    if (is(')')) --depth;
  }
}

std::string Lexer::decode(const Token& token) {
  std::string decoded;
  decoded.reserve(token.text.size());
  const char* end = token.text.data() + token.text.size();
  for (const char* at = token.text.data(); at != end; ++at) {
    unsigned char byte = *at;
    if (*at == '\\' && end - at > 2 && std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3) {
      at += 2;
    } else {
      byte = *at;
      if (*at == '\\' && end - at > 1 && at[1] == '\\') ++at;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

void Lexer::fail(Position position, std::string message) const {
  throw InputError(source_->diagnose(position.index, std::move(message)));
}

void Lexer::fail_redefined(const Token& name, Position first) const {
  Diagnostic error = source_->diagnose(name.position.index, fmt::format("'{}' is defined twice", name.text));
  if (first) error.notes.push_back(source_->diagnose(first.index, "the first definition is here", Severity::Note));
  throw InputError(std::move(error));
}

void Lexer::fail_expecting(std::string_view description) const {
  constexpr size_t longest_shown = 40;
  if (is(TokenKind::End)) fail(fmt::format("expected {}, but the file ends", description));
  const std::string_view found = text_.substr(position().index, std::min(cursor_ - position().index, longest_shown));
  fail(fmt::format("expected {}, found '{}'", description, found.substr(0, found.find_first_of("\r\n"))));
}

}  // namespace lockstep::ir
