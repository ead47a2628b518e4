// Bottom-up list scheduling. A node is ready once all its users are placed. The latest ready node goes next, which
// keeps the source order for the machine scheduler to improve on, but a constant or an address jumps the queue, so
// that it lands just above its first user and holds a register no longer than it must.

#include <algorithm>
#include <queue>

#include "backend/isel/dag/passes.hpp"

namespace lockstep::isel::dag {
namespace {

/// Operand nodes are left out: they are part of their user.
template <typename Visit>
void for_each_dependence(const Graph& graph, NodeId id, const Visit& visit) {
  if (graph[id].chain) visit(graph[id].chain);
  if (graph[id].glue) visit(graph[id].glue);
  for (const NodeId input : graph.inputs(id)) {
    if (graph[input].kind != NodeKind::Operand) visit(input);
  }
}

}  // namespace

Scratch<NodeId> schedule(Workspace& work) {
  struct State {
    uint32_t waiting_users = 0;
    bool is_independent = true;
  };
  const Graph& graph = work.graph;
  Scratch<State> states(graph.size(), work.scratch);
  for (const NodeId id : graph.ids()) {
    if (!work.uses[id].is_live) continue;
    for_each_dependence(graph, id, [&](NodeId before) {
      ++states[before.index].waiting_users;
      states[id.index].is_independent = false;
    });
  }

  Scratch<NodeId> order(work.scratch);
  order.reserve(graph.size());
  using Candidate = std::pair<bool, NodeId>;
  std::priority_queue<Candidate, Scratch<Candidate>> ready{std::less<Candidate>(), Scratch<Candidate>(work.scratch)};
  for (ready.emplace(false, graph.root); !ready.empty();) {
    NodeId id = ready.top().second;
    ready.pop();
    for (; id; id = graph[id].glue) {
      order.push_back(id);
      for_each_dependence(graph, id, [&](NodeId before) {
        State& state = states[before.index];
        if (--state.waiting_users == 0 && before != graph[id].glue) ready.emplace(state.is_independent, before);
      });
    }
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace lockstep::isel::dag
