#include "fuzz/checks/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "backend/sched/processor.hpp"
#include "fuzz/checks/comparison.hpp"
#include "fuzz/checks/program_check.hpp"

namespace lockstep::fuzz {
namespace {

using enum pipeline::Selector;
using enum sched::Direction;
using sched::StrategyKind;

constexpr uint64_t schedule_gate_programs = 250;

struct ScheduleConfiguration {
  StrategyKind strategy;
  pipeline::Selector selector;
  std::optional<sched::Direction> direction;
  unsigned register_limit = 0;
};

/// Few registers give the late pass spills to move, and many anti and output dependences.
constexpr ScheduleConfiguration schedule_configurations[] = {
    {StrategyKind::Shuffle, SelectionDag, Bidirectional}, {StrategyKind::Shuffle, GlobalISel, TopDown, 3},
    {StrategyKind::Shuffle, SelectionDag, BottomUp, 5},   {StrategyKind::Default, SelectionDag, std::nullopt, 6},
    {StrategyKind::Converge, GlobalISel, std::nullopt},   {StrategyKind::IlpMax, SelectionDag, std::nullopt},
    {StrategyKind::IlpMin, GlobalISel, std::nullopt}};

bool is_scheduling(std::string_view pass) {
  return pass == pipeline::early_scheduling_pass || pass == pipeline::late_scheduling_pass;
}

/// Each configuration for each model, under the last name that the description gives it.
std::vector<pipeline::Options> list_options(const tables::TargetTables& tables,
                                            std::optional<sched::DependenceKind> dropped) {
  std::vector<pipeline::Options> list;
  for (const tables::MachineModelRow& model : tables.scheduling.models) {
    std::string cpu;
    for (const tables::ProcessorRow& row : tables.processors) {
      if (sched::find_model(tables, tables[row.name]) == &model) cpu = tables[row.name];
    }
    if (cpu.empty()) continue;
    for (const ScheduleConfiguration& each : schedule_configurations) {
      list.push_back({.selector = each.selector,
                      .cpu = cpu,
                      .scheduling = {.after_allocation = true,
                                     .strategy = each.strategy,
                                     .direction_before = each.direction,
                                     .direction_after = each.direction,
                                     .seed = each.strategy == StrategyKind::Shuffle ? list.size() : 0,
                                     .dropped = dropped},
                      .register_limit = each.register_limit});
      list.back().match.features = sched::find_processor(tables, cpu).features;
    }
  }
  return list;
}

class ScheduleCheck final : public ProgramCheck {
 public:
  ScheduleCheck(const CheckContext& context, std::optional<sched::DependenceKind> dropped)
      : ProgramCheck(context), options_(list_options(context.tables, dropped)) {}

  std::string_view name() const override { return "schedule"; }
  uint64_t generated_cases() const override { return schedule_gate_programs; }
  std::vector<reports::Tool> tools() const override {
    return {{.name = "unicorn", .version = oracle::unicorn_version()}};
  }

  void run(const Case& input, Tally& tally) override {
    Trial trial{.file = parse_case_file(input.name, input.text)};
    trial.references = interpret_inputs(trial.file);
    size_t comparable = 0;
    for (size_t index = 0; index < trial.references.size(); ++index)
      comparable += is_comparable(trial.file.inputs[index], trial.references[index]) ? 1 : 0;
    trial.is_inconclusive = comparable == 0 || options_.empty();

    // One fault would show again in most of the further configurations.
    for (const pipeline::Options& options : options_) {
      if (trial.findings.empty()) try_options(trial, options, tally);
    }
    tally.count("runs", trial.passed_objects.size() * comparable);
    conclude_case(std::move(trial.findings), trial.is_inconclusive ? Outcome::Inconclusive : Outcome::Agree, tally);
  }

 private:
  struct Trial {
    CaseFile file;
    std::vector<Reference> references;
    std::vector<Finding> findings;
    std::vector<std::string> passed_objects;
    bool is_inconclusive = false;
  };

  void try_options(Trial& trial, pipeline::Options options, Tally& tally) {
    ScheduleVerifier verifier(target().tables());
    options.pass_observer = &verifier;
    std::optional<std::string> object = compile(trial.file.module, options, trial.findings);
    tally.count("schedules", verifier.schedules);
    tally.count("moved_instructions", verifier.moved);
    if (verifier.fault) {
      // It comes before anything that the later passes made of the broken code.
      trial.findings = {{.kind = "wrong-schedule", .cause = verifier.fault->cause, .summary = verifier.fault->message}};
    } else if (object && std::ranges::count(trial.passed_objects, *object) == 0) {
      run_object(trial, std::move(*object));
    }
    for (Finding& finding : trial.findings) {
      finding.compiler = fmt::format("{} -mcpu={}{} -verify-misched", describe_compiler(options), options.cpu,
                                     sched::describe_flags(options.scheduling));
    }
  }

  void run_object(Trial& trial, std::string object) {
    const std::optional<Mismatch> mismatch = compare_object(trial.file, trial.references, object, emulator_);
    if (!mismatch) {
      trial.passed_objects.push_back(std::move(object));
    } else if (mismatch->kind.empty()) {
      trial.is_inconclusive = true;
    } else {
      const std::vector<uint64_t>& arguments = trial.file.inputs[mismatch->input].registers;
      trial.findings.push_back({.kind = mismatch->kind,
                                .cause = mismatch->cause,
                                .summary = fmt::format("f({}): {}", fmt::join(arguments, ", "), mismatch->summary),
                                .details = {{"expected", mismatch->expected}, {"actual", mismatch->actual}}});
    }
  }

  const std::vector<pipeline::Options> options_;
  oracle::Emulator emulator_;
};

}  // namespace

void ScheduleVerifier::before(std::string_view pass, const mir::Function& function) {
  if (is_scheduling(pass)) unscheduled_ = function;
  if (next_ != nullptr) next_->before(pass, function);
}

void ScheduleVerifier::after(std::string_view pass, const mir::Function& function) {
  if (next_ != nullptr) next_->after(pass, function);
  if (!is_scheduling(pass) || fault) return;
  ++schedules;
  fault = oracle::check_schedule(unscheduled_, function, tables_, pass == pipeline::late_scheduling_pass);
  if (fault) return;
  for (const mir::BlockId block : function.blocks.ids()) {
    const std::vector<mir::InstructionId>& order = function.blocks[block].instructions;
    for (size_t place = 0; place < order.size(); ++place)
      moved += order[place] != unscheduled_.blocks[block].instructions[place] ? 1 : 0;
  }
}

std::unique_ptr<Check> make_schedule_check(const CheckContext& context) {
  return std::make_unique<ScheduleCheck>(context, std::nullopt);
}

std::unique_ptr<Check> make_faulty_schedule_check(const CheckContext& context, sched::DependenceKind dropped) {
  return std::make_unique<ScheduleCheck>(context, dropped);
}

}  // namespace lockstep::fuzz
