#include "fuzz/checks/execution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "backend/aarch64/costs.hpp"
#include "backend/ir/passes/pipeline.hpp"
#include "backend/ir/verifier.hpp"
#include "backend/support/bits.hpp"
#include "fuzz/checks/comparison.hpp"
#include "fuzz/checks/program_check.hpp"
#include "fuzz/coverage/catalogue.hpp"
#include "fuzz/coverage/guide.hpp"
#include "fuzz/coverage/trace.hpp"
#include "fuzz/gen/rules/program.hpp"
#include "fuzz/triage/own_backend.hpp"

namespace lockstep::fuzz {
namespace {

using enum pipeline::Selector;
using enum pipeline::RelocationModel;

constexpr uint64_t execution_gate_programs = 5000;
/// Every so many generated cases, one is derived from a rule.
constexpr uint64_t cases_per_derived_program = 5;
/// These keep the draws of the guide and of derived programs apart from the generator's.
constexpr uint64_t guide_stream = 1;
constexpr uint64_t derivation_stream = 2;

struct Configuration {
  pipeline::Selector selector;
  unsigned level;
  pipeline::RelocationModel relocation_model;
  unsigned register_limit = 0;
};

/// The last one makes most programs spill, which the allocation check proves right only up to the frame's layout.
constexpr std::array<Configuration, 5> configurations = {{{GlobalISel, 0, Static},
                                                          {SelectionDag, 0, Pic},
                                                          {GlobalISel, 2, Pic},
                                                          {SelectionDag, 2, Static},
                                                          {SelectionDag, 2, Pic, 4}}};
constexpr std::array<Configuration, 2> configurations_after_passes = {
    {{GlobalISel, 2, Static}, {SelectionDag, 2, Pic}}};

struct PassedObject {
  std::string bytes;
  coverage::Trace trace;
};

/// One program on its way through the check.
struct Trial {
  CaseFile file;
  std::vector<Reference> references;
  std::vector<Finding> findings;
  /// Running the same bytes again could show nothing new.
  std::vector<PassedObject> passed_objects;
  /// One fault would show again in each further configuration of its selector.
  std::vector<pipeline::Selector> failed_selectors;
  std::vector<Feature> points;
  bool is_inconclusive = false;
};

Finding make_finding(const CaseFile& file, std::string compiler, const Mismatch& mismatch) {
  const std::vector<uint64_t>& arguments = file.inputs[mismatch.input].registers;
  Finding finding{.kind = mismatch.kind,
                  .compiler = std::move(compiler),
                  .cause = mismatch.cause,
                  .summary = fmt::format("f({}): {}", fmt::join(arguments, ", "), mismatch.summary)};
  if (!mismatch.expected.empty()) finding.details = {{"expected", mismatch.expected}, {"actual", mismatch.actual}};
  return finding;
}

class ExecutionCheck final : public ProgramCheck {
 public:
  explicit ExecutionCheck(const CheckContext& context)
      : ProgramCheck(context), guide_(context.tables), known_(context.known) {}

  std::string_view name() const override { return "execution"; }
  uint64_t generated_cases() const override { return execution_gate_programs; }
  std::vector<reports::Tool> tools() const override {
    return {{.name = "unicorn", .version = oracle::unicorn_version()}};
  }

  reports::Metrics metrics(const Tally& tally) const override {
    reports::Metrics metrics = {
        {"mean_instructions", reports::Metric(tally, {reports::Formula::Kind::Mean, "instructions"})},
        {"mean_inputs", reports::Metric(tally, {reports::Formula::Kind::Mean, "inputs"})}};
    coverage::add_metrics(tally, metrics);
    return metrics;
  }

  void catalogue(Tally& tally) const override { coverage::list(target().tables(), tally); }

  /// The derived programs take the rules in turn, from one that the seed chooses.
  Case generate(uint64_t seed, uint64_t index) override {
    const uint64_t number = index - fixed_cases();
    const size_t rules = target().tables().selection.rules.size();
    if (index >= fixed_cases() && number % cases_per_derived_program == 1 && rules != 0) {
      const tables::RuleId rule((Random(seed).below(rules) + number / cases_per_derived_program) % rules);
      Random random(hash_combine(seed, derivation_stream), number);
      if (auto text = derive_program(target().tables(), rule, random)) return {"case.ll", std::move(*text)};
    }
    return ProgramCheck::generate(seed, index);
  }

  Case generate_guided(uint64_t seed, uint64_t index, const Guidance& guidance) override {
    Random random(hash_combine(seed, guide_stream), index);
    if (auto text = guide_.choose_program(guidance, random)) return {"case.ll", std::move(*text)};
    return generate(seed, index);
  }

  void run(const Case& input, Tally& tally) override { judge(input, tally); }

  void observe(std::span<const Case> inputs, const Guidance& /*guidance*/, std::span<Observation> results) override {
    for (size_t index = 0; index < inputs.size(); ++index) {
      results[index].features = judge(inputs[index], results[index].tally);
    }
  }

  bool is_provisional(const Finding& failure) const override { return is_own_failure(failure); }

