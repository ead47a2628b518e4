#pragma once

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

}  // namespace lockstep::sched
