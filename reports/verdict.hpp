#pragma once

// What the terminal, the page, the summary and the exit status all say first. Its texts are not yet made printable.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reports/review.hpp"

namespace lockstep::reports {

enum class Novelty : uint8_t {
  New,
  /// The baseline has it too.
  Persisting,
  /// The user has accepted it.
  Known,
};
constexpr std::array<std::string_view, 3> novelty_names = {"new", "persisting", "known"};

/// It points into its report.
struct JudgedFinding {
  std::string_view check;
  const Finding* finding = nullptr;
  std::string id;
  Novelty novelty = Novelty::New;
};

struct Omission {
  std::string name;
  std::string reason;
};

enum class State : uint8_t { Pass, Fail, Incomplete };
constexpr std::array<std::string_view, 3> state_names = {"pass", "fail", "incomplete"};
constexpr std::array<std::string_view, 3> state_labels = {"PASS", "FAIL", "INCOMPLETE"};

struct Verdict {
  State state = State::Pass;
  /// "No findings in 12 cases".
  std::string headline;
  /// The new ones first, and of those the wrong values: nothing else would ever tell of them.
  std::vector<JudgedFinding> findings;
  size_t new_count = 0;
  /// One line for each figure that has worsened past its threshold.
  std::vector<std::string> regressions;
  /// The shards, checks and tools that should have run, or ran in the baseline.
  std::vector<Omission> not_run;
};

Verdict judge(const Report& report, const Review& review);

/// A finding in a list: "wrong-value: funnel shift (odd width)".
std::string finding_label(const Finding& finding);
/// What goes under that: its summary, and the compiler or oracle unless the summary names it.
std::string finding_note(const Finding& finding);

/// "99.2%". It says 100% only if all are met.
std::string format_percent(double percent);

}  // namespace lockstep::reports
