#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/review.hpp"

namespace lockstep::reports {

struct StoredReport {
  /// As the user named it.
  std::string folder;
  /// Its findings' cases and files have their names, and no text until `load_cases`.
  Report report;
  std::vector<Night> trend;
};

/// Reads the report.json of a folder, or that file itself. Throws InputError if it is damaged or of a newer schema.
StoredReport load_report(const std::string& path);
/// Reads each finding's folder. The report warns of the cases that are absent.
void load_cases(StoredReport& stored);

/// The files in the findings' folders, relative to the report. Empty if the text is no report of ours in this schema.
std::optional<std::vector<std::string>> finding_files(std::string_view json);

}  // namespace lockstep::reports
