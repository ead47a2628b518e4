// Each block starts as a chain of its own, and the edges, from the heaviest down, join the end of one chain to the
// start of another (Pettis and Hansen, 1990). How often an edge is taken is guessed from loops, calls and dead ends.

#include "backend/aarch64/tuning/chains.hpp"

#include <algorithm>
#include <ranges>

#include "backend/mir/block_order.hpp"

namespace lockstep::aarch64 {
namespace {

using mir::BlockId;
using tables::InstructionFlag;

constexpr double turns_of_a_loop = 8;
constexpr double odds_of_a_call = 0.5;
constexpr double odds_of_a_dead_end = 0.001;
/// Keeps the frequencies finite however deeply loops nest.
constexpr double greatest_frequency = 1e30;
/// Falling through in place of a jump saves an instruction, whereas a conditional branch has two edges to choose from.
constexpr double gain_of_a_jump = 2;

struct Edge {
  double weight;
  BlockId from;
  BlockId to;
};

class Chainer {
 public:
  Chainer(const mir::Function& function, const Machine& machine)
      : function_(function), machine_(machine), order_(mir::order_blocks(function)), blocks_(function.blocks.size()) {}

  std::vector<BlockId> run() {
    for (const BlockId block : std::views::reverse(order_.blocks)) survey(block);
    blocks_[BlockId(0)].frequency = 1;
    for (const BlockId block : order_.blocks) weigh_edges(block);
    std::ranges::sort(edges_, {}, [&](const Edge& edge) {
      return std::tuple(-edge.weight, order_.rank[edge.from], order_.rank[edge.to]);
    });
    for (const Edge& edge : edges_) join(edge.from, edge.to);

    std::vector<BlockId> placed;
    for (const bool is_dead_end : {false, true}) {
      for (const BlockId first : order_.blocks) {
        if (blocks_[first].has_previous || (blocks_[first].is_dead_end && first.index != 0) != is_dead_end) continue;
        for (BlockId block = first; block; block = blocks_[block].next) placed.push_back(block);
      }
    }
    return placed;
  }

 private:
  struct State {
    double frequency = 0;
    bool calls = false;
    bool is_dead_end = false;
    bool has_previous = false;
    BlockId next;
    /// At either end of a chain: the other end.
    BlockId far_end;
  };

  bool has(mir::InstructionId id, InstructionFlag flag) const {
    return machine_.tables[function_.instructions[id].opcode].has(flag);
  }

  void survey(BlockId id) {
    const mir::Block& block = function_.blocks[id];
    blocks_[id].far_end = id;
    blocks_[id].calls =
        std::ranges::any_of(block.instructions, [&](auto each) { return has(each, InstructionFlag::Call); });
    blocks_[id].is_dead_end =
        std::ranges::all_of(block.successors, [&](BlockId next) { return blocks_[next].is_dead_end; }) &&
        (block.instructions.empty() || !has(block.instructions.back(), InstructionFlag::Return));
  }

  double odds(BlockId from, BlockId to) const {
    if (blocks_[to].is_dead_end) return odds_of_a_dead_end;
    const mir::LoopId loop = order_.loop_of[from];
    if (loop && (order_.rank[to] < order_.loops[loop].first || order_.rank[to] > order_.loops[loop].last))
      return 1 / turns_of_a_loop;
    return blocks_[to].calls ? odds_of_a_call : 1;
  }

  void weigh_edges(BlockId from) {
    const mir::Block& block = function_.blocks[from];
    double& frequency = blocks_[from].frequency;
    if (order_.is_header(from)) frequency = std::min(frequency * turns_of_a_loop, greatest_frequency);
    double total = 0;
    for (const BlockId to : block.successors) total += odds(from, to);
    for (const BlockId to : block.successors) {
      const double taken = frequency * odds(from, to) / total;
      const bool goes_back = order_.rank[to] <= order_.rank[from];
      if (!goes_back) blocks_[to].frequency += taken;
      const bool is_jump = block.successors.size() == 1;
      // A conditional branch back to the top of a loop costs nothing, and so its place is at the bottom.
      if (has(block.instructions.back(), InstructionFlag::IndirectBranch) || (goes_back && !is_jump)) continue;
      if (blocks_[from].is_dead_end || !blocks_[to].is_dead_end)
        edges_.push_back({is_jump ? taken * gain_of_a_jump : taken, from, to});
    }
  }

  void join(BlockId from, BlockId to) {
    if (blocks_[from].next || blocks_[to].has_previous || blocks_[from].far_end == to) return;
    const BlockId first = blocks_[from].far_end;
    const BlockId last = blocks_[to].far_end;
    blocks_[from].next = to;
    blocks_[to].has_previous = true;
    blocks_[first].far_end = last;
    blocks_[last].far_end = first;
  }

  const mir::Function& function_;
  const Machine& machine_;
  const mir::BlockOrder order_;
  IdVector<BlockId, State> blocks_;
  std::vector<Edge> edges_;
};

}  // namespace

std::vector<BlockId> chain_blocks(const mir::Function& function, const Machine& machine) {
  return Chainer(function, machine).run();
}

}  // namespace lockstep::aarch64
