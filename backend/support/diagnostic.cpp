#include "backend/support/diagnostic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <string_view>

namespace lockstep {
namespace {

constexpr size_t excerpt_width = 240;

std::string_view label(Severity severity) {
  switch (severity) {
    case Severity::Error: return "error";
    case Severity::Warning: return "warning";
    case Severity::Note: return "note";
  }
  return {};
}

// Control bytes from the user's file must not reach their terminal as commands.
std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](unsigned char c) { return (c < ' ' && c != '\t' && c != '\n') || c == 0x7f; }, '?');
  return result;
}

std::string excerpt(std::string_view line, uint32_t column) {
  const size_t caret = std::min<size_t>(column == 0 ? 0 : column - 1, line.size());
  const size_t start = caret < excerpt_width ? 0 : caret - excerpt_width / 2;
  const std::string shown = printable(line.substr(start, excerpt_width));
  if (column == 0) return shown + '\n';
  std::string indent = shown.substr(0, caret - start);
  std::ranges::replace_if(indent, [](char c) { return c != '\t'; }, ' ');
  return fmt::format("{}\n{}^\n", shown, indent);
}

}  // namespace

std::string render(const Diagnostic& diagnostic) {
  std::string text = printable(diagnostic.file);
  if (diagnostic.line != 0) text += fmt::format(":{}", diagnostic.line);
  if (diagnostic.column != 0) text += fmt::format(":{}", diagnostic.column);
  if (!text.empty()) text += ": ";
  text += fmt::format("{}: {}\n", label(diagnostic.severity), printable(diagnostic.message));
  if (!diagnostic.source_line.empty()) text += excerpt(diagnostic.source_line, diagnostic.column);
  for (const Diagnostic& note : diagnostic.notes) text += render(note);
  return text;
}

void report(const Diagnostic& diagnostic) { std::fputs(render(diagnostic).c_str(), stderr); }

InputError::InputError(std::vector<Diagnostic> diagnostics) : diagnostics_(std::move(diagnostics)) {
  for (const Diagnostic& diagnostic : diagnostics_) rendered_ += render(diagnostic);
}

}  // namespace lockstep
