#pragma once

#include <span>
#include <string>
#include <vector>

#include "backend/ir/passes/pass.hpp"

namespace lockstep::ir {

struct PassOptions {
  /// Leaves optnone functions as they are, as opt does.
  bool respect_optnone = false;
  /// Verifies the module after each pass. A fault is then our own, and is thrown as std::logic_error.
  bool verify_each = false;
  /// Hears of each pass and analysis that runs, and of each analysis that is invalidated.
  PassLog log;
  /// Takes the lines of the print<...> passes.
  PassLog print;
  /// Called when a pass has run on every function.
  std::function<void(std::string_view pass, double cpu_seconds)> after_pass;
};

struct PassSummary {
  std::string_view name;
  std::string_view summary;
};

std::vector<PassSummary> list_passes();
/// The passes that change code, in an order in which each helps the next.
std::vector<std::string> transforming_pass_names();

/// The names in a pipeline as opt spells it, such as "function(mem2reg,dce)". Throws InputError.
std::vector<std::string> parse_pipeline(std::string_view text);

/// Runs each pass in turn on every function. Returns whether anything changed. Throws InputError for an unknown name.
bool run_passes(Module& module, std::span<const std::string> names, const TargetCosts& costs,
                const PassOptions& options = {});

}  // namespace lockstep::ir
