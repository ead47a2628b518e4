// A pattern's meaning, from the semantics of the generic operations. Its leaves are any values, and never poison: a
// poison leaf only frees the target from more. Each lane of a vector is a variable of its own.

#include <fmt/core.h>

#include "backend/tables/generic_opcodes.hpp"
#include "oracle/solver/effects.hpp"
#include "oracle/solver/pattern.hpp"

namespace lockstep::oracle {
namespace {

using enum expr::Operation;
using tables::Generic;
using tables::Implicit;
using tables::Test;
using tables::ValueType;

unsigned lane_count(ValueType type) { return std::max<unsigned>(type.lanes, 1); }

tables::Port port_for(std::string name, ValueType type) {
  return {std::move(name), type == ValueType() ? 64 : type.total_bits(), type.bits};
}

class SourceModel {
 public:
  SourceModel(const tables::TargetTables& tables, tables::RuleId rule, Obligation& obligation)
      : tables_(tables),
        obligation_(obligation),
        formula_(obligation.formula),
        rows_(tables.selection[rule].pattern.of(tables.selection.pattern_nodes)),
        types_(pattern_types(tables, rule)) {}

  Source run() && {
    obligation_.matches = formula_.constant(1, 1);
    source_.undefined = source_.has_choice = source_.effects.faults = formula_.constant(0, 1);
    source_.pc = add_variable(obligation_, 64);
    source_.effects.next_pc = formula_.apply(Add, source_.pc, formula_.constant(4, 64));
    source_.type = types_[0];
    const Value root = visit({}, {});
    source_.poison = root.poison;
    source_.nans = root.nans;
    if (const std::optional<int64_t> guard = find_test(tables_, rows_[0], Test::Guard))
      require_condition(*guard, source_.captures);
    return std::move(source_);
  }

 private:
  struct Value {
    Term term = 0;
    Term poison = 0;
    ValueType type;
    NanFreedom nans = NanFreedom::None;
  };

  void require(Term condition) { obligation_.matches = formula_.both(obligation_.matches, condition); }

  void require_condition(int64_t number, std::span<const Term> inputs) {
    require(include_expression(tables_, formula_, tables_.selection.conditions[number].expression, inputs));
  }

  Term any_value(ValueType type) {
    const VariableRole role{type.is_float() ? VariableRole::Kind::Float : VariableRole::Kind::Integer};
    Term term = add_variable(obligation_, type.bits, role);
    for (unsigned lane = 1; lane < type.lanes; ++lane)
      term = formula_.concatenate(add_variable(obligation_, type.bits, role), term);
    return term;
  }

  /// A constant's node holds it extended from its type.
  Term any_immediate(const tables::PatternNode& row, tables::Opcode holder, ValueType held) {
    if (const std::optional<int64_t> literal = find_test(tables_, row, Test::Literal))
      return formula_.constant(*literal, 64);
    const bool is_constant = holder == Generic::Constant || holder == Generic::FConstant;
    const std::optional<int64_t> codec = find_test(tables_, row, Test::Encodable);
    const Term variable =
        add_variable(obligation_, is_constant ? std::min<unsigned>(held.bits, 64) : 64,
                     {VariableRole::Kind::Immediate, codec ? tables::CodecId(*codec) : tables::CodecId()});
    return formula_.resize(variable, 64, holder == Generic::Constant ? SignExtend : ZeroExtend);
  }

  Value visit(tables::Opcode user, ValueType user_type) {
    const size_t index = obligation_.rows.size();
    const tables::PatternNode& row = rows_[index];
    const std::optional<int64_t> same = find_test(tables_, row, Test::Same);
    Value value{.poison = formula_.constant(0, lane_count(types_[index])), .type = types_[index]};
    obligation_.rows.push_back(0);
    if (row.opcode) {
      value = operation(index);
    } else if (same && formula_.width(source_.captures[*same]) == port_for("", value.type).width) {
      value.term = source_.captures[*same];
    } else {
      value.term = value.type == ValueType() ? any_immediate(row, user, user_type) : any_value(value.type);
    }
    if (!row.opcode) obligation_.rows[index] = value.term;
    if (row.capture >= 0) source_.captures[row.capture] = value.term;
    for (const auto [test, number] : row.conditions.of(tables_.selection.pattern_conditions)) {
      if (test == Test::Predicate) require_condition(number, {&value.term, 1});
      if (test == Test::Encodable) require(is_encodable(tables_, formula_, tables::CodecId(number), value.term));
      if (test == Test::Literal) require(formula_.equals(value.term, number));
      if (test == Test::Same)
        require(formula_.equal(value.term, formula_.resize(source_.captures[number], formula_.width(value.term))));
      if (test == Test::Opaque) throw Unmodelled("it has a predicate in C++");
    }
    return value;
  }

