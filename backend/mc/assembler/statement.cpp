#include "backend/mc/assembler/statement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "backend/tables/syntax.hpp"

namespace lockstep::mc {

std::string lowered(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), tables::lower_case);
  return result;
}

bool Statement::accept(char mark) {
  if (!cursor->is(mark)) return false;
  ++cursor;
  return true;
}

void Statement::expect(char mark) {
  if (!accept(mark)) fail(fmt::format("expected '{}'", mark));
}

void Statement::expect_end() const {
  if (!at_end()) fail("expected the end of the statement");
}

void Statement::fail(const std::string& message) const {
  throw Fault(origin(), cursor->kind == TokenKind::Invalid ? invalid_token_message(*cursor) : message);
}

std::string Statement::string() {
  if (cursor->kind != TokenKind::String) fail("expected a string in double quotes");
  const Origin place = origin();
  return unescape(take().text, place);
}

std::string Statement::name() {
  if (cursor->kind == TokenKind::String) return string();
  if (cursor->kind != TokenKind::Identifier) fail("expected a name");
  return std::string(take().text);
}

std::string Statement::word() {
  if (cursor->kind == TokenKind::String) return string();
  if (at_end() || cursor->is(',')) fail("expected a name");
  const Token* first = cursor++;
  while (!at_end() && !cursor->is(',') && adjoins(cursor[-1], *cursor)) ++cursor;
  return std::string(span(first, cursor));
}

std::string_view Statement::span(const Token* first, const Token* last) const {
  if (first == last) return {};
  return text.substr(first->offset, last[-1].offset + last[-1].text.size() - first->offset);
}

std::string unescape(std::string_view quoted, Origin origin) {
  constexpr std::string_view letters = "bfnrtv\\\"'";
  constexpr std::string_view meanings = "\b\f\n\r\t\v\\\"'";
  constexpr ptrdiff_t max_octal_digits = 3;
  std::string bytes;
  const char* end = quoted.data() + quoted.size() - 1;
  for (const char* next = quoted.data() + 1; next < end;) {
    const char* start = next++;
    if (*start != '\\') {
      bytes += *start;
    } else if (const size_t letter = letters.find(*next); letter != std::string_view::npos) {
      bytes += meanings[letter];
      ++next;
    } else {
      uint8_t byte = 0;
      const auto [stop, problem] = tables::lower_case(*next) == 'x'
                                       ? std::from_chars(next + 1, end, byte, 16)
                                       : std::from_chars(next, next + std::min(end - next, max_octal_digits), byte, 8);
      if (problem != std::errc()) {
        throw Fault(origin + static_cast<Origin>(start - quoted.data()),
                    R"(expected one of \b \f \n \r \t \v \\ \" or a byte: \0 to \377, or \x0 to \xff)");
      }
      bytes += static_cast<char>(byte);
      next = stop;
    }
  }
  return bytes;
}

}  // namespace lockstep::mc
