#pragma once

// The stored forms of results. This is the only part of the project's reports that knows JSON.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

/// What a run that was cut short has settled: the cases that had no finding, and their merged tally.
struct Checkpoint {
  struct Progress {
    std::vector<bool> settled;
    Tally tally;
    double cpu_seconds = 0;
  };

  /// Whatever must be the same in the run that goes on.
  ByName<std::string> settings;
  /// The known divergences that the settled cases may have leant on. A later run may only add to them.
  std::vector<std::string> divergences;
  ByName<Progress> checks;
};

std::string to_json(const Checkpoint& checkpoint);
/// Throws InputError.
Checkpoint read_checkpoint(const std::string& path);

}  // namespace lockstep::reports
