#pragma once

#include <string>

#include "backend/sched/options.hpp"
#include "cli/flags.hpp"

namespace lockstep::cli {

/// Adds llc's -misched flags to a command. Make it before `Flags::parse`, and ask for the options after.
class SchedulingFlags {
 public:
  explicit SchedulingFlags(Flags& flags);
  SchedulingFlags(const SchedulingFlags&) = delete;
  SchedulingFlags& operator=(const SchedulingFlags&) = delete;

  /// Throws InputError for flags that contradict each other.
  sched::Options options() const;

 private:
  std::optional<sched::Direction> older_direction() const;

  const Flags& flags_;
  sched::Options options_;
  bool after_allocation_ = false;
  bool post_ra_ = false;
  bool top_down_ = false;
  bool bottom_up_ = false;
  std::string strategy_ = "default";
  std::string direction_before_;
  std::string direction_after_;
  std::string dropped_;
};

}  // namespace lockstep::cli
