#pragma once

#include <cstdint>
#include <vector>

#include "backend/expr/expr.hpp"

namespace lockstep::expr {

/// A node, and where its text starts.
struct Term {
  uint8_t node = 0;
  size_t offset = 0;
};

/// Makes the nodes of one expression, and keeps their widths consistent; a clash throws SyntaxError. A number has no
/// width of its own: it takes that of whatever it meets, and 64 bits if it meets nothing.
class Builder {
 public:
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

  /// Gives the term this width if it has none, and otherwise checks it.
  Term require(Term term, unsigned width);
  /// Gives the term 64 bits if it has no width.
  Term settle(Term term);
  /// The value of a term that is a plain number.
  uint64_t number(Term term) const;

  /// Appends the nodes that the result needs.
  Expr finish(Term result, std::vector<Node>& pool) const;

 private:
  Term add(Node node, size_t offset);
  unsigned width(Term term) const { return nodes_[term.node].width; }
  unsigned unify(Term left, Term right);

  std::vector<Node> nodes_;
  std::vector<size_t> offsets_;
};

}  // namespace lockstep::expr
