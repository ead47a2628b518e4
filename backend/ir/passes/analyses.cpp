#include <fmt/core.h>

#include "backend/ir/passes/pass.hpp"

namespace lockstep::ir {
namespace {

// LLVM's names, where it has the same analysis.
constexpr std::string_view def_use_name = "DefUseAnalysis";
constexpr std::string_view control_flow_name = "ControlFlowAnalysis";
constexpr std::string_view dominators_name = "DominatorTreeAnalysis";
constexpr std::string_view loops_name = "LoopAnalysis";

}  // namespace

template <typename Analysis, typename... Inputs>
const Analysis& Analyses::compute(std::optional<Analysis>& cache, std::string_view name, const Inputs&... inputs) {
  if (cache) return *cache;
  if (log_) log_(fmt::format("Running analysis: {} on {}", name, module_.name(module_[function_])));
  return cache.emplace(inputs...);
}

template <typename Analysis>
void Analyses::forget(std::optional<Analysis>& cache, std::string_view name) {
  if (cache && log_) log_(fmt::format("Invalidating analysis: {} on {}", name, module_.name(module_[function_])));
  cache.reset();
}

const DefUse& Analyses::def_use() { return compute(def_use_, def_use_name, module_[function_]); }

const ControlFlow& Analyses::control_flow() { return compute(control_flow_, control_flow_name, module_[function_]); }

const DominatorTree& Analyses::dominators() { return compute(dominators_, dominators_name, control_flow()); }

const LoopForest& Analyses::loops() { return compute(loops_, loops_name, control_flow(), dominators()); }

void Analyses::invalidate(Changed changed) {
  if (changed >= Changed::Instructions) forget(def_use_, def_use_name);
  if (changed < Changed::Edges) return;
  forget(control_flow_, control_flow_name);
  forget(dominators_, dominators_name);
  forget(loops_, loops_name);
}

}  // namespace lockstep::ir
