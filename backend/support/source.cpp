#include "backend/support/source.hpp"

#include <algorithm>

#include "backend/support/file.hpp"

namespace lockstep {

SourceFile::SourceFile(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {
  if (text_.starts_with("\xef\xbb\xbf")) text_.erase(0, 3);
  if (text_.starts_with("\xff\xfe") || text_.starts_with("\xfe\xff")) {
    throw InputError({.message = "the file is UTF-16; save it as UTF-8", .file = name_, .line = 1, .column = 1});
  }
}

SourceFile SourceFile::read(const std::string& path) { return {path == "-" ? "<stdin>" : path, read_file(path)}; }

const std::vector<uint32_t>& SourceFile::line_starts() const {
  if (line_starts_.empty()) {
    line_starts_.push_back(0);
    for (size_t end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
      line_starts_.push_back(end + 1);
    }
  }
  return line_starts_;
}

SourceFile::Position SourceFile::position(size_t offset) const {
  const std::vector<uint32_t>& starts = line_starts();
  const auto next = std::ranges::upper_bound(starts, offset);
  return {static_cast<uint32_t>(next - starts.begin()), static_cast<uint32_t>(offset - next[-1] + 1)};
}

std::string_view SourceFile::line_text(uint32_t line) const {
  if (line == 0 || line > line_starts().size()) return {};
  const size_t end = line == line_starts().size() ? text_.size() : line_starts()[line] - 1;
  std::string_view rest = text().substr(0, end).substr(line_starts()[line - 1]);
  if (rest.ends_with('\r')) rest.remove_suffix(1);
  return rest;
}

Diagnostic SourceFile::diagnose(size_t offset, std::string message, Severity severity) const {
  const auto [line, column] = position(std::min(offset, text_.size()));
  // Many errors on one huge line must not each own a copy of it.
  constexpr size_t longest_quoted_line = 4096;
  const std::string_view quoted = line_text(line).size() > longest_quoted_line ? "" : line_text(line);
  Diagnostic diagnostic{severity, std::move(message), name_, line, column, std::string(quoted)};
  // Text that is pasted from a web page has these, and they look just like blanks.
  if (severity == Severity::Error && quoted.find("\xc2\xa0") != std::string_view::npos) {
    diagnostic.notes.push_back({Severity::Note, "this line has a no-break space (U+00A0); write a plain one"});
  }
  return diagnostic;
}

}  // namespace lockstep
