#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "backend/support/source.hpp"

namespace lockstep::fuzz {

/// Reads a text whose lines are fields between blanks. ';' starts a comment. Every fault throws InputError.
class FieldReader {
 public:
  explicit FieldReader(const SourceFile& source) : source_(source), unread_(source.text()) {}

  /// Moves to the next line that has a field, once this one is used up. False at the end.
  bool next_line();
  bool at_line_end() const { return line_.empty(); }

  /// `what` completes "expected ...".
  std::string_view field(std::string_view what);
  /// All that is left of the line.
  std::string_view rest(std::string_view what);
  void expect(std::string_view keyword);
  /// Decimal, or hexadecimal after 0x.
  uint64_t number(std::string_view what, uint64_t most = ~uint64_t{0});
  uint32_t word() { return number("a 32-bit word such as 0xd503201f", ~uint32_t{0}); }
  /// The rest of the line, which must look like one instruction: it is going to be given to other assemblers.
  std::string instruction();
  bool at_number() const { return !line_.empty() && line_[0] >= '0' && line_[0] <= '9'; }

  /// Points at the field read last.
  [[noreturn]] void fail(const std::string& message) const;

 private:
  std::string_view take(size_t length, std::string_view what);

  const SourceFile& source_;
  std::string_view unread_;
  std::string_view line_;
  size_t offset_ = 0;
};

/// Decimal or hexadecimal, perhaps negative; it wraps to 64 bits.
std::optional<uint64_t> read_integer(std::string_view text);

}  // namespace lockstep::fuzz
