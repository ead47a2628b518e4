#pragma once

#include <cstdint>
#include <deque>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/mc/assembler/statement.hpp"
#include "backend/support/source.hpp"

namespace lockstep::mc {

/// The text between a directive such as `.macro` and its end.
struct Body {
  std::string_view text;
  Origin origin = 0;
};

/// The stack of texts being read: the file, what it includes, and expansions. All are kept until the end, as tokens
/// and errors point into them.
class Sources {
 public:
  static constexpr size_t max_depth = 100;
  /// Of all included and expanded text together, with each repetition counted.
#ifdef LOCKSTEP_LIBFUZZER
  // Under the sanitisers a legal `.rept` could take an hour, and be reported as a hang.
  static constexpr uint64_t max_added_bytes = uint64_t{1} << 18;
#else
  static constexpr uint64_t max_added_bytes = uint64_t{1} << 28;
#endif

  Sources(const SourceFile& root, std::span<const std::string> include_dirs);

  /// False at the end of the root file.
  bool next(Statement& statement);
  /// Reads up to the directive that matches the one just read, and returns what lies between.
  Body capture(Origin opener, std::initializer_list<std::string_view> openers,
               std::initializer_list<std::string_view> closers);

  /// The path of a file that `.include` or `.incbin` names.
  std::string find_file(const std::string& name, Origin cause) const;
  void include(const std::string& name, Origin cause);
  /// Reads `text`, which has the lines of `body`, `count` times over.
  void repeat(std::string text, Body body, Origin cause, uint64_t count);
  /// Reads each text once, in order.
  void read_in_turn(std::vector<std::string> texts, Body body, Origin cause);
  /// Reads `text` once, until `leave_macro`, which gives `mark` back.
  void enter_macro(std::string text, Body body, Origin cause, size_t mark);
  std::optional<size_t> leave_macro();
  void stop() { frames_.clear(); }
  /// Throws a fatal Fault if so much more text would pass the limit.
  void check_room(uint64_t bytes, uint64_t count, Origin cause) const;

  Diagnostic diagnose(Origin origin, std::string message, Severity severity) const;
  /// The place in the root file that led to `origin`.
  Origin in_root(Origin origin) const;

 private:
  struct Buffer {
    const SourceFile* file = nullptr;
    Origin base = 0;
    /// The statement that included or expanded it.
    std::optional<Origin> cause;
    /// Where an expansion's first line was written.
    std::optional<Origin> body;
  };

  struct Frame {
    std::string_view text;
    Origin base = 0;
    size_t offset = 0;
    uint64_t repeats_left = 0;
    std::optional<size_t> macro_mark;
    size_t depth = 0;
  };

  Frame open(SourceFile file, Origin cause, std::optional<Origin> body, uint64_t count);
  const Buffer& buffer_of(Origin origin) const;
  Diagnostic locate(Origin origin, std::string message, Severity severity) const;

  std::span<const std::string> include_dirs_;
  std::deque<SourceFile> owned_;
  std::vector<Buffer> buffers_;
  std::vector<Frame> frames_;
  uint64_t added_bytes_ = 0;
};

}  // namespace lockstep::mc
