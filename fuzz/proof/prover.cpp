// Each goal goes through these until one decides it:
//
//   1. with products, quotients and large codecs uninterpreted, which settles a rule whose two sides share them;
//   2. once for each value of one immediate, if it has few, and with each value of a second such written out;
//   3. exactly;
//   4. for operands that are small numbers.
//
// A model counts only once the evaluator has confirmed it, so a rule is never refuted by an abstraction.

#include "fuzz/proof/prover.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/support/bits.hpp"
#include "backend/tables/codec.hpp"
#include "fuzz/step/edges.hpp"
#include "oracle/solver/pattern.hpp"

namespace lockstep::fuzz {
namespace {

using expr::Wide;
using oracle::Precision;
using oracle::Term;
using Replacements = std::vector<Term>;
using Role = oracle::VariableRole::Kind;

constexpr unsigned wanted_tests = 128;
constexpr unsigned most_draws = 1024;
/// Of a rule that ends as tested only.
constexpr unsigned thorough_draws = 100'000;
constexpr uint64_t first_share = 12;
constexpr uint64_t largest_amount = 64;
constexpr std::array<unsigned, 2> narrow_widths = {16, 8};

class Prover {
 public:
  Prover(const tables::TargetTables& tables, oracle::Obligation obligation, oracle::Z3& solver, uint64_t effort)
      : tables_(tables),
        obligation_(std::move(obligation)),
        formula_(obligation_.formula),
        solver_(solver),
        effort_(effort) {}

  Verdict run() && {
    const unsigned tests = test(wanted_tests, most_draws);
    if (refutation_) return std::move(*refutation_);
    const Result reachable = tests != 0 ? Result::Confirmed : ask(obligation_.applies, Precision::Exact);
    if (reachable == Result::Impossible) {
      const bool never_matches = ask(obligation_.matches, Precision::Exact) == Result::Impossible;
      return {ProofStatus::Vacuous,
              never_matches ? "its predicates can never hold" : "whatever it matches is undefined or poison"};
    }
    Verdict worst{ProofStatus::Proved};
    for (const oracle::Goal& goal : obligation_.goals) {
      Verdict verdict = refutation_ ? Verdict() : prove(goal.violated);
      if (verdict.status > worst.status) worst = std::move(verdict);
    }
    if (worst.status != ProofStatus::Proved && !refutation_ && test(thorough_draws, thorough_draws) == 0)
      worst.status = ProofStatus::Unknown;
    if (refutation_) return std::move(*refutation_);
    return reachable == Result::Confirmed ? worst : Verdict{ProofStatus::Unknown, "no input was found that it matches"};
  }

 private:
  enum class Result : uint8_t { Impossible, Confirmed, Spurious, GaveUp };

  /// All the values that an immediate can have.
  struct Cases {
    uint32_t variable = 0;
    std::vector<Term> values;
  };

  /// Evaluates the formula, and notes the first goal that is violated.
  void evaluate() {
    formula_.evaluate(tables_, assignment_, values_);
    const auto failed =
        std::ranges::find_if(obligation_.goals, [&](const oracle::Goal& goal) { return values_[goal.violated] != 0; });
    if (refutation_ || failed == obligation_.goals.end()) return;
    refutation_ = {ProofStatus::Refuted, failed->fault, {}, values_[failed->expected], values_[failed->actual]};
    for (const Term row : obligation_.rows) refutation_->counterexample.push_back(values_[row]);
  }

  Wide draw(size_t variable, Wide previous) {
    const oracle::VariableRole role = obligation_.roles[variable];
    const unsigned width = formula_.width(formula_.variables()[variable]);
    if (role.codec)
      return legal_value(tables_, tables_[role.codec], random_.below(legal_value_count(tables_, tables_[role.codec])));
    if (role.kind == Role::Immediate && random_.one_in(2)) return random_.below(65);
    return edge_lanes(width, role.kind == Role::Float, previous, random_);
  }

