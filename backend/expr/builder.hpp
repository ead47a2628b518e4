#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "backend/expr/expr.hpp"

namespace lockstep::expr {

/// A node, and where its text starts.
struct Term {
  NodeIndex node = 0;
  size_t offset = 0;
  /// The bits in each of its lanes; zero if it is one lane.
  unsigned element = 0;
};

struct Limits {
  size_t nodes = max_nodes;
  unsigned width = 64;
};

/// Makes the nodes of one expression, and keeps their widths consistent; a clash throws SyntaxError. A number has no
/// width of its own: it takes that of whatever it meets, and 64 bits if it meets nothing.
class Builder {
 public:
  explicit Builder(Limits limits) : limits_(limits) {}

  Term constant(uint64_t value, size_t offset);
  Term input(size_t number, unsigned width, size_t offset);
  /// The result has the width of the argument.
  Term unary(Operation operation, Term argument);
  /// The arguments and the result have one width.
  Term arithmetic(Operation operation, Term left, Term right);
  /// The amount may have any width.
  Term shift(Operation operation, Term value, Term amount);
  Term compare(Operation operation, Term left, Term right);
  Term select(Term condition, Term if_true, Term if_false);
  Term extend(Operation operation, Term value, uint64_t width);
  Term slice(Term value, uint64_t highest, uint64_t lowest);
  Term concatenate(Term high, Term low);
  /// Any operation, whose arguments' widths the caller has checked.
  Term make(Node node, size_t offset);

  /// Gives the term this width if it has none, and otherwise checks it.
  Term require(Term term, unsigned width);
  /// Gives the term 64 bits if it has no width.
  Term settle(Term term);
  /// Zero while it has none.
  unsigned width(Term term) const { return nodes_[term.node].width; }
  /// The value, in 64 bits, of a term that is made of plain numbers.
  std::optional<uint64_t> known(Term term) const { return known_[term.node]; }
  /// The same, where it must have one.
  uint64_t number(Term term) const;

  /// Appends the nodes that the roots need, and renumbers the roots.
  Expr finish(std::span<NodeIndex* const> roots, std::vector<Node>& pool) const;

 private:
  unsigned unify(Term left, Term right);
  std::optional<uint64_t> fold(Node node) const;

  Limits limits_;
  std::vector<Node> nodes_;
  std::vector<size_t> offsets_;
  std::vector<std::optional<uint64_t>> known_;
};

}  // namespace lockstep::expr
