#include "fuzz/checks/words/fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "oracle/decoders/programs.hpp"

namespace lockstep::fuzz {

bool FieldReader::next_line() {
  if (!line_.empty()) fail(fmt::format("unexpected '{}' at the end of the line", field("")));
  while (line_.empty() && !unread_.empty()) {
    const std::string_view line = oracle::take_line(unread_);
    line_ = oracle::trim(line.substr(0, line.find(';')));
  }
  return !line_.empty();
}

std::string_view FieldReader::take(size_t length, std::string_view what) {
  offset_ = line_.data() - source_.text().data();
  if (line_.empty()) fail(fmt::format("expected {}", what));
  const std::string_view taken = line_.substr(0, length);
  line_ = oracle::trim(line_.substr(taken.size()));
  return taken;
}

std::string_view FieldReader::field(std::string_view what) { return take(line_.find_first_of(" \t"), what); }

std::string_view FieldReader::rest(std::string_view what) { return take(line_.size(), what); }

void FieldReader::expect(std::string_view keyword) {
  const std::string what = fmt::format("'{}'", keyword);
  if (field(what) != keyword) fail("expected " + what);
}

uint64_t FieldReader::number(std::string_view what, uint64_t most) {
  const std::optional<uint64_t> value = read_integer(field(what));
  if (!value || *value > most) fail(fmt::format("expected {}", what));
  return *value;
}

std::string FieldReader::instruction() {
  const std::string_view text = rest("an instruction");
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view(" \t,.#[]{}!+-_").find(letter) != std::string_view::npos;
  };
  if (std::isalpha(static_cast<unsigned char>(text[0])) == 0 || !std::ranges::all_of(text, plain)) {
    fail("expected one instruction, with no label, directive or comment");
  }
  return std::string(text);
}

void FieldReader::fail(const std::string& message) const { throw InputError(source_.diagnose(offset_, message)); }

std::optional<uint64_t> read_integer(std::string_view text) {
  const bool negative = text.starts_with('-');
  text.remove_prefix(negative ? 1 : 0);
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  // A leading zero means octal to an assembler, and a lost 0x to a reader of words.
  if (!hexadecimal && text.size() > 1 && text[0] == '0') return std::nullopt;
  const char* first = text.data() + (hexadecimal ? 2 : 0);
  const char* last = text.data() + text.size();
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(first, last, value, hexadecimal ? 16 : 10);
  if (error != std::errc() || end != last) return std::nullopt;
  return negative ? 0 - value : value;
}

}  // namespace lockstep::fuzz