  /// Gives the number of draws to which the rule applied.
  unsigned test(unsigned wanted, unsigned draws) {
    unsigned applied = 0;
    assignment_.resize(obligation_.roles.size());
    for (unsigned count = 0; count < draws && applied < wanted && !refutation_; ++count) {
      for (size_t variable = 0; variable < assignment_.size(); ++variable) {
        assignment_[variable] = draw(variable, assignment_[random_.below(variable + 1)]);
      }
      evaluate();
      applied += values_[obligation_.applies];
    }
    return applied;
  }

  /// With one part in `share` of the effort.
  Result ask(Term claim, Precision precision, uint64_t share = 1) {
    if (formula_.value(claim) == 0) return Result::Impossible;
    query_ = write_query(formula_, tables_, claim, precision);
    const oracle::Answer& answer = solver_.solve(query_, divide_up(effort_, share));
    if (answer.kind == oracle::Answer::Kind::Unsatisfiable) return Result::Impossible;
    if (answer.kind == oracle::Answer::Kind::Unknown) return Result::GaveUp;
    std::ranges::fill(assignment_, 0);
    for (size_t index = 0; index < answer.model.size(); ++index)
      assignment_[query_.variables[index]] = answer.model[index];
    evaluate();
    return values_[claim] != 0 ? Result::Confirmed : Result::Spurious;
  }

  /// Asks the claim of other values than the variables' own, and if it can hold, finds out where.
  bool is_impossible_with(Term claim, const Replacements& replacements) {
    const Term special = formula_.substitute(claim, replacements);
    const Result result = ask(special, Precision::Exact);
    if (result == Result::Confirmed) {
      for (size_t variable = 0; variable < assignment_.size(); ++variable)
        assignment_[variable] = values_[replacements[variable]];
      evaluate();
    }
    return result == Result::Impossible;
  }

  Replacements unchanged() const { return {formula_.variables().begin(), formula_.variables().end()}; }

  /// Each amount of a shift, and each power of two and its neighbours, that may match. Nothing if another value may
  /// too.
  std::optional<Cases> find_cases(uint32_t variable) {
    if (obligation_.roles[variable].kind != Role::Immediate) return std::nullopt;
    Replacements replacements = unchanged();
    const Term immediate = replacements[variable];
    Cases cases{variable};
    Term is_other = obligation_.matches;
    const auto add = [&](uint64_t value) {
      const Term constant = replacements[variable] = formula_.constant(value, formula_.width(immediate));
      if (formula_.value(formula_.substitute(obligation_.matches, replacements)) == 0) return;
      cases.values.push_back(constant);
      is_other = formula_.both(is_other, formula_.invert(formula_.equal(immediate, constant)));
    };
    for (uint64_t amount = 0; amount < largest_amount; ++amount) add(amount);
    for (uint64_t power = largest_amount; power != 0; power *= 2) {
      for (const uint64_t value : {power - 1, power, power + 1}) add(value);
    }
    return ask(is_other, Precision::Abstract) == Result::Impossible ? std::optional(cases) : std::nullopt;
  }

  /// Asks about all the cases in one query, which is quick where their constants leave Z3 only bits to rearrange.
  bool is_impossible_in_all(Term claim, Replacements replacements, const Cases& cases) {
    // The terms of all pairs of cases would be too many to keep.
    oracle::Formula scratch = formula_;
    Term any = scratch.constant(0, 1);
    for (const Term value : cases.values) {
      replacements[cases.variable] = value;
      any = scratch.either(any, scratch.substitute(claim, replacements));
    }
    return solver_.solve(write_query(scratch, tables_, any, Precision::Exact), divide_up(effort_, first_share)).kind ==
           oracle::Answer::Kind::Unsatisfiable;
  }

  bool is_impossible_by_cases(Term claim, std::span<const uint32_t> variables) {
    std::vector<Cases> splits;
    for (const uint32_t variable : variables) {
      if (std::optional<Cases> cases = find_cases(variable)) splits.push_back(std::move(*cases));
    }
    return std::ranges::any_of(splits, [&](const Cases& outer) {
      const Cases& inner = &outer == &splits.back() ? splits.front() : splits.back();
      Replacements replacements = unchanged();
      return refutation_ || std::ranges::all_of(outer.values, [&](Term value) {
               replacements[outer.variable] = value;
               return (&inner != &outer && is_impossible_in_all(claim, replacements, inner)) ||
                      is_impossible_with(claim, replacements);
             });
    });
  }

