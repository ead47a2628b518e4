#include <gtest/gtest.h>

#include <set>

#include "backend/ir/analysis/frontiers.hpp"
#include "backend/ir/analysis/loops.hpp"
#include "backend/ir/builder.hpp"
#include "backend/ir/verifier.hpp"
#include "backend/support/random.hpp"

// Each analysis is held against its definition, on random graphs: irreducible ones and unreachable blocks included.

namespace lockstep::ir {
namespace {

constexpr int graph_count = 400;
using Blocks = std::set<BlockId>;

Function random_graph(Random& random) {
  Module module;
  Builder builder(module, module.add_function("f", type::void_type, std::array{type::i1}));
  const size_t count = random.between(2, 16);
  for (size_t added = 1; added < count; ++added) builder.add_block();
  for (size_t number = 0; number < count; ++number) {
    builder.set_block(BlockId(number));
    const auto target = [&] {
      return BlockId(random.one_in(2) ? std::min(number + 1, count - 1) : random.between(1, count - 1));
    };
    const BlockId first = target();
    builder.branch(Value::argument(0), first, target());
  }
  verify(module);
  return builder.function();
}

Blocks reached_avoiding(const ControlFlow& flow, BlockId start, BlockId avoided) {
  Blocks reached;
  for (std::vector<BlockId> pending = {start}; !pending.empty();) {
    const BlockId block = pending.back();
    pending.pop_back();
    if (block == avoided || !reached.insert(block).second) continue;
    for (const BlockId target : flow.successors(block)) pending.push_back(target);
  }
  return reached;
}

TEST(Dominators, AreTheBlocksThatNoPathAvoids) {
  Random random(1);
  for (int round = 0; round < graph_count; ++round) {
    const Function function = random_graph(random);
    const ControlFlow flow(function);
    const DominatorTree tree(flow);
    for (const BlockId above : function.layout) {
      const Blocks reached = reached_avoiding(flow, function.entry(), above);
      for (const BlockId below : function.layout) ASSERT_EQ(tree.dominates(above, below), !reached.contains(below));
    }
  }
}

TEST(Frontiers, AreWhereDominanceEnds) {
  Random random(2);
  for (int round = 0; round < graph_count; ++round) {
    const ControlFlow flow(random_graph(random));
    const DominatorTree tree(flow);
    FrontierFinder finder(flow, tree);
    for (const BlockId start : flow.preorder()) {
      Blocks expected;
      for (std::vector<BlockId> pending = {start}; !pending.empty();) {
        const BlockId root = pending.back();
        pending.pop_back();
        for (const BlockId source : flow.preorder()) {
          for (const BlockId target : flow.successors(source)) {
            const bool leaves = tree.dominates(root, source) && (target == root || !tree.dominates(root, target));
            if (leaves && expected.insert(target).second) pending.push_back(target);
          }
        }
      }
      const std::vector<BlockId> found = finder.iterated_frontier(std::array{start});
      ASSERT_EQ(Blocks(found.begin(), found.end()), expected);
    }
  }
}

TEST(Loops, HoldTheBlocksThatReachALatchWithoutItsHeader) {
  Random random(3);
  for (int round = 0; round < graph_count; ++round) {
    const ControlFlow flow(random_graph(random));
    const DominatorTree tree(flow);
    const LoopForest loops(flow, tree);
    for (const BlockId block : flow.preorder()) {
      Blocks expected;
      for (const BlockId header : flow.preorder()) {
        for (const BlockId latch : flow.predecessors(header)) {
          if (!flow.is_reachable(latch) || !tree.dominates(header, latch)) continue;
          if (block == header || reached_avoiding(flow, block, header).contains(latch)) expected.insert(header);
        }
      }
      Blocks found;
      for (LoopId loop = loops.loop_of(block); loop; loop = loops[loop].parent) found.insert(loops[loop].header);
      ASSERT_EQ(found, expected);
      ASSERT_EQ(loops.depth(block), expected.size());
    }
  }
}

TEST(Verifier, FindsTheUseOfADeletedInstructionInACopyAlone) {
  Module module;
  const FunctionId id = module.add_function("f", type::i32, std::array{type::i32});
  Builder builder(module, id);
  builder.ret(builder.intrinsic(Intrinsic::Ctpop, type::i32, {Value::argument(0)}));
  Module copy = module;
  std::vector<InstructionId>& list = copy[id][BlockId(0)].instructions;
  list.erase(list.begin());
  EXPECT_TRUE(find_faults(module).empty());
  EXPECT_EQ(find_faults(copy).at(0).message, "in '@f': an operand of 'ret' is not in the function");
}

}  // namespace
}  // namespace lockstep::ir
