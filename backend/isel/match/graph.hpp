#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "backend/tables/selection.hpp"

namespace lockstep::isel {

/// All that a selector would answer about one root and the nodes under it, as plain data. It is itself a Subject, so
/// a selection can be tried again, explained or invented without its selector. Node 0 is the root.
struct Graph {
  using Node = uint32_t;
  using Operand = uint32_t;

  struct NodeFacts {
    tables::Opcode opcode;
    /// In `operands`.
    tables::Range inputs;
    tables::ValueType type;
    tables::Bank bank;
    uint32_t memory_size = 0;
    bool has_one_use = false;
    bool can_fold = false;
  };

  struct OperandFacts {
    /// Equal for operands that are the same.
    uint32_t identity = 0;
    std::optional<Node> definition;
    tables::ValueType type;
    tables::Bank bank;
    int64_t immediate = 0;
  };

  /// What a C++ hook says of one operand of a node, or of its result.
  struct HookOutcome {
    int64_t hook = 0;
    Node node = 0;
    uint8_t operand = 0;
    bool holds = false;
  };

  std::vector<NodeFacts> nodes;
  std::vector<OperandFacts> operands;
  /// A hook that is not listed has an outcome drawn from the seed.
  std::vector<HookOutcome> hooks;
  uint64_t hook_seed = 0;
  tables::FeatureSet features = 0;

  tables::Opcode opcode(Node node) const { return nodes[node].opcode; }
  unsigned input_count(Node node) const { return nodes[node].inputs.count; }
  Operand input(Node node, unsigned index) const { return nodes[node].inputs.first + index; }
  tables::ValueType result_type(Node node) const { return nodes[node].type; }
  tables::Bank result_bank(Node node) const { return nodes[node].bank; }
  unsigned memory_size(Node node) const { return nodes[node].memory_size; }
  bool has_one_use(Node node) const { return nodes[node].has_one_use; }
  bool can_fold(Node node, Node /*root*/) const { return nodes[node].can_fold; }
  std::optional<Node> definition(Operand operand) const { return operands[operand].definition; }
  tables::ValueType type(Operand operand) const { return operands[operand].type; }
  tables::Bank bank(Operand operand) const { return operands[operand].bank; }
  int64_t immediate(Operand operand) const { return operands[operand].immediate; }
  bool same(Operand left, Operand right) const { return operands[left].identity == operands[right].identity; }
  bool hook_holds(int64_t hook, Node node, uint8_t operand) const;
};

}  // namespace lockstep::isel
