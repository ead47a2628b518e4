// A hunt has up to four parts: the checks' own generators aimed at what was changed; a proof that the mutant is
// harmless; more aimed cases; and the gate's own cases. Only a check's finding kills. The case that had it is then run
// without the fault, so that a description which is already wrong cannot earn a score; after a crash or a hang, the
// whole stage is.

#include "fuzz/mutation/hunt.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "fuzz/campaign/packing.hpp"
#include "fuzz/campaign/runner.hpp"
#include "fuzz/checks/proof.hpp"
#include "fuzz/checks/words/batch.hpp"
#include "fuzz/checks/words/samples.hpp"
#include "fuzz/gen/rules/program.hpp"
#include "fuzz/mutation/equivalence.hpp"
#include "fuzz/step/generator.hpp"

namespace lockstep::fuzz {
namespace {

constexpr unsigned stage_limit_seconds = 300;
constexpr uint64_t gate_seed = 1;
/// How many of the forms or aliases that a fault touches are in one aimed case.
constexpr size_t most_aimed = 16;
constexpr size_t steps_per_case = 256;
constexpr uint64_t persistence = 8;

/// What a stage's cases are made of.
enum class Aim : uint8_t { Words, Lines, Steps, Programs, Proofs, Gate };

struct Stage {
  std::string_view check;
  Aim aim = Aim::Gate;
  /// Of aimed cases, at the first try.
  uint64_t count = 1;
  /// Otherwise it can only prove the mutant harmless.
  bool may_kill = true;
};

/// The checks that read that part of the description, in the order that they are tried.
std::vector<Stage> stages_for(const Mutant& mutant, FaultArea area) {
  constexpr std::array rule_stages = {Stage{"execution", Aim::Programs, 24}, Stage{"proof", Aim::Proofs}};
  switch (area) {
    case FaultArea::Encoding:
    case FaultArea::Alias: {
      std::vector<Stage> stages = {{"roundtrip", Aim::Words}, {"encoding", Aim::Words}, {"encoding", Aim::Lines}};
      if (!mutant.rules.empty()) stages.insert(stages.end(), rule_stages.begin(), rule_stages.end());
      return stages;
    }
    case FaultArea::Rule: return {rule_stages.begin(), rule_stages.end()};
    case FaultArea::Effect: return {{"step", Aim::Steps}, {"execution", Aim::Programs, 0}};
    case FaultArea::Semantics: break;
  }
  return {{"step", Aim::Steps, 8}};
}

/// The end of a stage, as its process hands it back.
struct StageResult {
  uint64_t cases = 0;
  bool is_proved = false;
  /// Of the first finding, if there was one.
  std::string finding;
  Case failing;

  template <typename Archive>
  void members(Archive& archive) {
    archive(cases, is_proved, finding, failing);
  }
};

template <typename Item>
std::vector<Item> some_of(const std::vector<Item>& items, Random& random) {
  if (items.size() <= most_aimed) return items;
  std::vector<Item> chosen(most_aimed);
  std::ranges::generate(chosen, [&] { return random.pick(items); });
  return chosen;
}

std::optional<Case> aimed_words(const Mutant& mutant, Aim aim, Random& random) {
  const Sampler sampler(mutant.tables);
  Batch batch;
  if (aim == Aim::Lines) {
    for (const uint32_t syntax : some_of(mutant.syntaxes, random))
      sampler.add_alias_lines(mutant.tables.syntaxes[syntax], random, batch.lines);
  } else {
    for (const tables::Opcode form : some_of(mutant.forms, random)) {
      sampler.add_edge_words(form, random, batch.words);
      sampler.add_guarded_words(form, random, batch.words);
      sampler.add_neighbours(form, random, batch.words);
    }
  }
  if (batch.words.empty() && batch.lines.empty()) return std::nullopt;
  return format_batch(mutant.tables, batch);
}

std::optional<Case> aimed_case(const Mutant& mutant, Aim aim, Random& random) {
  if (aim == Aim::Words || aim == Aim::Lines) return aimed_words(mutant, aim, random);
  if (aim == Aim::Proofs) return rules_case(mutant.rules);
  if (aim == Aim::Programs) {
    const std::optional<std::string> text = derive_program(mutant.tables, random.pick(mutant.rules), random);
    return text ? std::optional(Case{"case.ll", *text}) : std::nullopt;
  }
  std::vector<tables::Opcode> forms = some_of(mutant.forms, random);
  std::erase_if(forms, [&](tables::Opcode form) { return !mutant.tables[form].semantics; });
  if (forms.empty()) return std::nullopt;
  for (size_t index = 0; forms.size() < steps_per_case; ++index) forms.push_back(forms[index]);
  oracle::Stepper stepper(mutant.tables);
  return StepGenerator(stepper, mutant.tables).batch(forms, random);
}

class Hunter {
 public:
  Hunter(const Mutant& mutant, const CheckContext& context, const OracleChoice& oracles)
      : mutant_(mutant), context_(context), oracles_(oracles) {}

