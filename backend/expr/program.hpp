#pragma once

// A program is Expr with statements: it writes named outputs and memory. Its values may have 128 bits, and it may read
// memory and compute in floating point. Loops and calls are expanded as it is parsed, so it too is one run of nodes.
// docs/semantics.md has its grammar.

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "backend/expr/parse.hpp"

namespace lockstep::expr {

using Wide = __uint128_t;

constexpr unsigned max_program_width = 128;
constexpr size_t max_program_nodes = 65535;

constexpr Wide wide_mask(unsigned width) { return width >= max_program_width ? ~Wide{0} : (Wide{1} << width) - 1; }

/// It takes the widths of whatever it is called with.
struct Function {
  /// "name(first, second)"
  std::string_view head;
  std::string_view body;
};

struct ProgramSignature {
  Signature names;
  std::span<const Input> outputs;
  std::span<const Function> functions;
};

struct Write {
  uint32_t output = 0;
  NodeIndex value = 0;
};

struct Store {
  NodeIndex address = 0;
  NodeIndex value = 0;
  NodeIndex condition = 0;
};

/// Every input and load sees the state from before the program, and no output is written twice.
struct Program {
  std::vector<Node> nodes;
  std::vector<Write> writes;
  std::vector<Store> stores;
  /// The numbers of the functions that it calls, at any depth.
  std::vector<uint32_t> called;
};

/// Throws SyntaxError.
Program parse_program(std::string_view text, const ProgramSignature& signature);

/// The value of a node that is no Input or Load, given the nodes before it and their values.
Wide apply(const Node* nodes, const Node& node, const Wide* values);

using LoadFunction = std::function<Wide(uint64_t address, unsigned bytes)>;

/// Gives every node its value.
void evaluate(std::span<const Node> nodes, std::span<const Wide> inputs, const LoadFunction& load,
              std::vector<Wide>& values);

/// Appends to the pool the nodes that the roots need, and renumbers the roots.
Expr copy_needed(std::span<const Node> nodes, std::span<NodeIndex* const> roots, std::vector<Node>& pool);

}  // namespace lockstep::expr
