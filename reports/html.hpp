#pragma once

#include <string>
#include <string_view>

#include "reports/result.hpp"

namespace lockstep::reports {

/// One page that needs no other file and runs no script, for a report that lies in `folder`.
std::string to_html(const Report& report, const std::string& folder);
bool is_our_page(std::string_view html);

}  // namespace lockstep::reports
