#include "backend/pipeline/passes.hpp"

#include "backend/aarch64/branches.hpp"
#include "backend/aarch64/expand.hpp"
#include "backend/aarch64/frame.hpp"
#include "backend/aarch64/scheduling.hpp"
#include "backend/aarch64/tuning/addresses.hpp"
#include "backend/aarch64/tuning/constants.hpp"
#include "backend/aarch64/tuning/redundancy.hpp"
#include "backend/aarch64/tuning/tail_calls.hpp"
#include "backend/aarch64/tuning/tail_merging.hpp"
#include "backend/isel/dag/select.hpp"
#include "backend/isel/gisel/passes.hpp"
#include "backend/regalloc/allocate.hpp"
#include "backend/sched/scheduler.hpp"

namespace lockstep::pipeline {
namespace {

constexpr std::string_view global_isel_entry = "irtranslator";
constexpr bool above_o0 = true;

template <auto step>
void selecting(const Job& job) {
  step(job.context, job.function);
}

template <auto step>
void lowering(const Job& job) {
  step(job.function, job.target.machine);
}

void finalize(const Job& job) { aarch64::finalize_selection(job.target.selection, job.function); }

void expand(const Job& job) { aarch64::expand_pseudos(job.function, job.target.machine, job.symbols); }

template <auto step>
void scheduling(const Job& job) {
  if (job.model == nullptr) return;
  const aarch64::Machine& machine = job.target.machine;
  const Options& options = job.options;
  const tables::FeatureSet features =
      options.scheduling.features.value_or(sched::find_processor(machine.tables, options.cpu).features);
  step(job.function, sched::Processor(machine.tables, *job.model, features),
       aarch64::scheduling_conventions(machine, options.register_limit), options.scheduling);
}

void allocate(const Job& job) {
  const aarch64::Machine& machine = job.target.machine;
  regalloc::allocate_registers(job.function, machine.tables, machine.file, job.options.register_limit);
}

void peephole(const Job& job) {
  aarch64::remove_redundancy(job.function, job.target.machine);
  aarch64::fold_page_offsets(job.function, job.target.machine, job.target.access_forms, job.context.module,
                             job.symbols);
}

void form_tail_calls(const Job& job) {
  aarch64::form_tail_calls(job.function, job.target.machine, job.context.module, job.context.source);
}

void place_blocks(const Job& job) { aarch64::place_blocks(job.function, job.target.machine, job.options.level != 0); }

void combine_accesses(const Job& job) {
  aarch64::combine_accesses(job.function, job.target.machine, job.target.access_forms);
}

}  // namespace

std::span<const Pass> all_passes() {
  using enum mir::Stage;
  namespace gisel = isel::gisel;
  // clang-format off
  static constexpr Pass passes[] = {
      {global_isel_entry,        Empty,     Generic,   selecting<gisel::translate>},
      {"legalizer",              Generic,   Legal,     selecting<gisel::legalize>},
      {"postlegalizer-combiner", Legal,     Legal,     selecting<gisel::combine>, above_o0},
      {"regbankselect",          Legal,     Banked,    selecting<gisel::select_banks>},
      {"instruction-select",     Banked,    Selected,  selecting<gisel::select_instructions>},
      {"aarch64-isel",           Empty,     Selected,  selecting<isel::dag::select>},
      {"finalize-isel",          Selected,  Finalized, finalize},
      {"peephole-opt",           Finalized, Finalized, peephole, above_o0},
      {"early-machinelicm",      Finalized, Finalized, lowering<aarch64::hoist_constants>, above_o0},
      {early_scheduling_pass,    Finalized, Finalized, scheduling<sched::schedule_before_allocation>, above_o0},
      {allocation_pass,          Finalized, Allocated, allocate},
      {"tail-calls",             Allocated, Allocated, form_tail_calls, above_o0},
      {"prologepilog",           Allocated, Framed,    lowering<aarch64::lay_out_frame>},
      {"aarch64-expand-pseudo",  Framed,    Expanded,  expand},
      {"aarch64-ldst-opt",       Expanded,  Expanded,  combine_accesses, above_o0},
      {"branch-folder",          Expanded,  Expanded,  lowering<aarch64::merge_tails>, above_o0},
      {late_scheduling_pass,     Expanded,  Expanded,  scheduling<sched::schedule_after_allocation>, above_o0},
      {"block-placement",        Expanded,  Placed,    place_blocks},
      {"branch-relaxation",      Placed,    Placed,    lowering<aarch64::relax_branches>},
  };
  // clang-format on
  return passes;
}

std::vector<const Pass*> choose_passes(std::span<const Pass> passes, mir::Stage stage, const Options& options) {
  std::vector<const Pass*> chosen;
  for (const Pass& pass : passes) {
    if (pass.needs != stage || (pass.is_optimization && options.level == 0)) continue;
    if (stage == mir::Stage::Empty && (pass.name == global_isel_entry) != (options.selector == Selector::GlobalISel))
      continue;
    chosen.push_back(&pass);
    stage = pass.gives;
  }
  return chosen;
}

}  // namespace lockstep::pipeline
