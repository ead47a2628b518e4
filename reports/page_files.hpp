#pragma once

// The files of reports/page/, which the build embeds.

#include <string_view>

namespace lockstep::reports {

extern const std::string_view page_template;
extern const std::string_view page_style;
extern const std::string_view page_script;

}  // namespace lockstep::reports
