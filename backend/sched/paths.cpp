#include "backend/sched/paths.hpp"

#include <algorithm>
#include <ranges>

namespace lockstep::sched {
namespace {

/// One conditional branch in so many is taken to be mispredicted.
constexpr int branches_per_misprediction = 8;
constexpr int unreachable = -1;

/// The longest path of values from each node to the goal.
void measure_distances(const Graph& graph, NodeIndex goal, std::vector<int>& distances) {
  distances.assign(graph.nodes.size(), unreachable);
  distances[goal] = 0;
  for (const Edge& edge : std::views::reverse(graph.edges)) {
    if (edge.carries_value && distances[edge.to] != unreachable)
      distances[edge.from] = std::max(distances[edge.from], distances[edge.to] + edge.latency);
  }
}

/// Marks the nodes of the longest cycle that takes one carried edge, and gives its length.
int mark_recurrence(Graph& graph) {
  std::ranges::stable_sort(graph.carried, {}, &Edge::from);
  std::vector<int> distances;
  const Edge* longest = nullptr;
  int length = 0;
  NodeIndex measured = no_node;
  for (const Edge& edge : graph.carried) {
    if (std::exchange(measured, edge.from) != edge.from) measure_distances(graph, edge.from, distances);
    if (distances[edge.to] == unreachable || distances[edge.to] + edge.latency <= length) continue;
    length = distances[edge.to] + edge.latency;
    longest = &edge;
  }
  if (longest == nullptr) return 0;

  measure_distances(graph, longest->from, distances);
  graph.nodes[longest->to].is_recurrent = true;
  for (const Edge& edge : graph.edges) {
    if (graph.nodes[edge.from].is_recurrent && edge.carries_value && distances[edge.to] != unreachable &&
        distances[edge.from] == distances[edge.to] + edge.latency)
      graph.nodes[edge.to].is_recurrent = true;
  }
  return length;
}

int divide_up(int amount, int divisor) { return (amount + divisor - 1) / divisor; }

}  // namespace

void measure_paths(Graph& graph) {
  for (const Edge& edge : graph.edges) {
    ++graph.nodes[edge.from].successors.count;
    graph.nodes[edge.to].depth = std::max(graph.nodes[edge.to].depth, graph.nodes[edge.from].depth + edge.latency);
  }
  uint32_t total = 0;
  graph.critical_path = 0;
  for (Node& node : graph.nodes) {
    node.successors.first = total;
    total += std::exchange(node.successors.count, 0);
    node.height = node.last_result;
    graph.critical_path = std::max(graph.critical_path, node.depth + node.last_result);
  }
  graph.edges_by_source.resize(total);
  for (const Edge& edge : std::views::reverse(graph.edges)) {
    Node& from = graph.nodes[edge.from];
    graph.edges_by_source[from.successors.first + from.successors.count++] = edge;
    from.height = std::max(from.height, edge.latency + graph.nodes[edge.to].height);
  }
}

void hasten_condition(Graph& graph, const tables::MachineModelRow& model) {
  graph.nodes.back().urgency = model.mispredict_penalty / branches_per_misprediction;
  for (const Edge& edge : std::views::reverse(graph.edges)) {
    Node& from = graph.nodes[edge.from];
    const Node& to = graph.nodes[edge.to];
    if (edge.carries_value) from.urgency = std::max(from.urgency, edge.latency + to.height + to.urgency - from.height);
  }
}

void measure_loop(Graph& graph, const Processor& processor) {
  const tables::MachineModelRow& model = processor.model;
  std::vector<int> demand(processor.resources().size());
  int micro_operations = 0;
  for (const Node& node : graph.nodes) {
    processor.add_demand(*node.timing, 1, demand);
    micro_operations += node.timing->micro_operations;
  }

  LoopBounds bounds{.cyclic_path = mark_recurrence(graph)};
  bounds.iteration_cycles = std::max({1, bounds.cyclic_path, divide_up(micro_operations, model.issue_width)});
  for (size_t resource = 0; resource < demand.size(); ++resource) {
    bounds.iteration_cycles =
        std::max(bounds.iteration_cycles, divide_up(demand[resource], processor.units(resource).size()));
  }
  const int64_t in_flight = int64_t{graph.critical_path} * micro_operations / bounds.iteration_cycles;
  const bool is_buffered = model.loop_buffer_size == 0 || micro_operations <= model.loop_buffer_size;
  bounds.overlaps = !model.is_in_order() && is_buffered && in_flight <= model.buffer_size;
  graph.loop = bounds;
}

int CycleBound::fewest_cycles(const Graph& graph, const Processor& processor) {
  loads_.assign(processor.resources().size(), {});
  int micro_operations = 0;
  int after_last_issue = INT_MAX;
  for (const Node& node : graph.nodes) {
    micro_operations += node.timing->micro_operations;
    const int slots = divide_up(node.timing->micro_operations, processor.model.issue_width);
    after_last_issue = std::min(after_last_issue, node.height - slots);
    for (const tables::ResourceUse use : processor.uses(*node.timing)) {
      Load& load = loads_[use.resource];
      load.cycles += use.cycles;
      load.before = std::min(load.before, node.depth);
      load.after = std::min(load.after, node.height - use.cycles);
    }
  }
  int fewest =
      std::max(graph.critical_path, divide_up(micro_operations, processor.model.issue_width) + after_last_issue);
  for (size_t resource = 0; resource < loads_.size(); ++resource) {
    const Load& load = loads_[resource];
    if (load.cycles != 0)
      fewest = std::max(fewest, load.before + divide_up(load.cycles, processor.units(resource).size()) + load.after);
  }
  return fewest;
}

std::vector<NodeIndex> critical_nodes(const Graph& graph) {
  std::vector<NodeIndex> path;
  path.push_back(std::ranges::max_element(graph.nodes, {}, &Node::height) - graph.nodes.begin());
  while (graph.nodes[path.back()].height != graph.nodes[path.back()].last_result) {
    const int height = graph.nodes[path.back()].height;
    const auto is_critical = [&](const Edge& edge) { return edge.latency + graph.nodes[edge.to].height == height; };
    const std::span<const Edge> edges = graph.successors(path.back());
    path.push_back(std::ranges::find_if(edges, is_critical)->to);
  }
  return path;
}

}  // namespace lockstep::sched
