#include "fuzz/outside/check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/support/random.hpp"
#include "fuzz/gen/program.hpp"
#include "fuzz/outside/company.hpp"
#include "fuzz/outside/evidence.hpp"
#include "fuzz/outside/joint_subject.hpp"
#include "fuzz/outside/steering.hpp"
#include "fuzz/outside/subject.hpp"
#include "fuzz/triage/known.hpp"
#include "oracle/emulator/qemu.hpp"
#include "reports/counters.hpp"

namespace lockstep::fuzz {
namespace {

constexpr uint64_t gate_programs = 2000;
constexpr uint64_t programs_in_group = 500;
constexpr size_t rows_of_odds = 1 << 16;
/// The others are tiny. A mixed one takes ten times as long.
constexpr uint64_t mixed_one_in = 16;

/// What the compilers have made of one program so far.
struct Trial {
  std::vector<Finding> findings;
  bool was_judged = false;
  bool was_steered = false;

  void note(const Judgement& verdict, Tally& tally) {
    if (verdict.mismatch && !verdict.failed())
      return tally.count(std::string(unjudged_prefix) + verdict.mismatch->cause);
    was_judged = true;
    tally.count("compilations");
  }
};

/// Counts the program, and holds its `; expect:` lines against the interpreter.
Trial begin_trial(const Program& program, Tally& tally) {
  tally.sample("instructions", instruction_count(program.file.module));
  tally.sample("inputs", program.file.inputs.size());
  Trial trial;
  if (const std::optional<Mismatch> mismatch = compare_expectations(program.file, program.references)) {
    trial.findings.push_back(make_failure({.command = std::string(interpreter_name)}, program, {mismatch}));
  }
  return trial;
}

void end_trial(const Program& program, Trial trial, Tally& tally) {
  size_t comparable = 0;
  for (size_t index = 0; index < program.references.size(); ++index) {
    comparable += is_comparable(program.file.inputs[index], program.references[index]) ? 1 : 0;
  }
  tally.count("inconclusive_inputs", program.references.size() - comparable);
  const auto broke_down = [](const Finding& finding) { return finding.kind == "crash" || finding.kind == "hang"; };
  const Outcome failure = std::ranges::any_of(trial.findings, broke_down) ? Outcome::Crash : Outcome::Disagree;
  const Outcome otherwise = trial.was_judged && comparable != 0 ? Outcome::Agree : Outcome::Inconclusive;
  if (trial.was_steered && trial.findings.empty() && otherwise == Outcome::Inconclusive)
    tally.count(reports::steered_counter);
  tally.record(trial.findings.empty() ? otherwise : failure);
  for (Finding& finding : trial.findings) tally.add(std::move(finding));
}

/// A breakdown that takes several programs has its cause already, and may need hundreds of them.
bool is_reducible(const Finding& failure) {
  return failure.cause.ends_with(only_jointly) ? is_wrong_code(failure.kind) : !failure.cause.ends_with(not_repeated);
}

class OutsideCheck final : public Check {
 public:
  explicit OutsideCheck(const CheckContext& context)
      : known_(context.known), compilers_(open_compilers(*context.compilers)), paces_(compilers_.size()) {
    for (size_t number = 0; number < compilers_.size(); ++number)
      paces_[number].start_seconds = compilers_[number].start_seconds;
  }

  std::string_view name() const override { return "execution"; }
  std::string_view extension() const override { return ".ll"; }
  uint64_t generated_cases() const override { return gate_programs; }
  uint64_t group_size() const override { return programs_in_group; }

  Case generate(uint64_t seed, uint64_t index) override {
    const auto version = [](const Compiler& compiler) { return compiler.dialect.version; };
    Random random(~seed, index);
    const ProgramOptions options{random.one_in(mixed_one_in) ? Profile::Mixed : Profile::Tiny,
                                 version(std::ranges::min(compilers_, {}, version))};
    std::string text = generate_program(seed, index, options);
    // LLVM takes what this intrinsic returns to point into its table, which the generator's programs do not respect.
    while (text.find("@llvm.load.relative") != std::string::npos)
      text = generate_program(random.next(), index, options);
    return {"case.ll", std::move(text)};
  }

  void run(const Case& input, Tally& tally) override {
    const Program program = load_program(input);
    Trial trial = begin_trial(program, tally);
    for (const Compiler& compiler : compilers_) {
      Examination examination = examine_case(compiler, input, program, emulator_);
      trial.note(examination.verdict, tally);
      if (examination.finding) trial.findings.push_back(std::move(*examination.finding));
    }
    end_trial(program, std::move(trial), tally);
  }

