#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "backend/support/diagnostic.hpp"

namespace lockstep {

/// A text that the user wrote, with what it takes to point into it. A UTF-8 byte-order mark is dropped; line ends
/// are kept as they are, so a lexer treats '\r' as white space. The text is followed by a zero byte.
class SourceFile {
 public:
  struct Position {
    uint32_t line;
    uint32_t column;
  };

  SourceFile(std::string name, std::string text);
  /// Reads a file, or standard input for "-". Throws InputError.
  static SourceFile read(const std::string& path);

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }

  /// Both count from 1.
  Position position(size_t offset) const;
  /// Without its line end.
  std::string_view line_text(uint32_t line) const;
  Diagnostic diagnose(size_t offset, std::string message, Severity severity = Severity::Error) const;

 private:
  const std::vector<uint32_t>& line_starts() const;

  std::string name_;
  std::string text_;
  // Built at the first question: most files never have one asked.
  mutable std::vector<uint32_t> line_starts_;
};

}  // namespace lockstep
