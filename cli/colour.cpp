#include "cli/colour.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>

namespace lockstep::cli {
namespace {

struct Label {
  std::string_view text;
  /// An ANSI foreground colour.
  int colour;
};

constexpr std::array<Label, 5> labels = {
    {{"error:", 31}, {"warning:", 35}, {"note:", 36}, {"PASS:", 32}, {"FAIL:", 31}}};

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// A label starts its line, or follows the place that does.
std::string coloured(std::string_view line) {
  const size_t place_end = line.find(": ");
  for (const size_t start : {size_t{0}, place_end == std::string_view::npos ? 0 : place_end + 2}) {
    for (const auto& [text, colour] : labels) {
      if (!line.substr(start).starts_with(text)) continue;
      return fmt::format("{}\x1b[1;{}m{}\x1b[0m{}", line.substr(0, start), colour, text,
                         line.substr(start + text.size()));
    }
  }
  return std::string(line);
}

}  // namespace

void print_coloured(std::FILE* stream, std::string_view text) {
  const bool has_colour = isatty(fileno(stream)) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    const std::string shown = has_colour ? coloured(line) : std::string(line);
    std::fwrite(shown.data(), 1, shown.size(), stream);
    text.remove_prefix(line.size());
  }
}

}  // namespace lockstep::cli
