#pragma once

// A report set against earlier ones: what is new, what is gone, and how the figures have moved.

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "reports/result.hpp"

namespace lockstep::reports {

/// How far a figure may worsen, in percentage points.
struct Thresholds {
  double coverage_drop = 1;
  double inconclusive_rise = 1;
};

/// A finding that only the baseline has.
struct PastFinding {
  std::string id;
  std::string title;
  std::string summary;
};

/// A percentage that both reports have.
struct Change {
  std::string check;
  /// A catalogue's name, or "inconclusive".
  std::string name;
  double before = 0;
  double after = 0;
  /// It has worsened past its threshold.
  bool regressed = false;
};

struct Comparison {
  /// The baseline's folder.
  std::string baseline;
  /// The ids of the report's findings that the baseline has too, under that id or another.
  std::set<std::string> persisting;
  /// Their check ran to its end, with the tools that it had before.
  std::vector<PastFinding> fixed;
  /// Their absence shows nothing.
  std::vector<PastFinding> not_rechecked;
  std::vector<Change> changes;
  /// The checks, catalogues and tools that only the baseline has.
  std::vector<std::string> dropped;
};

/// One point of the trend.
struct Night {
  uint64_t started = 0;
  uint64_t seed = 0;
  uint64_t cases = 0;
  uint64_t findings = 0;
  uint64_t inconclusive = 0;
  /// In per cent, by catalogue.
  ByName<double> scores;
};

/// A folder that went into a merged report.
struct Source {
  std::string folder;
  std::string command;
};

/// What `lockstep report` adds to a report.
struct Review {
  std::optional<Comparison> comparison;
  /// The oldest first. Empty, or its last point is the report itself.
  std::vector<Night> trend;
  std::vector<Source> sources;
};

Comparison compare(const Report& report, const Report& baseline, const Thresholds& thresholds);

Night night_of(const Report& report);
/// Adds those of the earlier nights that the trend lacks, and keeps only the latest `max_nights`.
void extend_trend(std::vector<Night>& trend, const std::vector<Night>& earlier);
constexpr size_t max_nights = 120;

/// "2, 5-7". Empty unless the report is a merge that lacks some shards.
std::string missing_shards(const Report& report);
/// Neither interrupted nor short of a shard.
bool is_whole(const Report& report);
/// Null if it did not run.
const CheckResult* find_check(const Report& report, std::string_view name);

}  // namespace lockstep::reports
