#include "backend/mir/text/cursor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

namespace lockstep::mir {
namespace {

bool is_word_character(unsigned char each) { return std::isalnum(each) != 0 || each == '_' || each == '.'; }

}  // namespace

size_t Cursor::offset() {
  offset_ = std::min(text_.find_first_not_of(" \t\r", offset_), text_.size());
  if (text_.substr(offset_).starts_with(';')) offset_ = std::min(text_.find('\n', offset_), text_.size());
  return offset_;
}

bool Cursor::start_line() {
  while (offset() < text_.size() && at_line_end()) ++offset_;
  return offset_ < text_.size();
}

bool Cursor::at_line_end() { return peek() == '\n'; }

void Cursor::end_line() {
  if (!at_line_end()) fail("expected the end of the line");
}

bool Cursor::take(std::string_view token) {
  const std::string_view rest = text_.substr(offset());
  if (!rest.starts_with(token)) return false;
  const bool is_word = std::isalpha(static_cast<unsigned char>(token.back())) != 0;
  if (is_word && rest.size() > token.size() && is_word_character(rest[token.size()])) return false;
  offset_ += token.size();
  return true;
}

void Cursor::expect(std::string_view token) {
  if (!take(token)) fail(fmt::format("expected '{}'", token));
}

std::string_view Cursor::word(std::string_view wanted) {
  const std::string_view rest = text_.substr(offset());
  const size_t length = std::ranges::find_if_not(rest, is_word_character) - rest.begin();
  if (length == 0) fail(fmt::format("expected {}", wanted));
  offset_ += length;
  return rest.substr(0, length);
}

std::string Cursor::name() {
  const size_t start = offset();
  if (!take("\"")) return std::string(word("a name"));
  std::string name;
  for (; offset_ < text_.size() && text_[offset_] != '"' && text_[offset_] != '\n'; ++offset_) {
    auto byte = static_cast<uint8_t>(text_[offset_]);
    if (byte == '\\') {
      const std::string_view digits = text_.substr(offset_ + 1, 2);
      if (std::from_chars(digits.begin(), digits.end(), byte, 16).ptr - digits.begin() != 2) {
        fail_at(offset_, "expected two hexadecimal digits after '\\'");
      }
      offset_ += 2;
    }
    name += static_cast<char>(byte);
  }
  if (!take("\"")) fail_at(start, "the string has no closing quote");
  return name;
}

uint64_t Cursor::number(uint64_t most) {
  const std::string_view rest = text_.substr(offset());
  const bool is_hexadecimal = rest.starts_with("0x");
  uint64_t value = 0;
  const auto [end, error] =
      std::from_chars(rest.begin() + (is_hexadecimal ? 2 : 0), rest.end(), value, is_hexadecimal ? 16 : 10);
  if (error != std::errc() || value > most) fail(fmt::format("expected a number from 0 to {}", most));
  offset_ += end - rest.begin();
  return value;
}

bool Cursor::at_number() { return peek() == '-' || (peek() >= '0' && peek() <= '9'); }

int64_t Cursor::signed_number() { return take("-") ? -number(uint64_t{1} << 63) : number(UINT64_MAX); }

void Cursor::fail_at(size_t offset, std::string message) const {
  throw InputError(source_.diagnose(offset, std::move(message)));
}

}  // namespace lockstep::mir
