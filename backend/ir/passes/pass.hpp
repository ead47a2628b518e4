#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "backend/ir/analysis/def_use.hpp"
#include "backend/ir/analysis/loops.hpp"
#include "backend/ir/analysis/target_costs.hpp"
#include "backend/ir/module.hpp"

namespace lockstep::ir {

/// The most that a pass did to a function. Each kind includes those before it.
enum class Changed : uint8_t { Nothing, Instructions, Edges };

/// Takes one line that says what the pass manager is doing.
using PassLog = std::function<void(std::string_view)>;

/// The analyses of one function. Each is computed when it is first asked for, and kept until a change outdates it.
class Analyses {
 public:
  Analyses(const Module& module, FunctionId function, const TargetCosts& costs, const PassLog& log)
      : module_(module), function_(function), costs_(costs), log_(log) {}

  const DefUse& def_use();
  const ControlFlow& control_flow();
  const DominatorTree& dominators();
  const LoopForest& loops();
  const TargetCosts& costs() const { return costs_; }

  /// The manager calls this after each pass. A pass calls it only to ask for an analysis again after its own edits.
  void invalidate(Changed changed);

 private:
  template <typename Analysis, typename... Inputs>
  const Analysis& compute(std::optional<Analysis>& cache, std::string_view name, const Inputs&... inputs);
  template <typename Analysis>
  void forget(std::optional<Analysis>& cache, std::string_view name);

  const Module& module_;
  FunctionId function_;
  const TargetCosts& costs_;
  const PassLog& log_;
  std::optional<DefUse> def_use_;
  std::optional<ControlFlow> control_flow_;
  std::optional<DominatorTree> dominators_;
  std::optional<LoopForest> loops_;
};

// A pass may add constants and types to the module, but no function.
Changed remove_unreachable_blocks(Module& module, Function& function, Analyses& analyses);
Changed simplify_control_flow(Module& module, Function& function, Analyses& analyses);
Changed remove_dead_code(Module& module, Function& function, Analyses& analyses);
Changed promote_allocas(Module& module, Function& function, Analyses& analyses);
Changed fold_constants(Module& module, Function& function, Analyses& analyses);
Changed hoist_constants(Module& module, Function& function, Analyses& analyses);

}  // namespace lockstep::ir
