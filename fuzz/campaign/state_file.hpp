#pragma once

#include <optional>
#include <string>

#include "fuzz/campaign/record.hpp"

namespace lockstep::fuzz {

constexpr int campaign_version = 1;

/// Nothing if the folder holds no campaign. Throws InputError if the file is damaged, or of a later version.
std::optional<CampaignRecord> read_campaign(const std::string& folder);
/// Replaces the file whole or not at all. Throws InputError.
void write_campaign(const std::string& folder, const CampaignRecord& record);

}  // namespace lockstep::fuzz
