#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backend/sched/graph.hpp"
#include "backend/sched/processor.hpp"

namespace lockstep::sched {

/// The allocator computes it just before it is read, so until then it takes neither time nor a register.
bool is_free(const mir::Function& function, const tables::TargetTables& tables, mir::InstructionId id);

using BankCounts = IdVector<tables::Bank, int>;

/// The values that one region of a function in SSA form touches, and how many others are live around it.
///
/// Each value is taken to live for one unbroken stretch of the blocks, in the allocator's order. That can only
/// overstate the pressure, and takes linear time.
class RegionValues {
 public:
  RegionValues(const mir::Function& function, const tables::TargetTables& tables, const BankCounts& capacity);

  /// The region is the instructions of the block from `first` up to `last`.
  void enter(const Graph& graph, mir::BlockId block, size_t first, size_t last);

 private:
  friend class Pressure;
  static constexpr uint32_t none = ~uint32_t{0};

  struct Lifetime {
    mir::BlockId block;
    /// Positions count the instructions. A value with no start is free.
    uint32_t start = none;
    uint32_t end = 0;
    /// In values_, while a region that touches it is entered.
    uint32_t local = none;
  };
  struct Value {
    mir::VirtualRegister reg;
    tables::Bank bank;
    bool outlives_region = false;
    int readers = 0;
  };
  /// A node touches a value at most once.
  struct Touch {
    uint32_t value;
    bool is_write;
  };

  void find_lifetimes(const tables::TargetTables& tables);
  void add_touch(const mir::Operand& operand, size_t first_touch, uint32_t end);
  std::span<const Touch> touches(NodeIndex node) const {
    return std::span(touches_).subspan(first_touch_[node], first_touch_[node + 1] - first_touch_[node]);
  }

  const mir::Function& function_;
  const BankCounts& capacity_;
  IdVector<mir::BlockId, uint32_t> block_starts_;
  IdVector<mir::VirtualRegister, Lifetime> lifetimes_;
  /// How many values are live just before each position.
  IdVector<tables::Bank, std::vector<int>> live_;

  std::vector<Value> values_;
  std::vector<Touch> touches_;
  std::vector<uint32_t> first_touch_;
  BankCounts live_at_top_;
  BankCounts live_at_bottom_;
  /// Beyond this many, the region itself is likely to cause a spill.
  BankCounts limit_;
};

/// The number of live values at the edge of a schedule that grows from one side.
class Pressure {
 public:
  void reset(const RegionValues& region, Side side);
  void advance(NodeIndex node);
  /// By how many the limits would be exceeded if the node came next.
  int excess_after(NodeIndex node) const;
  /// The fewest registers that any bank has to spare.
  int room() const;
  /// The greatest excess at any point of this order.
  int peak_excess(const RegionValues& region, std::span<const NodeIndex> order);

 private:
  int change(const RegionValues::Touch& touch) const;

  const RegionValues* region_ = nullptr;
  Side side_ = Side::Top;
  BankCounts live_;
  /// For each value, how many of its readers this side has passed.
  std::vector<int> passed_;
};

}  // namespace lockstep::sched
