#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace lockstep::fuzz {

/// Shows on standard error how far a run has come: a live bar on a terminal, and a plain line now and then in a log.
/// A log that cannot be written does not stop the run.
class StatusLine {
 public:
  explicit StatusLine(std::string label, double share_at_start = 0);
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

  /// Whether it is time to `show` again.
  bool is_due() const;
  /// `share` is from 0 to 1.
  void show(double share, std::string_view state);
  /// A line that stays, on a terminal too.
  void announce(std::string_view line);

 private:
  using Clock = std::chrono::steady_clock;

  void erase();

  std::string label_;
  double share_at_start_;
  bool is_live_;
  bool is_drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_ = start_;
};

/// The status line of a run with a known number of cases.
class Progress {
 public:
  Progress(std::string label, uint64_t total, uint64_t already_done = 0);

  void advance(size_t findings);

 private:
  double share() const { return total_ == 0 ? 1 : static_cast<double>(done_) / static_cast<double>(total_); }

  uint64_t total_;
  uint64_t done_;
  StatusLine status_;
};

}  // namespace lockstep::fuzz
