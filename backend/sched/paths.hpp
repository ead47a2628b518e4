#pragma once

#include <climits>
#include <vector>

#include "backend/sched/graph.hpp"
#include "backend/sched/processor.hpp"

namespace lockstep::sched {

/// Of a graph that has its nodes and `edges`: fills in the successors, depths, heights and the critical path.
void measure_paths(Graph& graph);

/// The last node is a conditional branch. The sooner its condition is known, the less a misprediction costs.
void hasten_condition(Graph& graph, const tables::MachineModelRow& model);

/// The graph is the body of a loop, and has its `carried` edges.
void measure_loop(Graph& graph, const Processor& processor);

/// The nodes of one longest path, from the top.
std::vector<NodeIndex> critical_nodes(const Graph& graph);

/// How short a schedule could be at best. It keeps its memory between regions.
class CycleBound {
 public:
  /// The critical path, or what the issue width or one resource needs if that is more.
  int fewest_cycles(const Graph& graph, const Processor& processor);

 private:
  /// The users of one resource.
  struct Load {
    int cycles = 0;
    /// The earliest that one can start, and the least that is left of the region once one lets go of its unit.
    int before = INT_MAX;
    int after = INT_MAX;
  };

  std::vector<Load> loads_;
};

}  // namespace lockstep::sched
