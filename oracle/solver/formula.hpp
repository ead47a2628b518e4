#pragma once

// Terms over variables, as one run of Expr nodes. Equal terms are one node, and what is plain is simplified as it is
// made, so that most of a proof is done before a solver sees it and a lane of a vector depends on little else.
//
// Only a few operations remain: lowering.cpp writes the others with them. Memory never appears. Instead, a Load of one
// bit asks whether the codec `constant` has the argument among its values.

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "backend/expr/program.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::oracle {

using Term = expr::NodeIndex;

/// A rule has something that no formula can say. The message completes "it is not proved, since ...".
struct Unmodelled : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Formula {
 public:
  using Operation = expr::Operation;

  std::span<const expr::Node> nodes() const { return nodes_; }
  const expr::Node& operator[](Term term) const { return nodes_[term]; }
  unsigned width(Term term) const { return nodes_[term].width; }
  std::optional<uint64_t> value(Term term) const;
  /// The variables' terms, by their numbers.
  std::span<const Term> variables() const { return variables_; }

  Term variable(unsigned width);
  Term constant(uint64_t value, unsigned width);
  /// Any operation. Throws Unmodelled if the formula grows too large.
  Term make(expr::Node node);
  /// The result has the width of the first argument, or one bit for a comparison.
  Term apply(Operation operation, Term first, Term second = 0);
  Term select(Term condition, Term if_true, Term if_false);
  Term slice(Term term, unsigned lowest, unsigned width);
  Term concatenate(Term high, Term low);
  /// Cuts it, or extends it as the operation says.
  Term resize(Term term, unsigned width, Operation extension = Operation::ZeroExtend);

  Term both(Term left, Term right) { return apply(Operation::And, left, right); }
  Term either(Term left, Term right) { return apply(Operation::Or, left, right); }
  Term invert(Term term) { return apply(Operation::Not, term); }
  Term equal(Term left, Term right) { return apply(Operation::Equal, left, right); }
  Term equals(Term term, uint64_t number) { return equal(term, constant(number, width(term))); }

  /// The term for each of some nodes. Without `load`, a Load stays one.
  std::vector<Term> include(std::span<const expr::Node> nodes, std::span<const Term> inputs,
                            const std::function<Term(Term address, unsigned width)>& load = {});

  /// The term with each variable replaced by the term at its number.
  Term substitute(Term term, std::span<const Term> replacements);

  /// Gives every node its value.
  void evaluate(const tables::TargetTables& tables, std::span<const expr::Wide> assignment,
                std::vector<expr::Wide>& values) const;

 private:
  Term add(const expr::Node& node);
  std::optional<Term> fold(const expr::Node& node);
  std::optional<Term> simplify(const expr::Node& node);
  std::optional<Term> simplify_with_constant(const expr::Node& node, uint64_t number);
  std::optional<Term> simplify_slice(const expr::Node& node);

  std::vector<expr::Node> nodes_;
  std::vector<Term> variables_;
  /// What each node that was asked for became.
  std::map<std::tuple<Operation, uint8_t, std::array<Term, 3>, uint64_t>, Term> made_;
};

/// The node in terms of simpler operations, unless it is one of those.
std::optional<Term> lower(Formula& formula, const expr::Node& node);

Term is_nan(Formula& formula, Term number);

}  // namespace lockstep::oracle