  Replacements small_numbers(unsigned bits) {
    Replacements replacements = unchanged();
    for (size_t variable = 0; variable < replacements.size(); ++variable) {
      const unsigned width = formula_.width(replacements[variable]);
      if (obligation_.roles[variable].kind == Role::Immediate || width <= bits) continue;
      replacements[variable] =
          formula_.resize(formula_.slice(replacements[variable], 0, bits), width, expr::Operation::SignExtend);
    }
    return replacements;
  }

  Verdict prove(Term violated) {
    Result result = ask(violated, Precision::Abstract, first_share);
    if (result == Result::Impossible || refutation_) return {ProofStatus::Proved};
    if (result == Result::GaveUp || query_.is_abstract) {
      const std::vector<uint32_t> variables = query_.variables;
      const bool is_settled = is_impossible_by_cases(violated, variables) || refutation_;
      result = is_settled ? Result::Impossible : ask(violated, Precision::Exact);
    }
    if (result == Result::Impossible || refutation_) return {ProofStatus::Proved};
    if (result == Result::Spurious) return {ProofStatus::Tested, "it depends on how floating-point arithmetic rounds"};
    for (const unsigned bits : narrow_widths) {
      if (!is_impossible_with(violated, small_numbers(bits))) continue;
      return {ProofStatus::Narrower, fmt::format("for operands that are signed numbers of {} bits", bits)};
    }
    return {ProofStatus::Tested, solver_.absence().empty() ? "Z3 gave up" : "Z3 is not installed"};
  }

  const tables::TargetTables& tables_;
  oracle::Obligation obligation_;
  oracle::Formula& formula_;
  oracle::Z3& solver_;
  const uint64_t effort_;
  Random random_{1};
  std::vector<Wide> assignment_;
  std::vector<Wide> values_;
  /// The one asked last.
  oracle::Query query_;
  /// Once it is set, it is the verdict, whatever `prove` gives.
  std::optional<Verdict> refutation_;
};

}  // namespace

Verdict discharge(const tables::TargetTables& tables, oracle::Obligation obligation, oracle::Z3& solver,
                  uint64_t effort) {
  Verdict verdict = Prover(tables, obligation, solver, effort).run();
  if (obligation.stricter_goals.empty() || verdict.status >= ProofStatus::Unknown) return verdict;
  obligation.goals = obligation.stricter_goals;
  Verdict stricter = Prover(tables, std::move(obligation), solver, effort).run();
  if (stricter.status == ProofStatus::Refuted)
    return {ProofStatus::Unknown, "it depends on poison, a NaN or unspecified bits within the pattern"};
  return std::move(stricter.status > verdict.status ? stricter : verdict);
}

uint64_t hash_obligation(const tables::TargetTables& tables, const oracle::Obligation& obligation) {
  uint64_t hash = hash_combine(hash_combine(0, obligation.matches), obligation.applies);
  for (const std::vector<oracle::Goal>* goals : {&obligation.goals, &obligation.stricter_goals}) {
    hash = hash_combine(hash, goals->size());
    for (const oracle::Goal& goal : *goals) hash = hash_combine(hash, goal.violated);
  }
  for (const oracle::VariableRole& role : obligation.roles) hash = hash_combine(hash, static_cast<uint64_t>(role.kind));
  for (const expr::Node& node : obligation.formula.nodes()) {
    hash = hash_combine(hash_combine(hash, static_cast<uint64_t>(node.operation)), node.width);
    for (const Term argument : node.arguments) hash = hash_combine(hash, argument);
    if (node.operation != expr::Operation::Load) {
      hash = hash_combine(hash, node.constant);
      continue;
    }
    for (const tables::CodecEntry& entry : tables.codecs[node.constant].by_value.of(tables.codec_entries))
      hash = hash_combine(hash, entry.value);
  }
  return hash;
}

bool is_integer_rule(const tables::TargetTables& tables, tables::RuleId rule) {
  return std::ranges::none_of(oracle::pattern_types(tables, rule), &tables::ValueType::is_float);
}

}  // namespace lockstep::fuzz
