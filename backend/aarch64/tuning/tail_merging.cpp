// The blocks go into a trie, each from its last instruction to its first. The way that a block goes through nodes
// which are there already is the longest tail that it shares, and each node knows a block that has that tail.

#include "backend/aarch64/tuning/tail_merging.hpp"

#include <algorithm>
#include <bit>

#include "backend/aarch64/blocks.hpp"
#include "backend/mir/block_order.hpp"

namespace lockstep::aarch64 {
namespace {

using mir::BlockId;
using mir::InstructionId;
using mir::Operand;
using tables::InstructionFlag;

/// A block that is merged in part takes a jump, which is worth it for this many instructions.
constexpr size_t shortest_tail = 3;
/// In blocks. In a smaller loop the jump would cost more time than the instructions take room.
constexpr uint32_t smallest_loop = 32;

class TailMerger {
 public:
  TailMerger(mir::Function& function, const Machine& machine) : function_(function), machine_(machine) {}

  void run() {
    const mir::BlockOrder order = mir::order_blocks(function_);
    size_t instructions = 0;
    for (const mir::Block& block : function_.blocks) instructions += block.instructions.size();
    nodes_.reserve(instructions + 1);
    children_.resize(std::bit_ceil(2 * instructions + 1));
    for (const BlockId block : order.blocks) {
      const mir::LoopId loop = order.loop_of[block];
      const bool is_hot = loop && order.loops[loop].last - order.loops[loop].first < smallest_loop;
      if (!has_inner_branches(function_, machine_, block)) enter(block, is_hot);
    }
    if (merges_.empty()) return;
    // A block loses its shortest tails first, so a longer one is still within it, and ends in a jump to the rest.
    std::ranges::sort(merges_, {}, [&](const Merge& merge) { return nodes_[merge.node].length; });
    IdVector<BlockId, size_t> lengths;
    for (const mir::Block& block : function_.blocks) lengths.add(block.instructions.size());
    for (const auto [block, index] : merges_) {
      Node& node = nodes_[index];
      if (!node.tail) node.tail = split_off(node.owner, lengths[node.owner] - node.length);
      end_with_jump(block, lengths[block] - node.length, node.tail);
    }
    drop_unreachable_blocks(function_);
  }

 private:
  struct Node {
    InstructionId instruction;
    uint32_t parent = 0;
    BlockId owner;
    uint32_t length = 0;
    /// The block that holds just this tail, once it has been split off.
    BlockId tail;
  };
  struct Merge {
    BlockId block;
    uint32_t node;
  };

  uint64_t hash(uint32_t parent, InstructionId id) const {
    constexpr uint64_t odd = 0x9e3779b97f4a7c15;
    uint64_t sum = (uint64_t{parent} << 16 | function_.instructions[id].opcode.index) * odd;
    for (const Operand& operand : function_.operands(id))
      sum = (sum ^ sum >> 32 ^ operand.index ^ operand.value * odd) * odd;
    return sum;
  }

  bool are_same(InstructionId one, InstructionId other) const {
    return function_.instructions[one].opcode == function_.instructions[other].opcode &&
           function_.instructions[one].memory == function_.instructions[other].memory &&
           std::ranges::equal(function_.operands(one), function_.operands(other));
  }

  /// The place for its number, which is 0 if there is no such child yet.
  uint32_t& find_child(uint32_t parent, InstructionId id) {
    for (uint64_t place = hash(parent, id) >> 32;; ++place) {
      uint32_t& child = children_[place & (children_.size() - 1)];
      if (child == 0 || (nodes_[child].parent == parent && are_same(nodes_[child].instruction, id))) return child;
    }
  }

  void enter(BlockId block, bool is_hot) {
    const std::vector<InstructionId>& code = function_.blocks[block].instructions;
    const auto row = [&](InstructionId id) -> auto& { return machine_.tables[function_.instructions[id].opcode]; };
    const size_t branches =
        std::ranges::count_if(code, [&](InstructionId id) { return row(id).has(InstructionFlag::Terminator); });
    uint32_t at = 0;
    uint32_t best = 0;
    // The flags cannot pass from block to block.
    bool needs_flags = false;
    for (uint32_t length = 1; length <= code.size(); ++length) {
      const InstructionId id = code[code.size() - length];
      uint32_t& child = find_child(at, id);
      const bool is_new = child == 0;
      if (is_new) {
        child = nodes_.size();
        append(nodes_, {id, at, block, length});
      }
      at = child;
      needs_flags = row(id).implicit_uses.count != 0 ||
                    (needs_flags && std::ranges::count(machine_.tables.implicit_defs(function_.instructions[id].opcode),
                                                       machine_.flags) == 0);
      const bool is_whole = length == code.size() && block.index != 0 && length > branches;
      if (!is_new && !needs_flags && (is_whole || (!is_hot && length >= branches + shortest_tail)) &&
          std::ranges::is_permutation(function_.blocks[nodes_[at].owner].successors,
                                      function_.blocks[block].successors)) {
        best = at;
      }
    }
    if (best != 0) merges_.push_back({block, best});
  }

  void end_with_jump(BlockId block, size_t kept, BlockId target) {
    const InstructionId jump = function_.create({.opcode = machine_.b}, {Operand::of(target)});
    function_.blocks[block].instructions.resize(kept);
    function_.blocks[block].instructions.push_back(jump);
    function_.blocks[block].successors = {target};
  }

  BlockId split_off(BlockId block, size_t kept) {
    const mir::Block& whole = function_.blocks[block];
    const BlockId tail =
        function_.blocks.add({.instructions = {whole.instructions.begin() + kept, whole.instructions.end()},
                              .successors = whole.successors});
    end_with_jump(block, kept, tail);
    return tail;
  }

  mir::Function& function_;
  const Machine& machine_;
  /// The first is the root.
  std::vector<Node> nodes_ = std::vector<Node>(1);
  /// Open addressing, never more than half full.
  std::vector<uint32_t> children_;
  std::vector<Merge> merges_;
};

}  // namespace

void merge_tails(mir::Function& function, const Machine& machine) {
  if (function.blocks.size() > 1) TailMerger(function, machine).run();
}

}  // namespace lockstep::aarch64
