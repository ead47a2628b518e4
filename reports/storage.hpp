#pragma once

// The stored forms of results. reports/report.schema.json describes report.json, and reports/load.hpp reads it.

#include <array>
#include <string>
#include <string_view>

#include "reports/checkpoint.hpp"
#include "reports/result.hpp"

namespace lockstep::reports {

struct Review;

constexpr int schema_version = 1;
constexpr std::string_view generator_name = "lockstep";
/// By Formula::Kind.
constexpr std::array<std::string_view, 8> formula_names = {"fixed", "mean", "p99",   "max",
                                                           "ratio", "met",  "total", "score"};

/// Exact to the byte, for passing a tally between processes.
std::string pack(const Tally& tally);
Tally unpack_tally(std::string_view bytes);

/// report.json, for a report that lies in `folder`.
std::string to_json(const Report& report, const std::string& folder, const Review& review);
/// What the page's script draws: report.json with each finding's case, every text printable and cut to a length that a
/// browser lays out quickly, and no '<'.
std::string to_page_data(const Report& report, const std::string& folder, const Review& review);

}  // namespace lockstep::reports
