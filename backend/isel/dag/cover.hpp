#pragma once

#include <vector>

#include "backend/isel/dag/graph.hpp"
#include "backend/tables/rows.hpp"

namespace lockstep::isel::dag {

/// A node's value, or else what the node holds: an immediate, a slot, a symbol or a block.
class Input {
 public:
  /// Leaves it unset, so that a match does not begin by clearing its captures.
  Input() = default;
  Input(NodeId node, bool is_held) : bits_(node.index << 1 | (is_held ? 1 : 0)) {}

  NodeId node() const { return NodeId(bits_ >> 1); }
  bool is_held() const { return (bits_ & 1) != 0; }

 private:
  uint32_t bits_;
};

/// The rules that cover a graph, and the nodes that are left to emit once they have folded the others.
struct Cover {
  struct Choice {
    bool is_needed = false;
    /// False for a node that needs none.
    tables::RuleId rule;
    uint32_t first_capture = 0;
    /// The nodes that must be emitted before it.
    tables::Range dependences;
    /// Once it has been emitted.
    mir::VirtualRegister value;
  };

  IdVector<NodeId, Choice> choices;
  std::vector<Input> captures;
  Nodes dependences;

  void need(NodeId id) {
    choices[id].is_needed = true;
    dependences.push_back(id);
  }
};

}  // namespace lockstep::isel::dag