  Triaged triage(const Finding& failure, const Guidance& guidance, const Shrinker& shrinker) override {
    return is_own_failure(failure) ? triage_own_failure(*this, failure, guidance, known_)
                                   : Check::triage(failure, guidance, shrinker);
  }

 private:
  /// Returns the points that the program covers.
  std::vector<Feature> judge(const Case& input, Tally& tally) {
    Trial trial{.file = parse_case_file(input.name, input.text)};
    const CaseFile& file = trial.file;
    trial.references = interpret_inputs(file);
    tally.sample("instructions", instruction_count(file.module));
    tally.sample("inputs", file.inputs.size());
    size_t comparable = 0;
    for (size_t index = 0; index < file.inputs.size(); ++index) {
      comparable += is_comparable(file.inputs[index], trial.references[index]) ? 1 : 0;
    }
    tally.count("inconclusive_inputs", file.inputs.size() - comparable);
    trial.is_inconclusive = comparable == 0;

    if (const std::optional<Mismatch> mismatch = compare_expectations(file, trial.references)) {
      trial.findings.push_back(make_finding(file, "interpreter", *mismatch));
    }
    for (const Configuration& configuration : configurations) try_configuration(trial, file.module, configuration, "");
    if (trial.findings.empty()) try_passes(trial);
    tally.count("runs", trial.passed_objects.size() * comparable);
    conclude_case(std::move(trial.findings), trial.is_inconclusive ? Outcome::Inconclusive : Outcome::Agree, tally);
    coverage::record(trial.points, tally);
    return std::move(trial.points);
  }

  void try_configuration(Trial& trial, const ir::Module& module, const Configuration& configuration,
                         std::string_view prefix) {
    if (std::ranges::count(trial.failed_selectors, configuration.selector) != 0) return;
    pipeline::CodeMap map;
    pipeline::Options options{.selector = configuration.selector,
                              .level = configuration.level,
                              .relocation_model = configuration.relocation_model,
                              .register_limit = configuration.register_limit,
                              .verify = true,
                              .code_map = &map};
    const size_t earlier_findings = trial.findings.size();
    std::optional<std::string> object = compile(module, options, trial.findings);
    const std::optional<Mismatch> mismatch = object ? try_object(trial, std::move(*object), options) : std::nullopt;
    if (mismatch && mismatch->kind.empty()) {
      trial.is_inconclusive = true;
    } else if (mismatch) {
      Finding finding = make_finding(trial.file, describe_compiler(options), *mismatch);
      options.file_type = pipeline::FileType::Assembly;
      options.code_map = nullptr;
      finding.details.push_back({"assembly", compile(module, options, trial.findings).value_or("")});
      trial.findings.push_back(std::move(finding));
    }
    for (Finding& finding : std::span(trial.findings).subspan(earlier_findings)) {
      finding.compiler.insert(0, prefix);
      trial.failed_selectors.push_back(configuration.selector);
    }
  }

  /// Only an object that passes covers anything.
  std::optional<Mismatch> try_object(Trial& trial, std::string object, const pipeline::Options& options) {
    auto passed = std::ranges::find(trial.passed_objects, object, &PassedObject::bytes);
    if (passed == trial.passed_objects.end()) {
      coverage::Trace trace;
      const auto on_block = [&](uint64_t address, uint32_t bytes) { trace.add_block(address, bytes); };
      if (auto mismatch = compare_object(trial.file, trial.references, object, emulator_, on_block)) return mismatch;
      trace.locate(*options.code_map, emulator_);
      passed = trial.passed_objects.insert(passed, {std::move(object), std::move(trace)});
    }
    passed->trace.collect(*options.code_map, options.selector, trial.points);
    return std::nullopt;
  }

  /// The interpreter judges the passes first, so that a fault of theirs is not blamed on a selector.
  void try_passes(Trial& trial) {
    CaseFile changed = trial.file;
    if (!ir::run_passes(changed.module, passes_, aarch64::Costs())) return;
    const std::string command = fmt::format("lockstep opt -S -passes={}", fmt::join(passes_, ","));
    if (const std::vector<Diagnostic> faults = ir::find_faults(changed.module); !faults.empty()) {
      const std::string& message = faults.front().message;
      return trial.findings.push_back(
          {.kind = "invalid-ir", .compiler = command, .cause = cause_of(message), .summary = message});
    }
    if (const auto mismatch = compare_references(trial.file, trial.references, interpret_inputs(changed))) {
      return trial.findings.push_back(make_finding(trial.file, command, *mismatch));
    }
    for (const Configuration& configuration : configurations_after_passes) {
      try_configuration(trial, changed.module, configuration, command + " | ");
    }
  }

  const std::vector<std::string> passes_ = ir::transforming_pass_names();
  oracle::Emulator emulator_;
  coverage::Guide guide_;
  const KnownFindings* known_;
};

}  // namespace

std::unique_ptr<Check> make_execution_check(const CheckContext& context) {
  return std::make_unique<ExecutionCheck>(context);
}

}  // namespace lockstep::fuzz
