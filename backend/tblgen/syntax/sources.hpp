#pragma once

#include <deque>
#include <string>
#include <vector>

#include "backend/support/source.hpp"
#include "backend/tblgen/syntax/location.hpp"

namespace lockstep::tblgen {

/// Every file read, laid end to end so that one 32-bit Location names a byte of any of them.
class Sources {
 public:
  struct File {
    SourceFile source;
    Location start;
  };

  /// CRLF and CR become LF, so that they change no comment and no code block.
  const File& add(SourceFile source);
  const std::deque<File>& files() const { return files_; }
  const File& file_of(Location location) const;

  Diagnostic diagnose(Location location, std::string message, Severity severity = Severity::Error) const;
  [[noreturn]] void fail(Location location, std::string message) const;
  /// Fails with a note at a second place.
  [[noreturn]] void fail(Location location, std::string message, Location other, std::string note) const;

 private:
  std::deque<File> files_;
  size_t size_ = 0;
};

}  // namespace lockstep::tblgen
