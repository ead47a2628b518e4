#pragma once

#include <memory>
#include <span>

#include "backend/sched/frontier.hpp"

namespace lockstep::sched {

/// Decides which of the ready instructions comes next. To add one, derive from this in strategies.cpp, and give it a
/// StrategyKind and a name in options.hpp.
class Strategy {
 public:
  virtual ~Strategy() = default;

  /// Unless a flag chooses one, each is tried, and the best schedule is kept.
  virtual std::span<const Direction> directions() const = 0;
  /// Whether the source order stays where it takes fewer cycles, or fewer registers when there are too few; and whether
  /// a phi is kept apart from its next value.
  virtual bool is_cautious() const { return false; }
  /// Called before each region.
  virtual void enter(const Graph& /*graph*/) {}
  /// The candidates with the best score by the first are compared by the second, and so on. The list must tell any two
  /// apart, which SourceOrder does.
  virtual std::span<const Criterion> criteria(const Frontier& frontier) const = 0;
  /// The score for Criterion::Preference.
  virtual int preference(NodeIndex /*node*/) { return 0; }
};

std::unique_ptr<Strategy> make_strategy(StrategyKind kind, uint64_t seed);

}  // namespace lockstep::sched
