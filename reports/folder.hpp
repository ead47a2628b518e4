#pragma once

#include <string>
#include <vector>

#include "reports/result.hpp"

namespace lockstep::reports {

constexpr std::string_view campaign_state_name = "campaign.state";

/// The folder that a run writes, locked against other runs. Nothing in it is replaced or removed unless an earlier
/// run wrote it. Every failure throws InputError.
class ReportFolder {
 public:
  /// Creates the folder if need be. Open it before the run, so that a bad path costs no time.
  /// Only a campaign may open a folder that holds a campaign's state.
  explicit ReportFolder(const std::string& path, bool of_campaign = false);
  ReportFolder(const ReportFolder&) = delete;
  ReportFolder& operator=(const ReportFolder&) = delete;
  ~ReportFolder();

  /// Absolute.
  const std::string& path() const { return path_; }
  /// Writes the findings' folders, index.html and report.json, each file whole or not at all; then removes the
  /// findings that only the report before had.
  void write(const Report& report);

 private:
  std::string path_;
  std::vector<std::string> case_files_;
  int lock_ = -1;
};

}  // namespace lockstep::reports
