#pragma once

#include <string>
#include <string_view>

#include "backend/tblgen/syntax/sources.hpp"

namespace lockstep::tblgen {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_word_start(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
constexpr bool is_word_part(char c) { return is_word_start(c) || is_digit(c); }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\f'; }

/// A reading position in one file. The zero byte after the text stops every scan, so none tests for the end.
struct Cursor {
  const Sources* sources;
  const Sources::File* file;
  const char* position = file->source.text().data();

  std::string_view rest() const { return file->source.text().substr(position - file->source.text().data()); }
  bool at_end() const { return *position == '\0' && rest().empty(); }
  bool at(char first, char second) const { return position[0] == first && position[1] == second; }
  Location location() const { return Location(file->start.index + (position - file->source.text().data())); }
  [[noreturn]] void fail(std::string message) const { sources->fail(location(), std::move(message)); }

  template <typename Predicate>
  std::string_view take_while(Predicate predicate) {
    const char* start = position;
    while (predicate(*position)) ++position;
    return {start, position};
  }

  /// Stops at the line break.
  void skip_line();
  /// Skips blanks and comments, up to a line break that is outside any comment.
  void skip_blanks();
};

}  // namespace lockstep::tblgen
