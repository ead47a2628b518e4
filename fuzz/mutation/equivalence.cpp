#include "fuzz/mutation/equivalence.hpp"

#include <algorithm>
#include <bit>

#include "backend/mc/decode.hpp"
#include "backend/mc/parse.hpp"
#include "backend/mc/spelling.hpp"
#include "backend/tables/codec.hpp"
#include "fuzz/proof/prover.hpp"
#include "oracle/solver/effects.hpp"

namespace lockstep::fuzz {
namespace {

using oracle::Term;
using tables::TargetTables;

constexpr int most_enumerated_bits = 24;
constexpr uint64_t most_enumerated_lines = 1 << 23;
/// How many sets of numbers two guards may differ on, for each to be tried. Past that, all lines are.
constexpr unsigned most_disputes = 16;

bool is_impossible(const oracle::Formula& formula, const TargetTables& tables, Term claim, oracle::Z3& solver) {
  if (const std::optional<uint64_t> value = formula.value(claim)) return *value == 0;
  return std::ranges::any_of(
      std::array{oracle::Precision::Abstract, oracle::Precision::Exact}, [&](oracle::Precision precision) {
        return solver.solve(write_query(formula, tables, claim, precision), default_effort).kind ==
               oracle::Answer::Kind::Unsatisfiable;
      });
}

bool prints_the_same(const TargetTables& original, const TargetTables& changed, uint32_t syntax) {
  const tables::Opcode opcode = original.syntaxes[syntax].opcode;
  const tables::InstructionRow& row = original[opcode];
  const uint32_t open = ~(row.fixed_mask | row.ignored_mask | row.soft_fail_mask);
  // An alias that is only parsed changes no printing.
  const auto is_changed = [&](uint32_t number) { return original.syntaxes[number] != changed.syntaxes[number]; };
  if (std::ranges::none_of(row.syntaxes.of(original.printed_syntaxes), is_changed)) return true;
  if (std::popcount(open) > most_enumerated_bits) return false;
  const auto printed_by = [&](const TargetTables& tables, const mc::Inst& inst) {
    mc::Variables variables = {};
    return *std::ranges::find_if(row.syntaxes.of(tables.printed_syntaxes), [&](uint32_t number) {
      return !tables.syntaxes[number].is_alias ||
             fit_syntax(tables, tables.syntaxes[number], inst, variables).kind == mc::Misfit::Kind::None;
    });
  };
  uint32_t choice = 0;
  do {
    mc::Inst inst;
    if (mc::decode_as(original, opcode, row.bits | choice, inst) != mc::DecodeStatus::Invalid &&
        printed_by(original, inst) != printed_by(changed, inst)) {
      return false;
    }
    choice = (choice - open) & open;
  } while (choice != 0);
  return true;
}

std::vector<tables::Piece> variable_pieces(const TargetTables& tables, const tables::SyntaxRow& syntax) {
  std::vector<tables::Piece> pieces;
  std::ranges::copy_if(syntax.pieces.of(tables.pieces), std::back_inserter(pieces),
                       [](const tables::Piece& piece) { return piece.kind == tables::PieceKind::Variable; });
  return pieces;
}

/// Assembles lines by both descriptions, up to a limit on them all. A line that one spelling has lost may be another's.
class LineComparer {
 public:
  LineComparer(const TargetTables& original, const TargetTables& changed)
      : tables_(original), before_(original), after_(changed) {}

  /// For these variables, with every value of the open pieces.
  bool agree(const tables::SyntaxRow& syntax, mc::Variables variables, std::span<const tables::Piece> open) {
    if (open.empty()) {
      const std::string line = mc::spell(tables_, syntax, variables);
      return ++lines_ <= most_enumerated_lines && word_of(before_, line) == word_of(after_, line);
    }
    const tables::CodecRow& codec = tables_[open.front().codec];
    for (uint64_t number = 0; number < legal_value_count(tables_, codec); ++number) {
      variables[open.front().variable] = legal_value(tables_, codec, number);
      if (!agree(syntax, variables, open.subspan(1))) return false;
    }
    return codec.kind != tables::CodecKind::Opaque;
  }

