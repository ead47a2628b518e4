#include "backend/mc/assembler/sources.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>

namespace lockstep::mc {
namespace {

/// What an expansion costs beyond its text, so that many empty ones reach the limit too.
constexpr uint64_t buffer_overhead = 128;
constexpr size_t max_notes = 5;

bool is_regular_file(const std::string& path) {
  struct stat status = {};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

Sources::Sources(const SourceFile& root, std::span<const std::string> include_dirs)
    : include_dirs_(include_dirs), buffers_{{.file = &root}}, frames_{{.text = root.text()}} {}

bool Sources::next(Statement& statement) {
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    if (frame.offset < frame.text.size()) {
      frame.offset = lex_statement(frame.text, frame.offset, statement.tokens);
      statement.cursor = statement.tokens.data();
      statement.text = frame.text;
      statement.base = frame.base;
      return true;
    }
    frame.offset = 0;
    if (frame.repeats_left-- == 0) frames_.pop_back();
  }
  return false;
}

Body Sources::capture(Origin opener, std::initializer_list<std::string_view> openers,
                      std::initializer_list<std::string_view> closers) {
  Frame& frame = frames_.back();
  const size_t first = frame.offset;
  std::vector<Token> tokens;
  for (size_t depth = 1; frame.offset < frame.text.size();) {
    frame.offset = lex_statement(frame.text, frame.offset, tokens);
    const Token* head = tokens.data();
    while (head->kind != TokenKind::End && head[1].is(':')) head += 2;
    const std::string name = lowered(head->text);
    if (is_among(name, openers)) ++depth;
    if (is_among(name, closers) && --depth == 0) {
      return {frame.text.substr(first, head->offset - first), frame.base + static_cast<Origin>(first)};
    }
  }
  throw Fault(opener, fmt::format("no '{}' ends this", *closers.begin()));
}

std::string Sources::find_file(const std::string& name, Origin cause) const {
  if (is_regular_file(name)) return name == "-" ? "./-" : name;
  if (!name.starts_with('/')) {
    const std::string includer = locate(cause, "", Severity::Note).file;
    std::string path = includer.substr(0, includer.rfind('/') + 1) + name;
    if (is_regular_file(path)) return path;
    for (const std::string& directory : include_dirs_) {
      path = fmt::format("{}/{}", directory, name);
      if (is_regular_file(path)) return path;
    }
  }
  throw Fault(cause, fmt::format("cannot find the file '{}'; name its directory with -I", name));
}

void Sources::include(const std::string& name, Origin cause) {
  frames_.push_back(open(SourceFile::read(find_file(name, cause)), cause, std::nullopt, 1));
}

void Sources::repeat(std::string text, Body body, Origin cause, uint64_t count) {
  if (count > 0) frames_.push_back(open(SourceFile("", std::move(text)), cause, body.origin, count));
}

void Sources::read_in_turn(std::vector<std::string> texts, Body body, Origin cause) {
  std::vector<Frame> turns;
  turns.reserve(texts.size());
  for (std::string& text : texts) turns.push_back(open(SourceFile("", std::move(text)), cause, body.origin, 1));
  frames_.insert(frames_.end(), turns.rbegin(), turns.rend());
}

void Sources::enter_macro(std::string text, Body body, Origin cause, size_t mark) {
  repeat(std::move(text), body, cause, 1);
  frames_.back().macro_mark = mark;
}

std::optional<size_t> Sources::leave_macro() {
  for (size_t depth = frames_.size(); depth-- > 0;) {
    if (const auto mark = frames_[depth].macro_mark) {
      frames_.resize(depth);
      return mark;
    }
  }
  return std::nullopt;
}

void Sources::check_room(uint64_t bytes, uint64_t count, Origin cause) const {
  if (added_bytes_ > max_added_bytes || count > (max_added_bytes - added_bytes_) / (bytes + 1)) {
    throw Fault(cause, fmt::format("includes, macros and repetitions add more than {} bytes of text", max_added_bytes),
                true);
  }
}

Sources::Frame Sources::open(SourceFile file, Origin cause, std::optional<Origin> body, uint64_t count) {
  if (frames_.back().depth == max_depth) {
    throw Fault(cause, fmt::format("includes, macros and repetitions nest more than {} deep", max_depth), true);
  }
  check_room(file.text().size(), count, cause);
  added_bytes_ += (file.text().size() + 1) * count + buffer_overhead;
  const Origin base = buffers_.back().base + static_cast<Origin>(buffers_.back().file->text().size()) + 1;
  const SourceFile& kept = owned_.emplace_back(std::move(file));
  buffers_.push_back({&kept, base, cause, body});
  return {.text = kept.text(), .base = base, .repeats_left = count - 1, .depth = frames_.back().depth + 1};
}

const Sources::Buffer& Sources::buffer_of(Origin origin) const {
  return *(std::ranges::upper_bound(buffers_, origin, {}, &Buffer::base) - 1);
}

// A line of an expansion is shown as expanded, under the number of the line that it came from.
Diagnostic Sources::locate(Origin origin, std::string message, Severity severity) const {
  const Buffer* buffer = &buffer_of(origin);
  Diagnostic diagnostic = buffer->file->diagnose(origin - buffer->base, std::move(message), severity);
  while (const auto body = buffer->body) {
    buffer = &buffer_of(*body);
    diagnostic.line += buffer->file->position(*body - buffer->base).line - 1;
    diagnostic.file = buffer->file->name();
  }
  return diagnostic;
}

Diagnostic Sources::diagnose(Origin origin, std::string message, Severity severity) const {
  Diagnostic diagnostic = locate(origin, std::move(message), severity);
  for (const Buffer* buffer = &buffer_of(origin); buffer->cause; buffer = &buffer_of(*buffer->cause)) {
    if (diagnostic.notes.size() == max_notes) diagnostic.notes.pop_back();
    diagnostic.notes.push_back(
        locate(*buffer->cause, buffer->body ? "expanded here" : "included here", Severity::Note));
  }
  return diagnostic;
}

Origin Sources::in_root(Origin origin) const {
  while (const auto cause = buffer_of(origin).cause) origin = *cause;
  return origin;
}

}  // namespace lockstep::mc
