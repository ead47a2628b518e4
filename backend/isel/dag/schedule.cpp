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

Nodes schedule(const Workspace& work) {
  const Graph& graph = work.graph;
  IdVector<NodeId, uint32_t> waiting_users(graph.size());
  IdVector<NodeId, bool> is_independent(graph.size(), true);
  for (const NodeId id : graph.ids()) {
    if (!work.uses[id].is_live) continue;
    for_each_dependence(graph, id, [&](NodeId before) {
      ++waiting_users[before];
      is_independent[id] = false;
    });
  }

  Nodes order;
  std::priority_queue<std::pair<bool, NodeId>> ready;
  for (ready.emplace(false, graph.root); !ready.empty();) {
    NodeId id = ready.top().second;
    ready.pop();
    for (; id; id = graph[id].glue) {
      order.push_back(id);
      for_each_dependence(graph, id, [&](NodeId before) {
        if (--waiting_users[before] == 0 && before != graph[id].glue) ready.emplace(is_independent[before], before);
      });
    }
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace lockstep::isel::dag
