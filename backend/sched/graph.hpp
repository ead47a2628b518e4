#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "backend/mir/function.hpp"
#include "backend/sched/options.hpp"
#include "backend/tables/scheduling.hpp"

namespace lockstep::sched {

/// Work within a region grows with the square of its size, so a limit keeps the whole linear in the size of a block.
constexpr size_t max_region_size = 256;

/// A place in the region's source order.
using NodeIndex = uint16_t;
constexpr NodeIndex no_node = 0xffff;

/// The end of a region from which a schedule grows.
enum class Side : uint8_t { Top, Bottom };

struct Edge {
  NodeIndex from = 0;
  NodeIndex to = 0;
  DependenceKind kind = DependenceKind::True;
  /// The second waits for a value. Any other edge only orders the two.
  bool carries_value = false;
  uint16_t latency = 0;

  /// The end that is reached second from that side.
  NodeIndex far_end(Side side) const { return side == Side::Top ? to : from; }
};

/// The instructions that would best come just before and just after one.
struct Partners {
  NodeIndex before = no_node;
  NodeIndex after = no_node;

  NodeIndex next(Side side) const { return side == Side::Top ? after : before; }
};

struct Node {
  mir::InstructionId instruction;
  const tables::TimingRow* timing = nullptr;
  /// The latencies of its quickest and its slowest result.
  uint8_t first_result = 0;
  uint8_t last_result = 0;
  bool accesses_memory = false;
  /// It lies on the longest cycle of dependences round a loop.
  bool is_recurrent = false;
  /// The longest paths from the top of the region to its issue, and from its issue to the last result of the region.
  int depth = 0;
  int height = 0;
  /// What the risk of a mispredicted branch adds to its height.
  int urgency = 0;
  Partners fused;
  Partners clustered;
  tables::Range predecessors;
  tables::Range successors;
};

/// What limits a region that is the whole body of a loop.
struct LoopBounds {
  /// The longest cycle of dependences from one iteration to the next.
  int cyclic_path = 0;
  /// With the limits of width and resources too.
  int iteration_cycles = 0;
  /// The core runs enough iterations at once to hide the latencies within one.
  bool overlaps = false;
};

/// The dependences of one region. Every edge leads to a later node.
struct Graph {
  std::vector<Node> nodes;
  /// In the order of `to`, and again in that of `from`.
  std::vector<Edge> edges;
  std::vector<Edge> edges_by_source;
  /// From a write to a read in the next iteration.
  std::vector<Edge> carried;
  std::optional<LoopBounds> loop;
  int critical_path = 0;

  std::span<const Edge> predecessors(NodeIndex node) const { return nodes[node].predecessors.of<Edge>(edges); }
  std::span<const Edge> successors(NodeIndex node) const { return nodes[node].successors.of<Edge>(edges_by_source); }
  /// The edges that lead on from the node, for a schedule that grows from that side.
  std::span<const Edge> onward(NodeIndex node, Side side) const {
    return side == Side::Top ? successors(node) : predecessors(node);
  }
  std::span<const Edge> backward(NodeIndex node, Side side) const {
    return side == Side::Top ? predecessors(node) : successors(node);
  }
};

}  // namespace lockstep::sched
