#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace lockstep::fuzz {

/// Shows on standard error how far a run has come: a live bar on a terminal, and a plain line now and then in a log.
class Progress {
 public:
  Progress(std::string label, uint64_t total, uint64_t already_done = 0);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(size_t findings);

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  uint64_t total_;
  uint64_t done_;
  uint64_t done_at_start_;
  bool on_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_ = start_;
};

}  // namespace lockstep::fuzz
