#pragma once

#include <span>

#include "backend/sched/dependences.hpp"
#include "backend/sched/list_scheduler.hpp"

namespace lockstep::sched {

/// All that was found and tried for one region. It lasts only for the call that shows it.
struct RegionReport {
  const mir::Function& function;
  const Processor& processor;
  const Region& region;
  bool is_allocated;
  const Graph& graph;
  /// The source order comes first.
  std::span<const Schedule> attempts;
  const Schedule& chosen;
};

class Observer {
 public:
  virtual ~Observer() = default;
  virtual void scheduled(const RegionReport& report) = 0;
};

}  // namespace lockstep::sched
