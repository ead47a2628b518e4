#include "fuzz/campaign/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

constexpr std::chrono::milliseconds terminal_interval(100);
constexpr std::chrono::seconds log_interval(30);
constexpr size_t bar_width = 24;
constexpr std::string_view clear_line = "\r\x1b[K";

}  // namespace

Progress::Progress(std::string label, uint64_t total, uint64_t already_done)
    : label_(std::move(label)),
      total_(total),
      done_(already_done),
      done_at_start_(already_done),
      on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (on_terminal_ && shown_ != start_) std::fwrite(clear_line.data(), 1, clear_line.size(), stderr);
}

void Progress::advance(size_t findings) {
  ++done_;
  const Clock::time_point now = Clock::now();
  if (now - shown_ < (on_terminal_ ? terminal_interval : log_interval)) return;
  shown_ = now;
  const double share = static_cast<double>(done_) / static_cast<double>(total_);
  const double pace = std::chrono::duration<double>(now - start_).count() / static_cast<double>(done_ - done_at_start_);
  const auto left = static_cast<uint64_t>(pace * static_cast<double>(total_ - done_));
  const std::string state = fmt::format("{:5.1f}%, {}:{:02} left, {}", 100 * share, left / 60, left % 60,
                                        reports::counted(findings, "finding"));
  if (on_terminal_) {
    const std::string bar(static_cast<size_t>(share * bar_width), '#');
    fmt::print(stderr, "{}{} [{:.<{}}] {}", clear_line, label_, bar, bar_width, state);
  } else {
    fmt::print(stderr, "{}: {}\n", label_, state);
  }
}

}  // namespace lockstep::fuzz
