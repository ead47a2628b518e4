#include "backend/mir/block_order.hpp"

#include <algorithm>
#include <ranges>

// Loops are found innermost first, by Tarjan's method: walk back from the sources of a header's back edges, and
// collapse what is found into the header with union-find. Each loop is then given as many places as it has blocks, at
// the point where reverse postorder meets its header. All of it is near linear, whatever the nesting.

namespace lockstep::mir {
namespace {

struct Node {
  static constexpr uint32_t unvisited = ~uint32_t{0};

  /// The preorder numbers of the block and of its last descendant.
  uint32_t number = unvisited;
  uint32_t last_descendant = 0;
  /// Of the innermost loop that holds the block, other than one that it heads.
  BlockId header;
  /// Leads to the header of the outermost loop found so far.
  BlockId collapsed_into;
  /// The blocks in the loop that it heads, or 0.
  uint32_t loop_size = 0;
  /// The search has entered it and not left it.
  bool is_open = false;
};

struct Search {
  IdVector<BlockId, Node> nodes;
  std::vector<BlockId> preorder;
  std::vector<BlockId> postorder;
  bool has_loop = false;

  bool descends_from(BlockId block, BlockId ancestor) const {
    return nodes[block].number >= nodes[ancestor].number && nodes[block].number <= nodes[ancestor].last_descendant;
  }
  BlockId outermost(BlockId block) {
    BlockId root = block;
    while (nodes[root].collapsed_into) root = nodes[root].collapsed_into;
    while (block != root) block = std::exchange(nodes[block].collapsed_into, root);
    return root;
  }
};

Search search_depth_first(const Function& function) {
  struct Visit {
    BlockId block;
    bool is_leaving;
  };
  Search search;
  search.nodes.resize(function.blocks.size());
  search.preorder.reserve(function.blocks.size());
  search.postorder.reserve(function.blocks.size());
  std::vector<Visit> stack;
  stack.reserve(2 * function.blocks.size());
  append(stack, {BlockId(0), false});
  while (!stack.empty()) {
    const BlockId block = stack.back().block;
    const bool is_leaving = stack.back().is_leaving;
    stack.pop_back();
    Node& node = search.nodes[block];
    if (is_leaving) {
      node.last_descendant = search.preorder.size() - 1;
      node.is_open = false;
      search.postorder.push_back(block);
    } else if (node.number == Node::unvisited) {
      node.number = search.preorder.size();
      node.is_open = true;
      search.preorder.push_back(block);
      append(stack, {block, true});
      const size_t first = stack.size();
      for (const BlockId successor : function.blocks[block].successors) {
        search.has_loop |= search.nodes[successor].is_open;
        if (search.nodes[successor].number == Node::unvisited) append(stack, {successor, false});
      }
      // The successor that is visited last comes first in reverse postorder.
      if (stack.size() == first + 2 && stack.back().block < stack[first].block)
        std::swap(stack.back().block, stack[first].block);
      if (stack.size() > first + 2) std::ranges::sort(stack.begin() + first, stack.end(), {}, &Visit::block);
    }
  }
  return search;
}

void find_loops(const Function& function, Search& search) {
  std::vector<BlockId> work;
  for (const BlockId header : std::views::reverse(search.preorder)) {
    const auto add_predecessors = [&](BlockId block) {
      for (const BlockId predecessor : function.blocks[block].predecessors) {
        if (search.descends_from(predecessor, header)) work.push_back(predecessor);
      }
    };
    add_predecessors(header);
    if (!work.empty()) search.nodes[header].loop_size = 1;
    while (!work.empty()) {
      const BlockId block = search.outermost(work.back());
      work.pop_back();
      if (block == header) continue;
      search.nodes[block].header = search.nodes[block].collapsed_into = header;
      search.nodes[header].loop_size += std::max(search.nodes[block].loop_size, 1U);
      add_predecessors(block);
    }
  }
}

}  // namespace

BlockOrder order_blocks(const Function& function) {
  Search search = search_depth_first(function);
  if (search.has_loop) find_loops(function, search);

  BlockOrder order;
  order.blocks.resize(search.postorder.size());
  order.rank.resize(function.blocks.size(), Node::unvisited);
  order.loop_of.resize(function.blocks.size());
  uint32_t next_outside = 0;
  IdVector<LoopId, uint32_t> next_inside;
  for (const BlockId block : std::views::reverse(search.postorder)) {
    const Node& node = search.nodes[block];
    LoopId loop = node.header ? order.loop_of[node.header] : LoopId();
    uint32_t& next = loop ? next_inside[loop] : next_outside;
    const uint32_t rank = std::exchange(next, next + std::max(node.loop_size, 1U));
    if (node.loop_size != 0) {
      loop = order.loops.add({rank, rank + node.loop_size - 1, loop});
      next_inside.add(rank + 1);
    }
    order.blocks[rank] = block;
    order.rank[block] = rank;
    order.loop_of[block] = loop;
  }
  return order;
}

}  // namespace lockstep::mir
