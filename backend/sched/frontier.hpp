#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "backend/sched/pipeline.hpp"
#include "backend/sched/pressure.hpp"

namespace lockstep::sched {

/// What candidates are compared by. Each gives a score, and the least is the best.
enum class Criterion : uint8_t {
  /// -1 for the partner of the last instruction, and 1 for one whose own partner could not follow it yet.
  Fusion,
  /// The live values beyond the registers, once it is scheduled.
  Pressure,
  /// The cycles until it can issue.
  Stall,
  /// -1 for the neighbour in memory of the last access.
  Cluster,
  /// -1 on the longest cycle of dependences round a loop.
  CyclicPath,
  /// The longest path from it to the far end of the region, negated.
  Latency,
  /// -1 if it uses the resource with the most work left for each unit.
  Resource,
  /// The strategy's own score.
  Preference,
  SourceOrder,
};

inline constexpr std::array<std::string_view, 9> criterion_names = {
    "fusion",  "register pressure", "stall",      "clustering",  "cyclic path",
    "latency", "critical resource", "preference", "source order"};

/// The growing edge of a schedule at one side of a region: what could come next, and what each would cost.
class Frontier {
 public:
  Frontier(const Processor& processor, Side side) : processor_(processor), side_(side), pipeline_(processor) {}

  /// Register pressure is ignored if `values` is null.
  void reset(const Graph& graph, const RegionValues* values);
  /// Schedules a ready node on this side.
  void take(NodeIndex node);
  /// The node is no longer a candidate: this side or the other has scheduled it.
  void withdraw(NodeIndex node);

  Side side() const { return side_; }
  const Graph& graph() const { return *graph_; }
  const tables::MachineModelRow& model() const { return processor_.model; }
  std::span<const NodeIndex> ready() const { return ready_; }
  /// In the order of their scheduling.
  std::span<const NodeIndex> taken() const { return taken_; }
  Issue earliest(NodeIndex node) const { return pipeline_.earliest(graph_->nodes[node], states_[node].operands_ready); }
  /// False if it is plain that all the ready nodes have the same score.
  bool may_decide(Criterion criterion) const;
  /// Of any criterion but Preference.
  int score(Criterion criterion, NodeIndex node) const;

  bool is_short_of_registers() const { return tracks_pressure_ && pressure_.room() <= 0; }
  /// The longest path that is left takes at least as long as the work that is left for any resource.
  bool is_latency_bound() const;

 private:
  struct State {
    int operands_ready = 0;
    /// The edges to it from nodes that this side has yet to take.
    int waits_for = 0;
    bool is_scheduled = false;
  };

  size_t critical_resource() const;
  int path_left(NodeIndex node) const;
  int fusion_score(NodeIndex node) const;
  bool uses_critical_resource(NodeIndex node) const;

  const Processor& processor_;
  const Side side_;
  const Graph* graph_ = nullptr;
  Pipeline pipeline_;
  Pressure pressure_;
  bool tracks_pressure_ = false;
  std::vector<State> states_;
  std::vector<NodeIndex> ready_;
  std::vector<NodeIndex> taken_;
  NodeIndex next_in_cluster_ = no_node;
  /// For each resource, the cycles that the unscheduled nodes need.
  std::vector<int> demand_;
  /// Found when it is first asked for, since most steps have only one candidate.
  mutable std::optional<size_t> critical_resource_;
  bool has_fusion_ = false;
};

}  // namespace lockstep::sched
