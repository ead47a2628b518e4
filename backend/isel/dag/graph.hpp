#pragma once

// One block's operations as a graph. A node has at most one value, and its `chain` is a node whose effects come first.
// Nodes never change and refer only to earlier ones, so a pass reads one graph in order and builds the next; equal pure
// nodes are one node.

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "backend/isel/prepare/values.hpp"
#include "backend/mir/function.hpp"

namespace lockstep::isel::dag {

using NodeId = Id<struct NodeTag>;
using Nodes = std::vector<NodeId>;

enum class NodeKind : uint8_t {
  /// A generic operation. A constant, slot or symbol is in `operand`.
  Operation,
  /// An instruction that needs no selection.
  Machine,
  /// The effects of all its inputs, which are chains. With none, it is the start of the block.
  TokenFactor,
  /// `operand` as it stands: an immediate, a block, a symbol, a physical register, or a result of its user.
  Operand,
  /// The value of the virtual register in `operand`; or its input's value put there.
  CopyFromRegister,
  CopyToRegister,
  /// Its input, in the fixed register of `operand`.
  InRegister,
};

struct Node {
  NodeKind kind = NodeKind::Operation;
  /// Of a volatile or atomic access.
  bool is_ordered = false;
  tables::Opcode opcode;
  ValueType type;
  /// How much memory it accesses.
  uint16_t bytes = 0;
  NodeId chain;
  mir::Operand operand;
  mir::IrInstruction origin;
  uint32_t first_input = 0;
  uint32_t input_count = 0;

  Generic operation() const { return as_generic(opcode); }
  bool is(Generic wanted) const { return kind == NodeKind::Operation && opcode == wanted; }
  /// A load that matters only for its value.
  bool is_optional_load() const { return kind == NodeKind::Operation && is_plain_load(operation()) && !is_ordered; }
};

class Graph {
 public:
  /// The last effect of the block. What it does not depend on is dead.
  NodeId root;
  /// Given to each new node.
  mir::IrInstruction origin;

  /// Keeps its memory for the next block.
  void clear();
  IdRange<NodeId> ids() const { return nodes_.ids(); }
  size_t size() const { return nodes_.size(); }
  const Node& operator[](NodeId id) const { return nodes_[id]; }
  /// Valid until a node is added.
  std::span<const NodeId> inputs(NodeId id) const {
    return {pool_.data() + nodes_[id].first_input, nodes_[id].input_count};
  }
  NodeId input(NodeId id, size_t index) const { return inputs(id)[index]; }
  ValueType type(NodeId id) const { return nodes_[id].type; }

  /// `inputs` must not lie in this graph.
  NodeId add(const Node& node, std::span<const NodeId> inputs);
  NodeId add(const Node& node, std::initializer_list<NodeId> inputs = {}) { return add(node, std::span(inputs)); }

  NodeId make(Generic operation, ValueType type, std::initializer_list<NodeId> inputs) {
    return add({.opcode = opcode_of(operation), .type = type}, inputs);
  }
  NodeId leaf(Generic operation, ValueType type, const mir::Operand& operand) {
    return add({.opcode = opcode_of(operation), .type = type, .operand = operand});
  }
  NodeId operand(const mir::Operand& operand) { return add({.kind = NodeKind::Operand, .operand = operand}); }
  NodeId immediate(int64_t value) { return operand(mir::Operand::immediate(value)); }
  NodeId token(std::span<const NodeId> chains = {});
  NodeId copy_from(mir::VirtualRegister reg, ValueType type, NodeId chain = {});

  /// Sign-extended or truncated to the type.
  NodeId constant(ValueType type, int64_t value);
  NodeId binary(Generic operation, NodeId left, NodeId right) { return make(operation, type(left), {left, right}); }
  NodeId binary(Generic operation, NodeId left, int64_t right) {
    return binary(operation, left, constant(type(left), right));
  }
  /// An i32 that is 0 or 1.
  NodeId compare(ir::Predicate predicate, NodeId left, NodeId right);
  NodeId compare(ir::Predicate predicate, NodeId left, int64_t right) {
    return compare(predicate, left, constant(type(left), right));
  }
  NodeId select(NodeId test, NodeId yes, NodeId no) {
    return make(Generic::Select, type(yes), {condition(test), yes, no});
  }
  /// Truncates, or extends by `extension`.
  NodeId resize(NodeId value, ValueType type, Generic extension);
  NodeId offset(NodeId address, int64_t bytes) { return bytes == 0 ? address : binary(Generic::Add, address, bytes); }
  NodeId address_of(mir::SlotId slot) { return leaf(Generic::FrameIndex, i64, mir::Operand::of(slot)); }
  /// Zero-extends where `bytes` are fewer than the type has.
  NodeId load(NodeId chain, ValueType type, NodeId address, unsigned bytes, bool is_ordered = false);
  NodeId store(NodeId chain, NodeId value, NodeId address, unsigned bytes, bool is_ordered = false);

  /// Of a value whose width is a power of two from 128.
  NodeId half(NodeId value, unsigned index);
  NodeId pair(NodeId low, NodeId high) {
    return make(Generic::Merge, ValueType::integer(2 * type(low).bits), {low, high});
  }
  /// A scalar as the legal values that its registers hold, and back.
  void split(NodeId value, Generic extension, Nodes& parts);
  NodeId join(ValueType type, std::span<const NodeId> parts);

  /// For a user that reads only the lowest bit: an i1 as the legal value that it was cut from, if there is one.
  NodeId condition(NodeId value) const {
    return nodes_[value].is(Generic::Trunc) && type(input(value, 0)) == i32 ? input(value, 0) : value;
  }
  std::optional<int64_t> constant_of(NodeId id) const;
  /// The bits of a legal integer that may be ones.
  uint64_t possible_ones(NodeId id, unsigned depth = 0) const;

 private:
  NodeId* find_slot(const Node& node, std::span<const NodeId> inputs);
  void grow_index();

  IdVector<NodeId, Node> nodes_;
  Nodes pool_;
  /// Open addressing over the nodes that may be shared.
  Nodes index_;
};

/// How a graph's nodes are used by those that its root depends on.
struct Uses {
  struct Entry {
    uint32_t values = 0;
    bool is_live = false;
    /// One of the users of its value.
    NodeId user;
  };

  IdVector<NodeId, Entry> entries;

  void count(const Graph& graph);
  const Entry& operator[](NodeId id) const { return entries[id]; }
};

}  // namespace lockstep::isel::dag
