#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "backend/tblgen/model/model.hpp"

namespace lockstep::tblgen {

/// What is left of a predicate once the instruction is known.
struct Condition {
  /// Expr text over the instruction's operands. If it is empty, `value` is the answer.
  std::string text;
  bool value = false;
};

/// Turns a SchedPredicate, an MCSchedPredicate or an MCInstPredicate into an Expr.
class SchedulingPredicates {
 public:
  explicit SchedulingPredicates(Model& model);

  Condition specialize(const Record& predicate, tables::Opcode opcode);
  /// Of text that `specialize` gave for the same opcode. Errors are placed at the owner.
  expr::Expr compile(const Record& owner, std::string_view text, tables::Opcode opcode);

 private:
  std::span<const tables::OperandRow> operands_of(tables::Opcode opcode) const;
  std::string name_of(const tables::OperandRow& operand) const;
  /// Empty if the text names an operand that only other instructions have.
  expr::Expr parse(const Record& owner, std::string_view text, tables::Opcode opcode);
  Condition combine(const Record& predicate, tables::Opcode opcode, bool is_any);
  Condition test_operand(const Record& predicate, tables::Opcode opcode) const;

  Model& model_;
  std::unordered_set<std::string> operand_names_;
};

}  // namespace lockstep::tblgen