  /// Runs the aimed cases from `first` times their count up to `last` times it. True once the fate is known.
  bool run(const Stage& stage, uint64_t first, uint64_t last) {
    const auto run_on = [&](const Mutant& subject) {
      return run_isolated(stage_limit_seconds,
                          [&] { return packed(run_here(subject, stage, first * stage.count, last * stage.count)); });
    };
    const TaskResult task = run_on(mutant_);
    const bool died = task.ending != TaskResult::Ending::Returned;
    const StageResult result = died ? StageResult{.finding = task.ending == TaskResult::Ending::Hung ? "hang" : "crash"}
                                    : unpacked<StageResult>(task.bytes);
    fate.cases += stage.may_kill ? result.cases : 0;
    if (result.is_proved && !mutant_.codec) return settle(Fate::Kind::Equivalent, "Z3 proves the changed rule");
    if (result.finding.empty() || !stage.may_kill) return false;
    fate.finding = result.finding;
    fate.by_gate = stage.aim == Aim::Gate;
    const bool is_sound = died ? task.ending != TaskResult::Ending::Terminated && is_clean(run_on(healed()))
                               : passes_without_fault(stage, result.failing);
    return settle(is_sound ? Fate::Kind::Killed : Fate::Kind::Undecided, stage.check);
  }

  bool settle(Fate::Kind kind, std::string_view by) {
    fate.kind = kind;
    fate.by = by;
    return true;
  }

  Fate fate;

 private:
  std::unique_ptr<Check> make(const Stage& stage, const CheckContext& context) const {
    OracleChoice oracles = oracles_;
    // Assemblers and objdump are processes, which take longer to start than the words take to judge.
    oracles.words_only = oracles.libraries_by_default =
        stage.aim == Aim::Words && oracles.names.empty() && oracles.required.empty();
    return select_checks({std::string(stage.check)}).front().make(context, oracles);
  }

  /// The original tables, with the mutant's aims.
  Mutant healed() const {
    Mutant subject(context_.tables);
    subject.forms = mutant_.forms;
    subject.syntaxes = mutant_.syntaxes;
    subject.rules = mutant_.rules;
    return subject;
  }

  static bool is_clean(const TaskResult& task) {
    return task.ending == TaskResult::Ending::Returned && unpacked<StageResult>(task.bytes).finding.empty();
  }

  StageResult run_here(const Mutant& subject, const Stage& stage, uint64_t first, uint64_t last) const {
    const CheckContext context{subject.tables, context_.corpus};
    std::unique_ptr<Check> check;
    if (stage.aim == Aim::Gate) {
      check = make(stage, context);
      last = check->fixed_cases() + check->generated_cases();
    }
    StageResult result;
    for (uint64_t index = first; index < last && result.finding.empty(); ++index) {
      Random random(gate_seed, index);
      const std::optional<Case> input =
          stage.aim == Aim::Gate ? check->generate(gate_seed, index) : aimed_case(subject, stage.aim, random);
      if (!input) continue;
      if (!check) check = make(stage, context);
      const Tally tally = guarded([&] {
        Tally own;
        check->run(*input, own);
        return own;
      });
      result.cases += tally.cases();
      result.is_proved = stage.aim == Aim::Proofs && tally.counter("proved") != 0;
      if (tally.findings.empty()) continue;
      result.finding = tally.findings.begin()->second.kind;
      result.failing = *input;
    }
    return result;
  }

  bool passes_without_fault(const Stage& stage, const Case& failing) const {
    return run_isolated(stage_limit_seconds, [&] {
             Tally tally;
             make(stage, context_)->run(failing, tally);
             return tally.findings.empty() ? "passes" : "";
           }).bytes == "passes";
  }

  const Mutant& mutant_;
  const CheckContext& context_;
  const OracleChoice& oracles_;
};

/// How the mutant is known to be no fault; empty if it is not. A changed rule is proved by a stage.
std::string_view find_equivalence(const Mutant& mutant, FaultArea area, const tables::TargetTables& original,
                                  oracle::Z3& solver) {
  if (area == FaultArea::Alias && aliases_are_equivalent(original, mutant, solver))
    return "Z3 and enumeration show the same lines and words";
  if (area == FaultArea::Encoding && codecs_are_equivalent(original, mutant, solver))
    return "enumeration shows that other spellings read the same lines";
  if (area == FaultArea::Semantics && semantics_are_equivalent(original, mutant, solver))
    return "Z3 proves the semantics the same";
  return "";
}

}  // namespace

Fate hunt(const Mutant& mutant, FaultArea area, Hunting hunting, const CheckContext& context,
          const OracleChoice& oracles, oracle::Z3& solver) {
  if (std::string refusal = find_refusal(mutant); !refusal.empty()) return {Fate::Kind::Rejected, std::move(refusal)};
  Hunter hunter(mutant, context, oracles);
  std::vector<Stage> stages = stages_for(mutant, area);
  const auto run_all = [&](uint64_t first, uint64_t last) {
    return std::ranges::any_of(stages, [&](const Stage& stage) { return hunter.run(stage, first, last); });
  };
  const bool aims = hunting == Hunting::Aimed;
  if (aims ? run_all(0, 1) : area == FaultArea::Rule && hunter.run({"proof", Aim::Proofs, 1, false}, 0, 1))
    return hunter.fate;
  if (const std::string_view proof = find_equivalence(mutant, area, context.tables, solver); !proof.empty()) {
    hunter.settle(Fate::Kind::Equivalent, proof);
    return hunter.fate;
  }
  std::erase_if(stages, [](const Stage& stage) { return stage.aim == Aim::Proofs; });
  if (aims && run_all(1, persistence)) return hunter.fate;
  for (Stage& stage : stages) stage.aim = Aim::Gate;
  stages.erase(std::ranges::unique(stages, {}, &Stage::check).begin(), stages.end());
  run_all(0, 0);
  return hunter.fate;
}

}  // namespace lockstep::fuzz
