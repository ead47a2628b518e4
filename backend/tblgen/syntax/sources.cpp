#include "backend/tblgen/syntax/sources.hpp"

#include <algorithm>

#include "backend/support/file.hpp"

namespace lockstep::tblgen {
namespace {

std::string with_plain_line_ends(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (size_t index = 0; index < text.size(); ++index) {
    if (text.substr(index, 2) != "\r\n") result += text[index] == '\r' ? '\n' : text[index];
  }
  return result;
}

}  // namespace

const Sources::File& Sources::add(SourceFile source) {
  if (source.text().find('\r') != std::string_view::npos) source = {source.name(), with_plain_line_ends(source.text())};
  const Location start(size_);
  // The end of a file is a location too.
  size_ += source.text().size() + 1;
  if (size_ > max_input_bytes) {
    throw InputError({.message = "the files read are together past the limit of 1 GiB", .file = source.name()});
  }
  return files_.emplace_back(File{std::move(source), start});
}

const Sources::File& Sources::file_of(Location location) const {
  return *std::prev(std::ranges::upper_bound(files_, location, {}, &File::start));
}

Diagnostic Sources::diagnose(Location location, std::string message, Severity severity) const {
  if (!location) return {.severity = severity, .message = std::move(message), .file = files_.front().source.name()};
  const File& file = file_of(location);
  return file.source.diagnose(location.index - file.start.index, std::move(message), severity);
}

void Sources::fail(Location location, std::string message) const {
  throw InputError(diagnose(location, std::move(message)));
}

void Sources::fail(Location location, std::string message, Location other, std::string note) const {
  Diagnostic diagnostic = diagnose(location, std::move(message));
  diagnostic.notes.push_back(diagnose(other, std::move(note), Severity::Note));
  throw InputError(std::move(diagnostic));
}

}  // namespace lockstep::tblgen
