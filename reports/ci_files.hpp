#pragma once

// The two files that a CI service shows: junit.xml in its dashboard, and summary.md in a pull request.

#include <string>
#include <string_view>

#include "reports/review.hpp"

namespace lockstep::reports {

/// Both files hold this comment, by which a later run knows that it may replace them.
constexpr std::string_view our_mark = "<!-- Written by lockstep. -->";

std::string to_junit(const Report& report, const std::string& folder, const Review& review);
/// Short enough for a comment on GitHub, however many findings there are.
std::string to_markdown(const Report& report, const std::string& folder, const Review& review);

}  // namespace lockstep::reports
