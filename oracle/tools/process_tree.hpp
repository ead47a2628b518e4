#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace lockstep::oracle {

/// A process, its descendants and the rest of its group, at one moment. A compiler is often a wrapper's child.
struct ProcessTree {
  std::vector<pid_t> members;
  /// With the children that they have reaped.
  double cpu_seconds = 0;
  uint64_t resident_bytes = 0;
  /// Whether any is running, or waiting for a core or a disk.
  bool is_busy = false;
};

ProcessTree survey_process_tree(pid_t root);

}  // namespace lockstep::oracle
