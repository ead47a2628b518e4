#pragma once

// What the two sides of an obligation share: the source's operations and the target's instructions both become Effects.

#include <optional>
#include <vector>

#include "backend/tables/semantics.hpp"
#include "oracle/solver/obligation.hpp"

namespace lockstep::oracle {

struct Transfer {
  Term address = 0;
  Term value = 0;
};

struct Effects {
  std::optional<Term> result;
  Term next_pc = 0;
  Term faults = 0;
  std::vector<Transfer> loads;
  std::vector<Transfer> stores;
};

/// What may stand for a NaN that the source gives.
enum class NanFreedom : uint8_t { None, SameSign, Any };

/// A rule's pattern, as terms.
struct Source {
  Effects effects;
  tables::ValueType type;
  Term pc = 0;
  Term undefined = 0;
  /// A bit for each lane.
  Term poison = 0;
  /// The bits of the result that may be anything.
  Term unspecified = 0;
  NanFreedom nans = NanFreedom::None;
  /// Some value within the pattern is open, as poison, a NaN or unspecified bits are, and the terms have settled it.
  Term has_choice = 0;
  bool is_atomic = false;
  std::array<Term, tables::max_captures> captures{};
};

/// Also sets `matches` and `rows`.
Source model_source(const tables::TargetTables& tables, tables::RuleId rule, Obligation& obligation);

/// Also adds the goals that each immediate can be encoded, and that each load reads what the source does.
Effects model_target(const tables::TargetTables& tables, tables::RuleId rule, const Source& source,
                     Obligation& obligation);

Term add_variable(Obligation& obligation, unsigned width, VariableRole role = {});

/// The value of an expression of the tables.
Term include_expression(const tables::TargetTables& tables, Formula& formula, expr::Expr expression,
                        std::span<const Term> inputs);

/// What a decoder gives back for a value that the codec encodes: one that may have either extension gets the codec's.
Term as_decoded(const tables::CodecRow& codec, Formula& formula, Term value);

/// Whether the codec can encode a 64-bit value, as tables::can_encode says.
Term is_encodable(const tables::TargetTables& tables, Formula& formula, tables::CodecId codec, Term value);

/// What a program wrote to some implicit state, given the terms of its nodes.
std::optional<Term> written(const tables::Semantics& semantics, std::span<const Term> terms, tables::Implicit state);

/// Adds what a program does to the result, PC and memory. Throws Unmodelled for a store that may or may not be made.
void add_effects(Formula& formula, const tables::Semantics& semantics, std::span<const Term> terms, Effects& effects);

}  // namespace lockstep::oracle