  void note_choice(Term condition) { source_.has_choice = formula_.either(source_.has_choice, condition); }

  Term is_nonzero(Term term) { return formula_.invert(formula_.equals(term, 0)); }

  /// Poison passes where that is certain: from a lane to the same lane. Elsewhere it leaves the source a choice.
  Term inherited_poison(Generic operation, ValueType type, std::span<const Value> inputs) {
    Term poison = formula_.constant(0, lane_count(type));
    if (operation == Generic::Select) {
      poison = formula_.select(formula_.slice(inputs[0].term, 0, 1), inputs[1].poison, inputs[2].poison);
      inputs = inputs.first(1);
    }
    for (const Value& input : inputs) {
      if (type != ValueType() && input.type.lanes == type.lanes && (!type.is_vector() || operation < Generic::Splat)) {
        poison = formula_.either(poison, input.poison);
      } else {
        note_choice(is_nonzero(input.poison));
      }
    }
    return poison;
  }

  /// Only arithmetic and changes of sign leave a NaN open. Anything else, such as a select, may give an exact one.
  NanFreedom inherited_nans(Generic operation, std::span<const Value> inputs) {
    if (operation == Generic::FNeg) return inputs[0].nans;
    if (operation == Generic::FAbs) return std::min(inputs[0].nans, NanFreedom::SameSign);
    for (const Value& input : inputs) {
      for (unsigned lane = 0; input.nans != NanFreedom::None && lane < lane_count(input.type); ++lane)
        note_choice(is_nan(formula_, formula_.slice(input.term, lane * input.type.bits, input.type.bits)));
    }
    return NanFreedom::None;
  }

  Value operation(size_t index) {
    const tables::PatternNode& row = rows_[index];
    const ValueType type = types_[index];
    if (!is_generic(row.opcode) || !tables_[row.opcode].semantics) {
      throw Unmodelled(
          fmt::format("{} has no semantics", is_generic(row.opcode) ? tables_.name(row.opcode) : "a node"));
    }
    std::vector<Value> inputs;
    std::vector<Term> terms;
    tables::Semantics ports;
    for (size_t input = 0; input < row.input_count; ++input) {
      terms.push_back(inputs.emplace_back(visit(row.opcode, type)).term);
      ports.inputs.push_back(port_for(std::string(1, static_cast<char>('a' + input)), inputs.back().type));
    }
    terms.push_back(source_.pc);
    if (type != ValueType()) ports.outputs.push_back(port_for("result", type));
    const std::optional<int64_t> bytes = find_test(tables_, row, Test::MemorySize);
    if (!bytes && as_generic(row.opcode) >= Generic::Load && as_generic(row.opcode) <= Generic::CompareExchange) {
      throw Unmodelled("it matches an access of any size");
    }
    const tables::Semantics semantics = compile_semantics(tables_, row.opcode, std::move(ports), 8 * bytes.value_or(0));
    std::optional<Term> loaded;
    terms = formula_.include(semantics.program.nodes, terms, [&](Term address, unsigned width) {
      loaded = any_value(width == type.total_bits() ? type : ValueType::integer(width));
      return source_.effects.loads.emplace_back(address, *loaded).value;
    });
    add_effects(formula_, semantics, terms, source_.effects);
    const Term result = source_.effects.result.value_or(source_.undefined);
    obligation_.rows[index] = loaded.value_or(result);

    const auto output = [&](Implicit state, unsigned width) {
      return written(semantics, terms, state).value_or(formula_.constant(0, width));
    };
    require(formula_.invert(output(Implicit::Malformed, 1)));
    source_.undefined = formula_.either(source_.undefined, output(Implicit::Undefined, 1));
    source_.is_atomic |= row.opcode == Generic::AtomicLoad || row.opcode == Generic::AtomicStore;
    source_.unspecified = output(Implicit::Unspecified, formula_.width(result));
    if (index != 0) note_choice(is_nonzero(source_.unspecified));
    const NanFreedom nans =
        semantics.writes(Implicit::AnyNan) ? NanFreedom::Any : inherited_nans(as_generic(row.opcode), inputs);
    const Term inherited = inherited_poison(as_generic(row.opcode), type, inputs);
    return {result, formula_.either(inherited, output(Implicit::Poison, lane_count(type))), type, nans};
  }

  const tables::TargetTables& tables_;
  Obligation& obligation_;
  Formula& formula_;
  const std::span<const tables::PatternNode> rows_;
  const std::vector<ValueType> types_;
  Source source_;
};

}  // namespace

Source model_source(const tables::TargetTables& tables, tables::RuleId rule, Obligation& obligation) {
  return SourceModel(tables, rule, obligation).run();
}

}  // namespace lockstep::oracle
