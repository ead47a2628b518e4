// Refinement, and not equality: the target must do what the source does wherever that is defined, and may do anything
// with a lane that is poison or a bit that is unspecified.

#include "oracle/solver/obligation.hpp"

#include <algorithm>
#include <utility>

#include "backend/support/bits.hpp"
#include "oracle/solver/effects.hpp"

namespace lockstep::oracle {
namespace {

using enum expr::Operation;
using tables::Implicit;

/// As in tables/codec.cpp: from this width up, any value with ones above it stands for its low bits.
constexpr unsigned complemented_bits = 32;

Term is_in_linear_codec(const tables::TargetTables& tables, Formula& formula, const tables::CodecRow& codec,
                        Term value) {
  const Term distance = formula.apply(Subtract, value, formula.constant(codec.minimum, 64));
  Term holds =
      formula.invert(formula.apply(UnsignedLess, formula.constant(codec.maximum - codec.minimum, 64), distance));
  holds = formula.both(
      holds,
      formula.equals(formula.apply(UnsignedRemainder, distance, formula.constant(std::abs(codec.scale), 64)), 0));
  if (!codec.valid) return holds;
  const Term unbiased = formula.apply(Subtract, value, formula.constant(codec.bias, 64));
  const Term steps = formula.apply(SignedDivide, unbiased, formula.constant(codec.scale, 64));
  const Term field = formula.both(steps, formula.constant(low_mask(codec.field_bits), 64));
  return formula.both(holds, include_expression(tables, formula, codec.valid, {&field, 1}));
}

void compare_results(const Source& source, Term actual, Term defined, Obligation& obligation) {
  Formula& formula = obligation.formula;
  const Term expected = *source.effects.result;
  if (formula.width(actual) < formula.width(expected))
    throw Unmodelled("its last instruction gives fewer bits than the source");
  const unsigned bits = source.type.bits;
  for (unsigned lane = 0; lane < formula.width(source.poison); ++lane) {
    const Term wanted = formula.slice(expected, lane * bits, bits);
    const Term given = formula.slice(actual, lane * bits, bits);
    const Term specified = formula.invert(formula.slice(source.unspecified, lane * bits, bits));
    const Term wanted_bits = formula.both(wanted, specified);
    Term agrees = formula.equal(wanted_bits, formula.both(given, specified));
    if (source.nans != NanFreedom::None && source.type.is_float() && bits <= 64) {
      const Term wants_nan = is_nan(formula, wanted);
      Term will_do = is_nan(formula, given);
      if (source.nans == NanFreedom::SameSign)
        will_do = formula.both(will_do, formula.invert(formula.slice(formula.apply(Xor, wanted, given), bits - 1, 1)));
      agrees = formula.select(wants_nan, will_do, agrees);
    }
    const Term excused = formula.either(agrees, formula.slice(source.poison, lane, 1));
    obligation.goals.push_back(
        {formula.both(defined, formula.invert(excused)), "the result differs", expected, actual});
  }
}

/// Parts each goal by whether the source has a choice, and drops those that plainly hold.
void sort_goals(Term has_choice, Obligation& obligation) {
  Formula& formula = obligation.formula;
  for (const Goal& goal : std::exchange(obligation.goals, {})) {
    const auto add = [&](std::vector<Goal>& goals, Term condition) {
      const Term violated = formula.both(goal.violated, condition);
      if (formula.value(violated) != 0) goals.push_back({violated, goal.fault, goal.expected, goal.actual});
    };
    add(obligation.goals, formula.invert(has_choice));
    add(obligation.stricter_goals, has_choice);
  }
}

}  // namespace

Term add_variable(Obligation& obligation, unsigned width, VariableRole role) {
  obligation.roles.push_back(role);
  return obligation.formula.variable(width);
}

Term include_expression(const tables::TargetTables& tables, Formula& formula, expr::Expr expression,
                        std::span<const Term> inputs) {
  return formula.include(tables.expression_nodes.subspan(expression.first, expression.count), inputs).back();
}

Term as_decoded(const tables::CodecRow& codec, Formula& formula, Term value) {
  return formula.resize(formula.slice(value, 0, codec.value_bits), 64, codec.minimum < 0 ? SignExtend : ZeroExtend);
}

Term is_encodable(const tables::TargetTables& tables, Formula& formula, tables::CodecId id, Term value) {
  const tables::CodecRow& codec = tables[id];
  Term fits = formula.constant(1, 1);
  if (const unsigned bits = codec.value_bits; bits < 64) {
    const Term low = formula.slice(value, 0, bits);
    const Term high = formula.slice(value, bits, 64 - bits);
    const Term negative = bits >= complemented_bits ? formula.equals(high, ~uint64_t{0})
                                                    : formula.equal(value, formula.resize(low, 64, SignExtend));
    fits = formula.either(negative, formula.equals(high, 0));
    value = as_decoded(codec, formula, value);
  }
  if (codec.kind == tables::CodecKind::Linear)
    return formula.both(fits, is_in_linear_codec(tables, formula, codec, value));
  if (codec.kind != tables::CodecKind::Function) return fits;
  return formula.both(fits, formula.make({Load, 1, {value}, id.index}));
}

std::optional<Term> written(const tables::Semantics& semantics, std::span<const Term> terms, Implicit state) {
  for (const expr::Write& write : semantics.program.writes) {
    if (semantics.outputs[write.output].implicit == state) return terms[write.value];
  }
  return std::nullopt;
}

void add_effects(Formula& formula, const tables::Semantics& semantics, std::span<const Term> terms, Effects& effects) {
  effects.result = written(semantics, terms, Implicit::None);
  effects.next_pc = written(semantics, terms, Implicit::ProgramCounter).value_or(effects.next_pc);
  if (const std::optional<Term> faults = written(semantics, terms, Implicit::Fault))
    effects.faults = formula.either(effects.faults, *faults);
  for (const expr::Store& store : semantics.program.stores) {
    const std::optional<uint64_t> is_made = formula.value(terms[store.condition]);
    if (!is_made) throw Unmodelled("it has a conditional store");
    if (*is_made != 0) effects.stores.push_back({terms[store.address], terms[store.value]});
  }
}

Obligation state_obligation(const tables::TargetTables& tables, tables::RuleId rule) {
  Obligation obligation;
  Formula& formula = obligation.formula;
  const Source source = model_source(tables, rule, obligation);
  const Effects target = model_target(tables, rule, source, obligation);
  const Term defined = formula.both(obligation.matches, formula.invert(source.undefined));
  obligation.applies = formula.both(defined, formula.invert(formula.equals(source.poison, ~uint64_t{0})));
  const auto demand = [&](Term expected, Term actual, const char* fault) {
    const Term same =
        formula.width(expected) == formula.width(actual) ? formula.equal(expected, actual) : formula.constant(0, 1);
    obligation.goals.push_back({formula.both(defined, formula.invert(same)), fault, expected, actual});
  };
  const auto demand_count = [&](size_t expected, size_t actual, const char* fault) {
    const Term count = formula.constant(expected, 64);
    demand(count, formula.constant(actual, 64), fault);
  };

  const std::vector<Transfer>& stores = source.effects.stores;
  demand_count(stores.size(), target.stores.size(), "the number of stores differs");
  for (size_t index = 0; index < std::min(stores.size(), target.stores.size()); ++index) {
    demand(stores[index].address, target.stores[index].address, "the address stored to differs");
    demand_count(formula.width(stores[index].value), formula.width(target.stores[index].value),
                 "the number of bits stored differs");
    demand(stores[index].value, target.stores[index].value, "the value stored differs");
  }
  demand(source.effects.faults, target.faults, "one takes an exception and the other does not");
  demand(source.effects.next_pc, target.next_pc, "the next instruction differs");
  if (source.effects.result && !target.result) throw Unmodelled("its last instruction gives no value");
  if (source.effects.result) compare_results(source, *target.result, defined, obligation);
  sort_goals(source.has_choice, obligation);
  return obligation;
}

}  // namespace lockstep::oracle
