#pragma once

#include <chrono>
#include <set>
#include <string>

#include "backend/support/diagnostic.hpp"
#include "fuzz/campaign/campaign.hpp"
#include "fuzz/campaign/progress.hpp"
#include "reports/folder.hpp"

namespace lockstep::fuzz {

/// Keeps a running campaign's folder up to date, and says how it is getting on.
class Keeper {
 public:
  /// `report` has all but the results. `corpus_folder` is where kept cases go.
  Keeper(Campaign& campaign, reports::Report& report, reports::ReportFolder& folder, std::string corpus_folder);
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper();

  /// Runs the campaign, and leaves its results in the report and the folder. If the folder cannot be written, it saves
  /// what it can and throws InputError.
  void run();

 private:
  using Clock = std::chrono::steady_clock;

  void glance();
  void save();
  void announce_findings();
  void rescue(const InputError& failure);
  std::string state() const;

  Campaign& campaign_;
  reports::Report& report_;
  reports::ReportFolder& folder_;
  std::string corpus_folder_;
  /// A nameless file that holds room on the disk for a last save; or -1.
  int reserve_;
  StatusLine status_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point saved_ = start_;
  Clock::duration save_cost_{};
  uint64_t saved_news_ = 0;
  /// By check.
  reports::ByName<size_t> saved_cases_;
  std::set<std::string> announced_;
};

}  // namespace lockstep::fuzz
