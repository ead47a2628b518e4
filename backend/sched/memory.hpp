#pragma once

#include <bitset>
#include <vector>

#include "backend/sched/graph.hpp"

namespace lockstep::sched {

struct Access {
  NodeIndex node = 0;
  bool is_store = false;
  /// `memory.bytes` is zero unless the address is known to be `base + offset`.
  mir::MemoryAccess memory;
  mir::Operand base;
  /// The node that last wrote a physical base register.
  NodeIndex base_writer = no_node;
  int64_t offset = 0;
};

/// Orders the memory accesses of a region, and pairs those that are neighbours in memory.
class MemoryOrder {
 public:
  explicit MemoryOrder(const mir::Function& function) : function_(function) {}

  void clear() { accesses_.clear(); }
  /// Gives the earlier accesses that it must follow, but for those that it follows through another. Valid until the
  /// next call.
  std::span<const Access> add(const Access& access);
  /// Pairs the last access with an earlier one.
  void cluster(std::vector<Node>& nodes) const;

 private:
  struct Entry {
    Access access;
    /// The entries that it follows, directly or not.
    std::bitset<max_region_size> follows;
  };

  bool conflict(const Access& first, const Access& second) const;

  const mir::Function& function_;
  std::vector<Entry> accesses_;
  std::vector<Access> conflicts_;
};

}  // namespace lockstep::sched
