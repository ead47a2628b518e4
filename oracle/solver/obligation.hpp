#pragma once

#include <string>
#include <vector>

#include "oracle/solver/formula.hpp"

namespace lockstep::oracle {

/// What a variable of an obligation stands for, so that tests can choose likely values.
struct VariableRole {
  enum class Kind : uint8_t { Integer, Float, Immediate };

  Kind kind = Kind::Integer;
  /// For an immediate that a codec must be able to encode.
  tables::CodecId codec;
};

/// One way in which a rule could be wrong.
struct Goal {
  Term violated = 0;
  /// Such as "the result differs".
  std::string fault;
  Term expected = 0;
  Term actual = 0;
};

/// That the instructions which a rule emits refine the operations which it matches.
struct Obligation {
  Formula formula;
  /// By variable.
  std::vector<VariableRole> roles;
  /// The rule's predicates hold, of operations that a selector could make.
  Term matches = 0;
  /// They do, and some of what the source does is defined. A rule for which this never holds is vacuous.
  Term applies = 0;
  /// One for each lane of the result, each access and each immediate.
  std::vector<Goal> goals;
  /// By row of the pattern: a leaf's value, an immediate, an operation's result, or what a load finds in memory.
  std::vector<Term> rows;
  /// The same goals, for inputs on which the source has a choice that the formula makes for it. A proof needs them too,
  /// but a violation refutes nothing: another choice might have agreed.
  std::vector<Goal> stricter_goals;
};

/// Throws Unmodelled; or InputError, if some semantics do not compile.
Obligation state_obligation(const tables::TargetTables& tables, tables::RuleId rule);

}  // namespace lockstep::oracle
