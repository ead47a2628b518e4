#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "backend/support/source.hpp"

namespace lockstep::mir {

/// Reads the tokens of MIR text, one line at a time. Every failure throws InputError at the place reached.
class Cursor {
 public:
  Cursor(const SourceFile& source, size_t offset) : source_(source), text_(source.text()), offset_(offset) {}

  size_t text_size() const { return text_.size(); }
  /// Of the next token.
  size_t offset();
  /// Passes blank lines and comments. False at the end of the text.
  bool start_line();
  bool at_line_end();
  void end_line();

  /// Takes the token if it is next. One that ends in a letter is not matched by the start of a longer word.
  bool take(std::string_view token);
  void expect(std::string_view token);
  /// Letters, digits, '_' and '.'.
  std::string_view word(std::string_view wanted);
  /// A word, or a string in quotes with \XX escapes.
  std::string name();
  uint64_t number(uint64_t most);
  bool at_number();
  /// Any value of 64 bits, signed or not.
  int64_t signed_number();

  [[noreturn]] void fail(std::string message) { fail_at(offset(), std::move(message)); }
  [[noreturn]] void fail_at(size_t offset, std::string message) const;

 private:
  char peek() { return offset() < text_.size() ? text_[offset_] : '\n'; }

  const SourceFile& source_;
  std::string_view text_;
  size_t offset_;
};

}  // namespace lockstep::mir
