#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <vector>

namespace lockstep {

enum class Severity : uint8_t { Error, Warning, Note };

/// A message that owns all it shows, so it can outlive the source. Any part of the place may be absent.
struct Diagnostic {
  Severity severity = Severity::Error;
  std::string message;
  std::string file;
  uint32_t line = 0;
  uint32_t column = 0;
  std::string source_line;
  std::vector<Diagnostic> notes;
};

/// `file:line:column: error: message`, the source line with a caret, then the notes. Ends with a line break.
std::string render(const Diagnostic& diagnostic);

/// Writes the rendered diagnostic to standard error.
void report(const Diagnostic& diagnostic);

/// The user's input or flags are wrong. Our own faults are `std::logic_error`, never this.
class InputError : public std::exception {
 public:
  explicit InputError(std::string message) : InputError(Diagnostic{.message = std::move(message)}) {}
  explicit InputError(Diagnostic diagnostic) : InputError(std::vector{std::move(diagnostic)}) {}
  explicit InputError(std::vector<Diagnostic> diagnostics);

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
  /// Every diagnostic, rendered.
  const char* what() const noexcept override { return rendered_.c_str(); }

 private:
  std::vector<Diagnostic> diagnostics_;
  std::string rendered_;
};

}  // namespace lockstep
