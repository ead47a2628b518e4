#pragma once

#include <utility>
#include <vector>

#include "backend/isel/abi/context.hpp"
#include "backend/isel/dag/cover.hpp"
#include "backend/isel/dag/graph.hpp"

namespace lockstep::isel::dag {

/// What stands for a node in the next graph. For most nodes, one new node is both.
struct Replacement {
  NodeId value;
  NodeId chain = value;
};

/// A block's graph on its way through the passes, and the buffers that all the blocks share.
struct Workspace {
  const Context& context;
  mir::Function& function;
  Graph graph;
  /// Of `graph` between passes, and of `previous` during one.
  Uses uses;
  Graph previous;
  IdVector<NodeId, Replacement> replacements;
  Nodes inputs;
  /// The extensions that a load has taken over, while combining.
  IdVector<NodeId, uint8_t> is_absorbed;
  Cover cover;

  /// Builds the graph again from its live nodes. `rewrite(id, node, inputs)` is given a node of `previous` with its
  /// chain and inputs already replaced, and returns its own Replacement.
  template <typename Rewrite>
  void rebuild(const Rewrite& rewrite) {
    std::swap(graph, previous);
    graph.clear();
    replacements.assign(previous.size());
    for (const NodeId id : previous.ids()) {
      if (!uses[id].is_live) continue;
      Node node = previous[id];
      if (node.chain) node.chain = replacements[node.chain].chain;
      if (node.is_optional_load() && uses[id].values == 0) {
        replacements[id] = {{}, node.chain};
        continue;
      }
      inputs.clear();
      for (const NodeId input : previous.inputs(id)) {
        inputs.push_back(node.kind == NodeKind::TokenFactor ? replacements[input].chain : replacements[input].value);
      }
      graph.origin = node.origin;
      replacements[id] = rewrite(id, node, std::span<const NodeId>(inputs));
    }
    graph.root = replacements[previous.root].chain;
    uses.count(graph);
  }

  /// During a pass, of a node of `previous`.
  void note(Rewrite rewrite, NodeId id) const {
    const Node& node = previous[id];
    const bool has_value = node.type != ValueType() || node.input_count == 0;
    context.note(
        {rewrite, node.operation(), has_value ? node.type : previous.type(previous.input(id, 0)), node.origin});
  }

  template <typename Predicate>
  bool any_live_node(const Predicate& predicate) const {
    for (const NodeId id : graph.ids()) {
      if (uses[id].is_live && predicate(id)) return true;
    }
    return false;
  }
};

// Each of the two legalisers takes one step, and returns whether there was one to take.

/// Replaces the operations that no rule selects, at whatever type they have, by simpler ones or by library calls.
bool legalize_operations(Workspace& work);
/// Promotes each odd integer type to the next power of two, and expands each that is too wide into its halves.
bool legalize_types(Workspace& work);
/// One step of expansion, for a node whose types need no promotion.
Replacement expand_integer(Workspace& work, const Node& node, std::span<const NodeId> inputs);

void combine(Workspace& work);
/// Fills in the cover. Throws InputError for an operation that no rule matches.
void match_rules(Workspace& work);
/// Schedules the covered nodes, and appends their instructions to the block.
void emit(Workspace& work, mir::BlockId block);

}  // namespace lockstep::isel::dag
