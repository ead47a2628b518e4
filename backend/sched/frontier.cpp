#include "backend/sched/frontier.hpp"

#include <algorithm>
#include <stdexcept>

namespace lockstep::sched {

namespace {

constexpr size_t usual_region_size = 32;

}  // namespace

void Frontier::reset(const Graph& graph, const RegionValues* values) {
  graph_ = &graph;
  pipeline_.reset(side_);
  tracks_pressure_ = values != nullptr;
  if (tracks_pressure_) pressure_.reset(*values, side_);
  states_.clear();
  ready_.clear();
  taken_.clear();
  const size_t room = std::max(graph.nodes.size(), usual_region_size);
  states_.reserve(room);
  ready_.reserve(room);
  taken_.reserve(room);
  next_in_cluster_ = no_node;
  has_fusion_ = false;
  demand_.assign(processor_.resources().size(), 0);
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    const Node& node = graph.nodes[index];
    // Seen from the bottom, an instruction cannot issue nearer to the end than its own latency.
    append(states_, {side_ == Side::Top ? 0 : node.last_result, static_cast<int>(graph.backward(index, side_).size())});
    if (states_.back().waits_for == 0) ready_.push_back(index);
    processor_.add_demand(*node.timing, 1, demand_);
    has_fusion_ |= node.fused.after != no_node;
  }
  critical_resource_.reset();
}

void Frontier::withdraw(NodeIndex node) {
  states_[node].is_scheduled = true;
  if (const auto place = std::ranges::find(ready_, node); place != ready_.end()) ready_.erase(place);
  processor_.add_demand(*graph_->nodes[node].timing, -1, demand_);
  critical_resource_.reset();
}

void Frontier::take(NodeIndex node) {
  withdraw(node);
  taken_.push_back(node);
  const int start = pipeline_.issue(graph_->nodes[node], states_[node].operands_ready);
  if (tracks_pressure_) pressure_.advance(node);
  if (graph_->nodes[node].accesses_memory) next_in_cluster_ = graph_->nodes[node].clustered.next(side_);
  for (const Edge& edge : graph_->onward(node, side_)) {
    State& next = states_[edge.far_end(side_)];
    if (edge.carries_value) next.operands_ready = std::max(next.operands_ready, start + edge.latency);
    if (--next.waits_for == 0 && !next.is_scheduled) ready_.push_back(edge.far_end(side_));
  }
}

int Frontier::path_left(NodeIndex node) const {
  const Node& each = graph_->nodes[node];
  return side_ == Side::Top ? each.height + each.urgency : each.depth - each.urgency;
}

size_t Frontier::critical_resource() const {
  if (critical_resource_) return *critical_resource_;
  const std::span<const tables::ResourceRow> resources = processor_.resources();
  size_t worst = 0;
  for (size_t index = 1; index < demand_.size(); ++index) {
    if (demand_[index] * resources[worst].units.count > demand_[worst] * resources[index].units.count) worst = index;
  }
  critical_resource_ = worst;
  return worst;
}

bool Frontier::is_latency_bound() const {
  if (demand_.empty()) return true;
  const int cycles = demand_[critical_resource()] / static_cast<int>(processor_.units(critical_resource()).size());
  return std::ranges::any_of(ready_, [&](NodeIndex node) { return path_left(node) >= cycles; });
}

bool Frontier::uses_critical_resource(NodeIndex node) const {
  if (demand_.empty()) return false;
  const std::span<const uint16_t> critical = processor_.units(critical_resource());
  return std::ranges::any_of(processor_.uses(*graph_->nodes[node].timing), [&](tables::ResourceUse use) {
    return std::ranges::includes(critical, processor_.units(use.resource));
  });
}

int Frontier::fusion_score(NodeIndex node) const {
  if (!taken_.empty() && graph_->nodes[taken_.back()].fused.next(side_) == node) return -1;
  const NodeIndex partner = graph_->nodes[node].fused.next(side_);
  if (partner == no_node) return 0;
  const auto leads_to_partner = [&](const Edge& edge) { return edge.far_end(side_) == partner; };
  return std::ranges::count_if(graph_->onward(node, side_), leads_to_partner) < states_[partner].waits_for ? 1 : 0;
}

bool Frontier::may_decide(Criterion criterion) const {
  // No instruction that has a rival makes more values live than this.
  constexpr int most_values = tables::max_operands;
  switch (criterion) {
    case Criterion::Fusion: return has_fusion_;
    case Criterion::Pressure: return tracks_pressure_ && pressure_.room() < most_values;
    case Criterion::Cluster: return next_in_cluster_ != no_node;
    default: return true;
  }
}

int Frontier::score(Criterion criterion, NodeIndex node) const {
  switch (criterion) {
    case Criterion::Fusion: return fusion_score(node);
    case Criterion::Pressure: return tracks_pressure_ ? pressure_.excess_after(node) : 0;
    case Criterion::Stall: return earliest(node).cycle - pipeline_.cycle();
    case Criterion::Cluster: return node == next_in_cluster_ ? -1 : 0;
    case Criterion::CyclicPath: return !graph_->nodes[node].is_recurrent ? 0 : side_ == Side::Top ? -1 : 1;
    case Criterion::Latency: return -path_left(node);
    case Criterion::Resource: return uses_critical_resource(node) ? -1 : 0;
    case Criterion::SourceOrder: return side_ == Side::Top ? node : static_cast<int>(states_.size()) - 1 - node;
    case Criterion::Preference: break;
  }
  throw std::logic_error("only a strategy knows its preference");
}

}  // namespace lockstep::sched
