#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/aarch64/machine_rules.hpp"
#include "backend/aarch64/selection.hpp"
#include "backend/aarch64/symbols.hpp"
#include "backend/aarch64/tuning/accesses.hpp"
#include "backend/isel/abi/context.hpp"
#include "backend/mir/stage.hpp"
#include "backend/pipeline/compile.hpp"

namespace lockstep::pipeline {

struct Target::Parts {
  explicit Parts(const tables::TargetTables& tables) : machine(tables) {}

  aarch64::Machine machine;
  aarch64::Selection selection{machine};
  aarch64::MachineRules rules{machine};
  aarch64::AccessForms access_forms{machine.tables};
};

/// All that a pass may use.
struct Job {
  mir::Function& function;
  isel::Context context;
  const Target::Parts& target;
  const Options& options;
  const aarch64::Symbols& symbols;
  const tables::MachineModelRow* model;
};

struct Pass {
  std::string_view name;
  mir::Stage needs;
  mir::Stage gives;
  void (*run)(const Job& job);
  /// It is left out at -O0.
  bool is_optimization = false;
};

/// In the order in which they run. Of the two ways from Empty to Selected, a function takes one.
std::span<const Pass> all_passes();

/// Those of the passes that the options choose, for functions that start at the stage.
std::vector<const Pass*> choose_passes(std::span<const Pass> passes, mir::Stage stage, const Options& options);

/// Takes the functions of one prepared module through passes, and into the output.
class Compilation {
 public:
  Compilation(const ir::Module& module, const Target& target, const Options& options);

  /// Whether the output has its code.
  bool defines(const ir::Function& source) const { return symbols_.is_emitted(source.global); }
  bool has_addressed_blocks(const ir::Function& source) const {
    return !symbols_.addressed_blocks(source.global).empty();
  }
  void run(std::span<const Pass* const> passes, const ir::Function& source, mir::Function& function) const;
  void emit(const ir::Function& source, const mir::Function& function);
  /// Adds the data, and gives the whole output.
  std::string finish();

 private:
  void verify(const Pass& pass, const mir::Function& function, mir::VerifiedFlow& flow) const;

  const ir::Module& module_;
  const Target::Parts& target_;
  const Options& options_;
  const tables::MachineModelRow* model_;
  std::unique_ptr<mc::Streamer> streamer_;
  aarch64::Symbols symbols_;
};

}  // namespace lockstep::pipeline
