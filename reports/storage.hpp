#pragma once

// The stored forms of results.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/checkpoint.hpp"
#include "reports/result.hpp"

namespace lockstep::reports {

constexpr int schema_version = 1;

/// Exact to the byte, for passing a tally between processes.
std::string pack(const Tally& tally);
Tally unpack_tally(std::string_view bytes);

/// report.json, for a report that lies in `folder`.
std::string to_json(const Report& report, const std::string& folder);

/// The `file` of each finding. Empty if the text is no report of ours in this schema.
std::optional<std::vector<std::string>> finding_files(std::string_view json);

}  // namespace lockstep::reports
