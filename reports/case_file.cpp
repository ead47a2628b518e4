#include "reports/case_file.hpp"

#include <fmt/core.h>

#include <sstream>

#include "backend/support/source.hpp"

namespace lockstep::reports {
namespace {

constexpr std::string_view marker = "; lockstep-case ";

}  // namespace

CaseFile read_case_file(const std::string& path) {
  const SourceFile source = SourceFile::read(path);
  CaseFile file{.input = {path, std::string(source.text())}};
  if (!source.text().starts_with(marker)) return file;
  std::istringstream fields{std::string(source.line_text(1).substr(marker.size()))};
  int version = 0;
  if (!(fields >> version >> file.check)) {
    throw InputError(source.diagnose(marker.size(), "expected a version and a check, as in '1 encoding'"));
  }
  if (version != case_version) {
    throw InputError(source.diagnose(
        marker.size(), fmt::format("this case has format {}, and this lockstep reads {}", version, case_version)));
  }
  return file;
}

std::string_view without_case_header(std::string_view text) {
  if (text.starts_with(marker)) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text;
}

std::string format_case_file(std::string_view check, const Case& input) {
  return fmt::format("{}{} {}\n{}", marker, case_version, check, without_case_header(input.text));
}

}  // namespace lockstep::reports
