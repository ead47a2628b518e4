#pragma once

#include <optional>
#include <vector>

#include "backend/sched/strategy.hpp"

namespace lockstep::sched {

/// One step of a schedule, as it is explained.
struct Decision {
  struct Loser {
    NodeIndex node;
    /// The other side's best candidate is a loser too.
    Side side;
    Criterion criterion;
    int score;
    int winning_score;
  };

  NodeIndex winner = no_node;
  Side side = Side::Top;
  Issue issue;
  /// In the order in which they dropped out.
  std::vector<Loser> losers;
};

struct Schedule {
  /// None for the source order.
  std::optional<Direction> direction;
  std::vector<NodeIndex> order;
  /// Empty unless they were asked for.
  std::vector<Decision> decisions;
  int cycles = 0;
  /// The most live values beyond the registers.
  int excess = 0;
  int fused_pairs = 0;
};

/// Orders regions by taking one ready instruction at a time, from either end or both.
class ListScheduler {
 public:
  ListScheduler(const Processor& processor, Strategy& strategy, bool explains)
      : strategy_(strategy), explains_(explains), top_(processor, Side::Top), bottom_(processor, Side::Bottom) {}

  /// Fills in the order and the decisions, for the schedule's direction. `values` may be null.
  void run(const Graph& graph, const RegionValues* values, Schedule& schedule);

 private:
  int score(const Frontier& frontier, Criterion criterion, NodeIndex node);
  Decision choose(const Frontier& frontier);
  Decision choose_side();

  Strategy& strategy_;
  const bool explains_;
  Frontier top_;
  Frontier bottom_;
  std::vector<std::pair<NodeIndex, int>> contenders_;
};

}  // namespace lockstep::sched
