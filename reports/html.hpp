#pragma once

#include <string>
#include <string_view>

#include "reports/review.hpp"

namespace lockstep::reports {

/// One page that needs no other file and no network, for a report that lies in `folder`.
std::string to_html(const Report& report, const std::string& folder, const Review& review);
bool is_our_page(std::string_view html);

}  // namespace lockstep::reports
