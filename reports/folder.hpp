#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "reports/result.hpp"

namespace lockstep::reports {

struct Review;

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
  /// Writes the findings' folders and then the four files of the report, each whole or not at all; then removes the
  /// findings that only the report before had. A finding that has not changed since the last call costs no write.
  /// A report with no `started` gets its times from the opening of the folder.
  void write(Report report);
  void write(const Report& report, const Review& review);

 private:
  std::string path_;
  std::chrono::system_clock::time_point opened_ = std::chrono::system_clock::now();
  /// The files of the findings, relative to the folder, each with a hash of its bytes if this run wrote it.
  ByName<size_t> files_;
  int lock_ = -1;
};

}  // namespace lockstep::reports
