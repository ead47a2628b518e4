#include "backend/ir/analysis/dominators.hpp"

#include <algorithm>
#include <ranges>

// Lengauer and Tarjan's algorithm with path compression, which takes O(E log V) on any graph. Vertices are named by
// their place in the preorder of the depth-first walk.

namespace lockstep::ir {
namespace {

class DominatorSearch {
 public:
  explicit DominatorSearch(const ControlFlow& flow)
      : flow_(flow), numbers_(flow.block_count()), vertices_(flow.preorder().size()) {
    for (uint32_t number = 0; number < vertices_.size(); ++number) {
      numbers_[flow.preorder()[number]] = number;
      vertices_[number].semidominator = vertices_[number].best = number;
    }
    for (uint32_t number = vertices_.size() - 1; number > 0; --number) visit(number);
    for (Vertex& vertex : vertices_) {
      if (vertex.dominator != vertex.semidominator) vertex.dominator = vertices_[vertex.dominator].dominator;
    }
  }

  BlockId dominator(BlockId block) const { return flow_.preorder()[vertices_[numbers_[block]].dominator]; }

 private:
  static constexpr uint32_t none = ~uint32_t{0};
  struct Vertex {
    uint32_t semidominator = 0;
    uint32_t dominator = 0;
    /// The link in the forest of visited vertices, and the vertex of least semidominator on the path that it skips.
    uint32_t ancestor = none;
    uint32_t best = 0;
    /// A list of the vertices whose semidominator this is.
    uint32_t first_waiting = none;
    uint32_t next_waiting = none;
  };

  uint32_t semidominator(uint32_t number) const { return vertices_[number].semidominator; }

  void visit(uint32_t number) {
    const BlockId block = flow_.preorder()[number];
    Vertex& vertex = vertices_[number];
    for (const BlockId predecessor : flow_.predecessors(block)) {
      if (!flow_.is_reachable(predecessor)) continue;
      vertex.semidominator = std::min(vertex.semidominator, semidominator(best_on_path(numbers_[predecessor])));
    }
    vertex.next_waiting = std::exchange(vertices_[vertex.semidominator].first_waiting, number);
    const uint32_t parent = numbers_[flow_.walk_parent(block)];
    vertex.ancestor = parent;
    uint32_t waiting = std::exchange(vertices_[parent].first_waiting, none);
    for (; waiting != none; waiting = vertices_[waiting].next_waiting) {
      const uint32_t best = best_on_path(waiting);
      vertices_[waiting].dominator = semidominator(best) < semidominator(waiting) ? best : parent;
    }
  }

  uint32_t best_on_path(uint32_t number) {
    path_.clear();
    for (uint32_t at = number; vertices_[at].ancestor != none && vertices_[vertices_[at].ancestor].ancestor != none;
         at = vertices_[at].ancestor) {
      path_.push_back(at);
    }
    for (const uint32_t at : std::views::reverse(path_)) {
      Vertex& vertex = vertices_[at];
      const Vertex& above = vertices_[vertex.ancestor];
      if (semidominator(above.best) < semidominator(vertex.best)) vertex.best = above.best;
      vertex.ancestor = above.ancestor;
    }
    return vertices_[number].best;
  }

  const ControlFlow& flow_;
  IdVector<BlockId, uint32_t> numbers_;
  std::vector<Vertex> vertices_;
  std::vector<uint32_t> path_;
};

}  // namespace

DominatorTree::DominatorTree(const ControlFlow& flow) : nodes_(flow.block_count()), preorder_(flow.preorder().size()) {
  const DominatorSearch search(flow);
  const std::span<const BlockId> below_entry = flow.preorder().subspan(1);
  for (const BlockId block : below_entry) nodes_[block].parent = search.dominator(block);
  children_ = {flow.block_count(), [&](const auto& add) {
                 for (const BlockId block : below_entry) add(parent(block), block);
               }};
  // The walk meets a block after its dominators.
  for (const BlockId block : std::views::reverse(flow.preorder())) {
    ++nodes_[block].size;
    if (parent(block)) nodes_[parent(block)].size += nodes_[block].size;
  }
  for (const BlockId block : flow.preorder()) {
    preorder_[nodes_[block].number] = block;
    uint32_t number = nodes_[block].number + 1;
    for (const BlockId child : children(block)) {
      nodes_[child].number = number;
      nodes_[child].depth = depth(block) + 1;
      number += nodes_[child].size;
    }
  }
}

}  // namespace lockstep::ir
