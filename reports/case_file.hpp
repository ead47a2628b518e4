#pragma once

#include <string>
#include <string_view>

#include "reports/result.hpp"

namespace lockstep::reports {

/// A stored case. Its first line, `; lockstep-case VERSION CHECK`, is a comment to every reader but this one.
struct CaseFile {
  /// Empty if the file has no such line.
  std::string check;
  Case input;
};

constexpr int case_version = 1;

/// Throws InputError.
CaseFile read_case_file(const std::string& path);
std::string_view without_case_header(std::string_view text);
std::string format_case_file(std::string_view check, const Case& input);

}  // namespace lockstep::reports
