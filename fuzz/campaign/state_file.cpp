// The file is one line, `lockstep-campaign VERSION CHECKSUM`, and then the packed record.

#include "fuzz/campaign/state_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "backend/support/diagnostic.hpp"
#include "backend/support/file.hpp"
#include "fuzz/campaign/packing.hpp"
#include "reports/folder.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

constexpr std::string_view signature = "lockstep-campaign ";

std::string state_path(const std::string& folder) { return fmt::format("{}/{}", folder, reports::campaign_state_name); }

std::string first_line(std::string_view body) {
  return fmt::format("{}{} {}\n", signature, campaign_version, reports::hash_text(body));
}

}  // namespace

std::optional<CampaignRecord> read_campaign(const std::string& folder) {
  const std::string path = state_path(folder);
  if (access(path.c_str(), F_OK) != 0) return std::nullopt;
  const std::string bytes = read_file(path);
  const auto refusal = [&](std::string_view reason) {
    return InputError(
        {.message = fmt::format("{}; it is left as it is, so choose another --out", reason), .file = path});
  };
  if (!bytes.starts_with(signature)) throw refusal("this is no campaign's state");
  if (!bytes.starts_with(fmt::format("{}{} ", signature, campaign_version))) {
    throw refusal(fmt::format("this campaign is not in format {}, the one that this lockstep reads", campaign_version));
  }
  const std::string_view body = std::string_view(bytes).substr(bytes.find('\n') + 1);
  if (!bytes.starts_with(first_line(body))) throw refusal("the campaign's state is damaged");
  try {
    return unpacked<CampaignRecord>(body);
  } catch (const std::exception& error) {
    throw refusal(fmt::format("cannot read the campaign's state ({})", reports::printable(error.what())));
  }
}

// The new file has a fixed name, so that kills leave one stray file at most, and reaches the disk before it takes the
// old one's place, so that a machine's crash leaves one of the two.
void write_campaign(const std::string& folder, const CampaignRecord& record) {
  const std::string path = state_path(folder);
  const std::string next = path + ".next";
  const std::string body = packed(record);
  const std::string bytes = first_line(body) + body;
  std::FILE* file = std::fopen(next.c_str(), "wbe");
  bool written = file != nullptr && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                 std::fflush(file) == 0 && fdatasync(fileno(file)) == 0;
  written = file != nullptr && std::fclose(file) == 0 && written;
  if (written && std::rename(next.c_str(), path.c_str()) == 0) return;
  const std::string reason = std::strerror(errno);
  std::remove(next.c_str());
  throw InputError({.message = "cannot write the file: " + reason, .file = path});
}

}  // namespace lockstep::fuzz
