#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "fuzz/triage/shape.hpp"
#include "reports/result.hpp"

namespace lockstep::fuzz {

/// The findings that the user has accepted. docs/triage.md has the format.
class KnownFindings {
 public:
  /// The file in a finding's folder that lists it.
  static constexpr std::string_view entry_name = "known.txt";

  /// Adds a list, or every finding under a folder. Throws InputError.
  void read(const std::string& path);
  /// Why it is accepted, by its id or by one of its patterns. Empty if it is not.
  std::string reason(std::string_view check, const reports::Finding& finding) const;

 private:
  void read_list(const std::string& path);
  void read_folder(const std::string& path);

  std::map<std::string, std::string> reasons_by_id_;
  std::vector<std::pair<Pattern, std::string>> patterns_;
};

/// A list that holds just this finding.
std::string format_known_entry(std::string_view check, const reports::Finding& finding);

}  // namespace lockstep::fuzz
