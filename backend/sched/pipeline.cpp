#include "backend/sched/pipeline.hpp"

#include <algorithm>

// An instruction issues in order, and an in-order core starts it at once. So it waits for its operands and its units,
// and until its results would not overtake earlier ones. An out-of-order core needs only room for it in the window and
// in the queue of each resource; it starts in the first cycle in which its operands are ready and its units idle.

namespace lockstep::sched {
namespace {

using tables::ResourceUse;

/// Earlier than any cycle, and far from overflow.
constexpr int long_ago = -(1 << 20);

}  // namespace

Pipeline::Pipeline(const Processor& processor)
    : processor_(processor),
      model_(processor.model),
      unit_marks_(model_.unit_count),
      starts_(model_.is_in_order() ? 0 : model_.resources.count) {}

void Pipeline::reset(Side side) {
  side_ = side;
  cycle_ = slots_taken_ = 0;
  write_back_ = long_ago;
  std::ranges::fill(unit_marks_, long_ago);
  held_.clear();
  retirements_.clear();
  for (std::vector<int>& starts : starts_) starts.clear();
}

bool Pipeline::is_buffered(size_t resource) const {
  return !model_.is_in_order() && processor_.resources()[resource].buffer_size != 0;
}

[[gnu::always_inline]] inline uint16_t Pipeline::first_free_unit(size_t resource) const {
  const std::span<const uint16_t> units = processor_.units(resource);
  uint16_t best = units.front();
  for (const uint16_t unit : units.subspan(1)) best = unit_marks_[unit] < unit_marks_[best] ? unit : best;
  return best;
}

int Pipeline::free_at(uint16_t unit, int cycles) const { return unit_marks_[unit] + (side_ == Side::Top ? 0 : cycles); }

Issue Pipeline::earliest(const Node& node, int operands_ready) const {
  const tables::TimingRow& timing = *node.timing;
  Issue issue{cycle_};
  const auto wait_until = [&](int cycle, Wait wait, uint8_t resource = 0) {
    if (cycle > issue.cycle) issue = {cycle, wait, resource};
  };
  const bool must_lead = side_ == Side::Top ? timing.begins_group : timing.ends_group;
  if (slots_taken_ != 0 && (must_lead || slots_taken_ + timing.micro_operations > model_.issue_width))
    wait_until(cycle_ + 1, Wait::Width);

  if (model_.is_in_order()) wait_until(operands_ready, Wait::Operands);
  for (const ResourceUse use : processor_.uses(timing)) {
    if (!is_buffered(use.resource)) {
      wait_until(operands_ready, Wait::Operands);
      wait_until(free_at(first_free_unit(use.resource), use.cycles), Wait::Resource, use.resource);
      continue;
    }
    const std::vector<int>& starts = starts_[use.resource];
    const int queue = processor_.resources()[use.resource].buffer_size;
    if (queue > 0 && std::ssize(starts) >= queue) wait_until(starts[starts.size() - queue], Wait::Queue, use.resource);
  }

  if (!model_.is_in_order()) {
    const size_t wanted = retirements_.size() + std::min<size_t>(timing.micro_operations, model_.buffer_size);
    if (wanted > model_.buffer_size) wait_until(retirements_[wanted - model_.buffer_size - 1], Wait::Window);
  } else if (!timing.retires_out_of_order) {
    wait_until(side_ == Side::Top ? write_back_ - node.first_result : write_back_ + node.last_result, Wait::WriteBack);
  }
  return issue;
}

void Pipeline::take_issue_slots(const tables::TimingRow& timing, int cycle) {
  slots_taken_ = (cycle == cycle_ ? slots_taken_ : 0) + timing.micro_operations;
  for (cycle_ = cycle; slots_taken_ > model_.issue_width; ++cycle_) slots_taken_ -= model_.issue_width;
  if (side_ == Side::Top ? timing.ends_group : timing.begins_group) slots_taken_ = model_.issue_width;
}

int Pipeline::idle_unit(ResourceUse use, int first) const {
  for (const uint16_t unit : processor_.units(use.resource)) {
    bool is_idle = true;
    for (int cycle = first; is_idle && cycle < first + use.cycles; ++cycle) {
      const size_t index = static_cast<size_t>(cycle) * model_.unit_count + unit;
      is_idle = index >= held_.size() || !held_[index];
    }
    if (is_idle) return unit;
  }
  return -1;
}

[[gnu::always_inline]] inline Holding Pipeline::hold_in_order(ResourceUse use, int start) {
  const uint16_t unit = first_free_unit(use.resource);
  // It is later than the start only if the instruction has itself just taken the unit, through a group.
  const int first = std::max(start, free_at(unit, use.cycles));
  unit_marks_[unit] = first + (side_ == Side::Top ? use.cycles : 0);
  return {unit, first, use.cycles};
}

Holding Pipeline::hold_out_of_order(ResourceUse use, int start) {
  std::vector<int>& starts = starts_[use.resource];
  starts.insert(std::ranges::upper_bound(starts, start), start);
  while (idle_unit(use, start) < 0) ++start;
  const uint16_t unit = idle_unit(use, start);
  held_.resize(std::max(held_.size(), static_cast<size_t>(start + use.cycles) * model_.unit_count));
  for (int cycle = start; cycle < start + use.cycles; ++cycle)
    held_[static_cast<size_t>(cycle) * model_.unit_count + unit] = true;
  return {unit, start, use.cycles};
}

[[gnu::flatten]] int Pipeline::issue(const Node& node, int operands_ready, Execution* record) {
  const tables::TimingRow& timing = *node.timing;
  const std::span<const ResourceUse> uses = processor_.uses(timing);
  const Issue issue = earliest(node, operands_ready);
  take_issue_slots(timing, issue.cycle);

  int start = std::max(issue.cycle, operands_ready);
  if (!model_.is_in_order()) {
    const auto is_blocked = [&](ResourceUse use) { return is_buffered(use.resource) && idle_unit(use, start) < 0; };
    while (std::ranges::any_of(uses, is_blocked)) ++start;
    const int retirement = std::max(start + node.last_result, retirements_.empty() ? 0 : retirements_.back());
    retirements_.insert(retirements_.end(), timing.micro_operations, retirement);
  } else if (!timing.retires_out_of_order) {
    write_back_ = side_ == Side::Top ? start + node.last_result : start - node.first_result;
  }
  if (record != nullptr) *record = {issue, start};
  for (const ResourceUse use : uses) {
    const Holding holding = is_buffered(use.resource) ? hold_out_of_order(use, start) : hold_in_order(use, start);
    if (record != nullptr) record->holdings.push_back(holding);
  }
  return start;
}

int Pipeline::run(const Graph& graph, std::span<const NodeIndex> order, std::vector<Execution>* timeline) {
  reset(Side::Top);
  ready_.assign(graph.nodes.size(), 0);
  if (timeline != nullptr) timeline->resize(graph.nodes.size());
  int end = 0;
  for (const NodeIndex index : order) {
    const int start = issue(graph.nodes[index], ready_[index], timeline == nullptr ? nullptr : &(*timeline)[index]);
    end = std::max(end, start + graph.nodes[index].last_result);
    for (const Edge& edge : graph.successors(index)) {
      if (edge.carries_value) ready_[edge.to] = std::max(ready_[edge.to], start + edge.latency);
    }
  }
  return end;
}

}  // namespace lockstep::sched
