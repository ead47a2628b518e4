#include "fuzz/campaign/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

using namespace std::chrono_literals;

constexpr auto terminal_interval = 100ms;
// In a log, the lines come less often as the run gets longer.
constexpr auto first_log_interval = 10s;
constexpr auto last_log_interval = 60s;
constexpr size_t bar_width = 12;
constexpr size_t usual_columns = 80;

bool is_live_terminal() {
  const char* type = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (type == nullptr || std::string_view(type) != "dumb");
}

size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col != 0 ? size.ws_col : usual_columns;
}

std::string clock_time(double seconds) {
  const auto whole = static_cast<uint64_t>(std::min(seconds, 1e9));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

void print(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

StatusLine::StatusLine(std::string label, double share_at_start)
    : label_(std::move(label)), share_at_start_(share_at_start), is_live_(is_live_terminal()) {}

StatusLine::~StatusLine() { erase(); }

bool StatusLine::is_due() const {
  const auto log_interval = std::clamp<Clock::duration>(shown_ - start_, first_log_interval, last_log_interval);
  return Clock::now() - shown_ >= (is_live_ ? terminal_interval : log_interval);
}

void StatusLine::show(double share, std::string_view state) {
  shown_ = Clock::now();
  const double seconds = std::chrono::duration<double>(shown_ - start_).count();
  const std::string left =
      share > share_at_start_ ? clock_time(seconds * (1 - share) / (share - share_at_start_)) : "?";
  const std::string text = fmt::format("{:.0f}%, {} left, {}", 100 * share, left, state);
  if (!is_live_) return print(fmt::format("{}: {}\n", label_, text));
  const std::string bar(static_cast<size_t>(share * bar_width), '#');
  // A line that wrapped could not be drawn over. Blanks erase, so that no escape sequence is needed.
  const size_t width = terminal_columns() - 1;
  print(fmt::format("\r{:<{}.{}}", fmt::format("{} [{:.<{}}] {}", label_, bar, bar_width, text), width, width));
  is_drawn_ = true;
}

void StatusLine::announce(std::string_view line) {
  erase();
  print(fmt::format("{}: {}\n", label_, line));
}

void StatusLine::erase() {
  if (!std::exchange(is_drawn_, false)) return;
  std::fprintf(stderr, "\r%*s\r", static_cast<int>(terminal_columns() - 1), "");
}

Progress::Progress(std::string label, uint64_t total, uint64_t already_done)
    : total_(total), done_(already_done), status_(std::move(label), share()) {}

void Progress::advance(size_t findings) {
  ++done_;
  if (status_.is_due()) status_.show(share(), reports::counted(findings, "finding"));
}

}  // namespace lockstep::fuzz