 private:
  static std::optional<uint32_t> word_of(mc::InstParser& parser, std::string_view line) {
    const std::optional<mc::ParsedInst> parsed = parser.parse(line);
    return parsed ? std::optional(parsed->word) : std::nullopt;
  }

  const TargetTables& tables_;
  mc::InstParser before_;
  mc::InstParser after_;
  uint64_t lines_ = 0;
};

/// Whether the guards agree wherever the alias's numbers can be read, and give operands that can be encoded; or differ
/// only on numbers whose lines are assembled as before.
bool reads_the_same(const TargetTables& original, const TargetTables& changed, uint32_t number, oracle::Z3& solver) {
  const tables::SyntaxRow& syntax = original.syntaxes[number];
  oracle::Formula formula;
  std::array<Term, tables::max_variables> variables{};
  std::ranges::generate(variables, [&] { return formula.variable(64); });
  Term is_read = formula.constant(1, 1);
  const auto require = [&](tables::CodecId codec, size_t variable) {
    if (!original[codec].register_class)
      is_read = formula.both(is_read, is_encodable(original, formula, codec, variables[variable]));
  };
  std::vector<tables::Piece> registers;
  std::vector<tables::Piece> numbers;
  for (const tables::Piece& piece : variable_pieces(original, syntax)) {
    require(piece.codec, piece.variable);
    (original[piece.codec].register_class ? registers : numbers).push_back(piece);
  }
  const std::span<const tables::OperandRow> operands = original.operands_of(syntax.opcode);
  for (const tables::Assignment& binding : syntax.bindings.of(original.assignments)) {
    variables[binding.variable] = formula.resize(include_expression(original, formula, binding.value, variables), 64);
    if (binding.variable < operands.size()) require(operands[binding.variable].codec, binding.variable);
  }
  const auto holds = [&](const TargetTables& tables) {
    const expr::Expr guard = tables.syntaxes[number].guard;
    return guard ? include_expression(tables, formula, guard, variables) : formula.constant(1, 1);
  };
  const Term before = holds(original);
  Term differs = formula.both(is_read, formula.invert(formula.equal(before, holds(changed))));
  LineComparer lines(original, changed);
  for (unsigned dispute = 0; !is_impossible(formula, original, differs, solver); ++dispute) {
    const oracle::Query query = write_query(formula, original, differs, oracle::Precision::Exact);
    const oracle::Answer& answer = solver.solve(query, default_effort);
    if (answer.kind != oracle::Answer::Kind::Satisfiable) return false;
    if (dispute == most_disputes) return lines.agree(syntax, {}, variable_pieces(original, syntax));
    mc::Variables values = {};
    for (size_t index = 0; index < answer.model.size(); ++index)
      values[query.variables[index]] = static_cast<int64_t>(answer.model[index]);
    if (!lines.agree(syntax, values, registers)) return false;
    Term is_tried = formula.constant(1, 1);
    for (const tables::Piece& piece : numbers)
      is_tried = formula.both(is_tried, formula.equals(formula.variables()[piece.variable], values[piece.variable]));
    differs = formula.both(differs, formula.invert(is_tried));
  }
  return true;
}

/// All that a program does, in an order that does not depend on its text.
struct Behaviour {
  std::vector<Term> terms;
  std::vector<uint32_t> outputs;
};

/// The programs must load in the same order. `memory` has what each load finds.
Behaviour behaviour_of(const tables::Semantics& semantics, oracle::Formula& formula, std::span<const Term> inputs,
                       std::vector<Term>& memory) {
  Behaviour behaviour;
  const std::vector<Term> terms = formula.include(semantics.program.nodes, inputs, [&](Term address, unsigned width) {
    const size_t number = behaviour.terms.size();
    behaviour.terms.push_back(address);
    if (number == memory.size()) memory.push_back(formula.variable(expr::max_program_width));
    return formula.resize(memory[number], width);
  });
  for (const expr::Write& write : semantics.program.writes) {
    behaviour.outputs.push_back(write.output);
    behaviour.terms.push_back(terms[write.value]);
  }
  for (const expr::Store& store : semantics.program.stores) {
    behaviour.terms.insert(behaviour.terms.end(), {terms[store.address], terms[store.value], terms[store.condition]});
  }
  return behaviour;
}

bool does_the_same(const TargetTables& original, const TargetTables& changed, tables::Opcode form, oracle::Z3& solver) {
  const tables::Semantics before = compile_semantics(original, form);
  oracle::Formula formula;
  Term is_legal = formula.constant(1, 1);
  std::vector<Term> inputs;
  for (const tables::Port& port : before.inputs) {
    const Term variable = inputs.emplace_back(formula.variable(port.width));
    if (port.implicit != tables::Implicit::None) continue;
    const tables::OperandRow& operand = original.operands_of(form)[port.operand];
    if (!operand.register_class)
      is_legal = formula.both(is_legal, is_encodable(original, formula, operand.codec, variable));
  }
  std::vector<Term> memory;
  const Behaviour right = behaviour_of(before, formula, inputs, memory);
  const Behaviour other = behaviour_of(compile_semantics(changed, form), formula, inputs, memory);
  return right.outputs == other.outputs && std::ranges::equal(right.terms, other.terms, [&](Term left, Term term) {
           if (formula.width(left) != formula.width(term)) return false;
           return is_impossible(formula, original, formula.both(is_legal, formula.invert(formula.equal(left, term))),
                                solver);
         });
}

}  // namespace

bool aliases_are_equivalent(const TargetTables& original, const Mutant& mutant, oracle::Z3& solver) {
  return std::ranges::all_of(
             mutant.syntaxes,
             [&](uint32_t syntax) { return reads_the_same(original, mutant.tables, syntax, solver); }) &&
         prints_the_same(original, mutant.tables, mutant.syntaxes.front());
}

bool codecs_are_equivalent(const TargetTables& original, const Mutant& mutant, oracle::Z3& solver) {
  const tables::CodecId codec = mutant.codec;
  const TargetTables& changed = mutant.tables;
  if (!codec || std::ranges::count(original.operands, codec, &tables::OperandRow::codec) != 0) return false;
  std::vector<int64_t> disputed;
  for (const TargetTables* tables : {&original, &changed}) {
    for (uint64_t number = 0; number < legal_value_count(*tables, (*tables)[codec]); ++number) {
      const int64_t value = legal_value(*tables, (*tables)[codec], number);
      if (can_encode(original, codec, value) != can_encode(changed, codec, value)) disputed.push_back(value);
    }
  }
  LineComparer lines(original, changed);
  for (const uint32_t number : mutant.syntaxes) {
    const tables::SyntaxRow& syntax = original.syntaxes[number];
    std::vector<tables::Piece> open = variable_pieces(original, syntax);
    const uint8_t variable = std::ranges::find(open, codec, &tables::Piece::codec)->variable;
    const size_t uses = std::erase_if(open, [&](const tables::Piece& piece) { return piece.codec == codec; });
    if (uses != 1 || std::ranges::count(original.printed_syntaxes, number) != 0) return false;
    mc::Variables variables = {};
    for (const int64_t value : disputed) {
      variables[variable] = value;
      if (!lines.agree(syntax, variables, open)) return false;
    }
  }
  try {
    return std::ranges::all_of(mutant.rules, [&](tables::RuleId rule) {
      return discharge(changed, oracle::state_obligation(changed, rule), solver, default_effort).status ==
             ProofStatus::Proved;
    });
  } catch (const oracle::Unmodelled&) {
    return false;
  }
}

bool semantics_are_equivalent(const TargetTables& original, const Mutant& mutant, oracle::Z3& solver) {
  try {
    return std::ranges::all_of(
        mutant.forms, [&](tables::Opcode form) { return does_the_same(original, mutant.tables, form, solver); });
  } catch (const oracle::Unmodelled&) {
    return false;
  }
}

}  // namespace lockstep::fuzz
