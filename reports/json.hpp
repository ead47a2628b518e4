#pragma once

// The JSON that reports, checkpoints and workers' messages share. The loaders throw Json::exception.

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "reports/result.hpp"

namespace lockstep::reports {

using Json = nlohmann::json;

/// All of a tally but its findings.
Json store_counts(const Tally& tally);
Tally load_counts(const Json& stored);

Json store(const Tally& tally);
Tally load_tally(const Json& stored);

Json store(const std::vector<Detail>& details);
std::vector<Detail> load_details(const Json& stored);

Json store(const std::vector<Moment>& timeline);
std::vector<Moment> load_timeline(const Json& stored);

/// Ends with a line feed. Bytes that are not UTF-8 become U+FFFD.
std::string dump(const Json& json, int indent);

}  // namespace lockstep::reports
