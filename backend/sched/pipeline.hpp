#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backend/sched/graph.hpp"
#include "backend/sched/processor.hpp"

namespace lockstep::sched {

/// Why an instruction does not issue in the same cycle as the one before it.
enum class Wait : uint8_t { Nothing, Width, Operands, Resource, WriteBack, Window, Queue };

struct Issue {
  /// When it leaves the instruction stream. An out-of-order core may start it later.
  int cycle = 0;
  Wait wait = Wait::Nothing;
  /// The one whose units or queue it waits for.
  uint8_t resource = 0;
};

/// A unit, and the cycles for which an instruction holds it.
struct Holding {
  uint16_t unit;
  int first;
  int count;
};

struct Execution {
  Issue issue;
  int start = 0;
  std::vector<Holding> holdings;
};

/// A core's state as instructions pass through it. From the bottom of a region, cycles count backwards from its end.
class Pipeline {
 public:
  explicit Pipeline(const Processor& processor);

  void reset(Side side);
  int cycle() const { return cycle_; }
  Issue earliest(const Node& node, int operands_ready) const;
  /// Gives the cycle in which it starts.
  int issue(const Node& node, int operands_ready, Execution* record = nullptr);

  /// The cycle of the last result when the nodes run in this order, from an idle core. `timeline` is indexed by node.
  int run(const Graph& graph, std::span<const NodeIndex> order, std::vector<Execution>* timeline = nullptr);

 private:
  bool is_buffered(size_t resource) const;
  uint16_t first_free_unit(size_t resource) const;
  int free_at(uint16_t unit, int cycles) const;
  /// Of a buffered resource: a unit that is idle for all those cycles, or -1.
  int idle_unit(tables::ResourceUse use, int first) const;
  Holding hold_in_order(tables::ResourceUse use, int start);
  Holding hold_out_of_order(tables::ResourceUse use, int start);
  void take_issue_slots(const tables::TimingRow& timing, int cycle);

  const Processor& processor_;
  const tables::MachineModelRow& model_;
  Side side_ = Side::Top;
  int cycle_ = 0;
  int slots_taken_ = 0;
  /// In an in-order core: the cycle of the latest result, from the top, or of the earliest, from the bottom.
  int write_back_ = 0;
  /// For each unit: the cycle at which it is released, from the top, or at which it was last taken, from the bottom.
  std::vector<int> unit_marks_;
  /// In an out-of-order core: whether each unit is held in each cycle; when each micro-operation retires; and for each
  /// resource, when its users start, in ascending order.
  std::vector<bool> held_;
  std::vector<int> retirements_;
  std::vector<std::vector<int>> starts_;
  /// For `run`: when each node's operands are ready.
  std::vector<int> ready_;
};

}  // namespace lockstep::sched
