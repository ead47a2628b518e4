#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "oracle/solver/formula.hpp"

namespace lockstep::oracle {

/// Floating-point arithmetic is always left uninterpreted, but that a NaN in gives a NaN out. Abstract does the same to
/// the products and quotients of variables, and to codecs with many values. Both only add behaviours, so "unsat"
/// stands.
enum class Precision : uint8_t { Abstract, Exact };

/// Whether a term of one bit can be true, in SMT-LIB. Terms that differ only in their variables have one text.
struct Query {
  std::string text;
  /// The formula's numbers of the variables that the text calls v0, v1 and so on.
  std::vector<uint32_t> variables;
  /// Whether Precision::Exact would give another text.
  bool is_abstract = false;
};

Query write_query(const Formula& formula, const tables::TargetTables& tables, Term claim, Precision precision);

}  // namespace lockstep::oracle