  void observe(std::span<const Case> inputs, const Guidance& guidance, std::span<Observation> results) override {
    std::vector<Program> programs;
    std::vector<Shape> shapes;
    std::vector<Trial> trials;
    for (size_t index = 0; index < inputs.size(); ++index) {
      trials.push_back(begin_trial(programs.emplace_back(load_program(inputs[index])), results[index].tally));
      shapes.push_back(guidance.enabled ? shape_of(programs.back().file) : Shape());
    }
    ProgramBatch batch(programs, emulator_);
    for (size_t number = 0; number < compilers_.size(); ++number) {
      const Compiler& compiler = compilers_[number];
      Steering steering(guidance.causes, compiler, odds_);
      std::vector<size_t> chosen;
      for (size_t index = 0; index < inputs.size(); ++index) {
        if (steering.avoids(shapes[index])) {
          trials[index].was_steered = true;
          trials[index].note({Mismatch{.cause = "steered_away"}}, results[index].tally);
        } else {
          chosen.push_back(index);
        }
      }
      CompanySearch search(batch, compiler, emulator_);
      for (auto& [index, verdict] : batch.judge(compiler, paces_[number], chosen)) {
        trials[index].note(verdict, results[index].tally);
        const Mismatch* failure = verdict.failed() ? &*verdict.mismatch : nullptr;
        const std::string context = failure ? context_of(compiler.family(), failure->kind, failure->cause) : "";
        steering.record(shapes[index], context);
        if (failure == nullptr) continue;
        if (!steering.expects(shapes[index], context)) search.explain(index, verdict);
        trials[index].findings.push_back(make_failure(compiler, programs[index], verdict));
      }
    }
    for (size_t index = 0; index < inputs.size(); ++index) {
      end_trial(programs[index], std::move(trials[index]), results[index].tally);
    }
  }

  bool is_provisional(const Finding& failure) const override {
    return find_compiler(failure) != compilers_.end() && is_reducible(failure);
  }

  Triaged triage(const Finding& failure, const Guidance& guidance, const Shrinker& shrinker) override {
    const auto compiler = find_compiler(failure);
    if (compiler == compilers_.end()) return Check::triage(failure, guidance, shrinker);
    if (!is_reducible(failure)) return triage_as_it_stands(*compiler, failure);
    if (failure.cause.ends_with(only_jointly)) {
      JointSubject subject(*compiler, emulator_);
      return triage_program(failure, guidance.causes, known_, subject);
    }
    OutsideSubject subject(compilers_, *compiler, paces_[compiler - compilers_.begin()], emulator_);
    return triage_program(failure, guidance.causes, known_, subject);
  }

  Case shrink(const Case& failing, const StillFails& still_fails) override {
    return reduce_program(failing, still_fails);
  }

  reports::Metrics metrics(const Tally& tally) const override {
    return {{"mean_instructions", reports::Metric(tally, {reports::Formula::Kind::Mean, "instructions"})},
            {"mean_inputs", reports::Metric(tally, {reports::Formula::Kind::Mean, "inputs"})}};
  }

  std::vector<reports::Tool> tools() const override {
    std::vector<reports::Tool> tools = {{.name = "unicorn", .version = oracle::unicorn_version()}};
    const std::string qemu = oracle::qemu_version();
    tools.push_back({"qemu-aarch64", qemu, qemu.empty() ? "not installed, so wrong values are not confirmed" : ""});
    for (const Compiler& compiler : compilers_) {
      if (compiler.mode > LlcMode::SelectionDag) continue;
      tools.push_back({compiler.mode == LlcMode::None ? compiler.name : compiler.words.front(),
                       compiler.version.empty() ? fmt::format("reads the IR of LLVM {}", compiler.dialect.version)
                                                : compiler.version});
    }
    return tools;
  }

 private:
  std::vector<Compiler>::const_iterator find_compiler(const Finding& failure) const {
    return std::ranges::find(compilers_, failure.compiler, &Compiler::command);
  }

  Triaged triage_as_it_stands(const Compiler& compiler, const Finding& failure) {
    const Program program = load_program(failure.example);
    const std::optional<Finding> examined = failure.cause.ends_with(not_repeated)
                                                ? failure
                                                : examine_case(compiler, failure.example, program, emulator_).finding;
    if (!examined) return {Triaged::Verdict::Dismissed, failure};
    Finding finding = *examined;
    finding.kind = failure.kind;
    finding.cause = failure.cause;
    finding.files.push_back({"bug-report.md", write_bug_report(finding)});
    finding.instructions = instruction_count(program.file.module);
    finding.files.push_back({std::string(KnownFindings::entry_name), format_known_entry(name(), finding)});
    return {.finding = std::move(finding)};
  }

  const KnownFindings* known_;
  std::vector<Compiler> compilers_;
  /// By compiler.
  SharedArray<Pace> paces_;
  SharedArray<Odds> odds_{rows_of_odds};
  oracle::Emulator emulator_;
};

}  // namespace

std::unique_ptr<Check> make_outside_check(const CheckContext& context) {
  return std::make_unique<OutsideCheck>(context);
}

}  // namespace lockstep::fuzz
