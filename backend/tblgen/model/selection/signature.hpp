#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "backend/tblgen/model/selection/type_set.hpp"

namespace lockstep::tblgen::selection {

/// Positions count an operator's results, and then its operands.
struct TypeConstraint {
  enum class Kind : uint8_t { Is, HasElement, Pointer, Integer, Float, Vector, Related };

  Kind kind = Kind::Is;
  unsigned position = 0;
  /// The ValueType of Is and HasElement.
  const Record* type = nullptr;
  /// Related: `position` is on the left.
  Relation relation = Relation::Same;
  unsigned other = 0;
};

/// The shape of an SDNode or an intrinsic.
struct Signature {
  unsigned result_count = 0;
  /// Nothing if it takes any number.
  std::optional<unsigned> operand_count;
  std::vector<TypeConstraint> constraints;
  /// By position: the type is fixed, or the same as that of an earlier position, so a matcher need not test it.
  uint64_t implied = 0;
  /// By position: the operand is written in the node itself.
  uint64_t immediates = 0;
  bool is_commutative = false;

  bool is_implied(size_t position) const { return position < 64 && (implied >> position & 1) != 0; }
  bool is_immediate(size_t position) const { return position < 64 && (immediates >> position & 1) != 0; }
};

Signature node_signature(const Record& node);
Signature intrinsic_signature(const Record& intrinsic);

}  // namespace lockstep::tblgen::selection
