#include "backend/ir/passes/pipeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <stdexcept>

#include "backend/ir/text/value_printer.hpp"
#include "backend/ir/verifier.hpp"
#include "backend/support/spelling.hpp"

namespace lockstep::ir {
namespace {

using BlockNames = IdVector<BlockId, std::string>;

void print_dominators(const BlockNames& names, Analyses& analyses, const PassLog& print) {
  const DominatorTree& tree = analyses.dominators();
  for (const BlockId block : tree.preorder().subspan(1)) {
    print(fmt::format("  {} is dominated by {}", names[block], names[tree.parent(block)]));
  }
}

void print_loops(const BlockNames& names, Analyses& analyses, const PassLog& print) {
  const LoopForest& loops = analyses.loops();
  for (const BlockId block : analyses.control_flow().reverse_postorder()) {
    if (!loops.loop_of(block)) continue;
    print(fmt::format("  {} is in the loop of {} at depth {}", names[block], names[loops[loops.loop_of(block)].header],
                      loops.depth(block)));
  }
}

/// One with neither function is the verifier.
struct Pass {
  std::string_view name;
  std::string_view summary;
  Changed (*transform)(Module&, Function&, Analyses&) = nullptr;
  void (*print)(const BlockNames&, Analyses&, const PassLog&) = nullptr;
};

constexpr auto passes = std::to_array<Pass>({
    {"unreachableblockelim", "Remove the blocks that cannot be reached", remove_unreachable_blocks},
    {"mem2reg", "Promote allocas to values", promote_allocas},
    {"instsimplify", "Fold constants, identities and phis of one value", fold_constants},
    {"simplifycfg", "Fold constant branches and join chains of blocks", simplify_control_flow},
    {"dce", "Remove dead code", remove_dead_code},
    {"consthoist", "Build costly constants before loops", hoist_constants},
    {"print<domtree>", "Print each block's immediate dominator", nullptr, print_dominators},
    {"print<loops>", "Print each block's innermost loop", nullptr, print_loops},
    {"verify", "Check that the module is well formed"},
});

const Pass& find_pass(std::string_view name) {
  NearestName nearest(name);
  for (const Pass& pass : passes) {
    if (pass.name == name) return pass;
    nearest.offer(pass.name);
  }
  const std::string hint = nearest.best().empty() ? "'lockstep opt -print-passes' lists them"
                                                  : fmt::format("did you mean '{}'?", nearest.best());
  throw InputError(fmt::format("unknown pass '{}'; {}", name, hint));
}

class PassManager {
 public:
  PassManager(Module& module, const TargetCosts& costs, const PassOptions& options)
      : module_(module), options_(options) {
    analyses_.reserve(module.functions.size());
    for (const FunctionId id : module.functions.ids()) analyses_.emplace_back(module, id, costs, options.log);
  }

  bool run(const Pass& pass) {
    const std::clock_t start = options_.after_pass ? std::clock() : 0;
    const bool changed = pass.transform != nullptr && transform(pass);
    if (pass.print != nullptr && options_.print) print(pass);
    if ((changed && options_.verify_each) || (pass.transform == nullptr && pass.print == nullptr)) {
      const std::vector<Diagnostic> faults = find_faults(module_);
      if (!faults.empty())
        throw std::logic_error(fmt::format("the module is malformed at '{}': {}", pass.name, render(faults[0])));
    }
    if (options_.after_pass) options_.after_pass(pass.name, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    return changed;
  }

 private:
  bool transform(const Pass& pass) {
    bool changed_any = false;
    for (const FunctionId id : module_.functions.ids()) {
      Function& function = module_[id];
      if (function.is_declaration()) continue;
      const bool is_skipped =
          options_.respect_optnone && module_[module_[function.signature].function].has(Attribute::OptNone);
      if (options_.log)
        options_.log(
            fmt::format("{} pass: {} on {}", is_skipped ? "Skipping" : "Running", pass.name, module_.name(function)));
      if (is_skipped) continue;
      const Changed changed = pass.transform(module_, function, analyses_[id.index]);
      analyses_[id.index].invalidate(changed);
      changed_any |= changed != Changed::Nothing;
    }
    return changed_any;
  }

  void print(const Pass& pass) {
    const ValuePrinter printer(module_);
    for (const FunctionId id : module_.functions.ids()) {
      if (module_[id].is_declaration()) continue;
      options_.print(fmt::format("{} of {}:", pass.name, printer.global_name(module_[id].global)));
      pass.print(printer.name_locals(module_[id]).blocks, analyses_[id.index], options_.print);
    }
  }

  Module& module_;
  const PassOptions& options_;
  std::vector<Analyses> analyses_;
};

}  // namespace

std::vector<PassSummary> list_passes() {
  std::vector<PassSummary> list;
  list.reserve(passes.size());
  for (const Pass& pass : passes) list.push_back({pass.name, pass.summary});
  return list;
}

std::vector<std::string> transforming_pass_names() {
  std::vector<std::string> names;
  for (const Pass& pass : passes) {
    if (pass.transform != nullptr) names.emplace_back(pass.name);
  }
  return names;
}

std::vector<std::string> parse_pipeline(std::string_view text) {
  std::vector<std::string> names;
  int depth = 0;
  for (std::string_view rest = text; !rest.empty() && depth >= 0;) {
    const std::string_view word = rest.substr(0, rest.find_first_of("(), "));
    const char after = word.size() < rest.size() ? rest[word.size()] : ',';
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    // Every pass runs on functions, so opt's nesting says nothing more.
    const bool is_nesting = after == '(' && (word == "function" || word == "module");
    if (!is_nesting && !word.empty()) names.emplace_back(find_pass(word).name);
    depth += after == '(' ? 1 : after == ')' ? -1 : 0;
  }
  if (depth != 0) throw InputError(fmt::format("the parentheses of the pipeline '{}' do not match", text));
  return names;
}

bool run_passes(Module& module, std::span<const std::string> names, const TargetCosts& costs,
                const PassOptions& options) {
  PassManager manager(module, costs, options);
  bool changed = false;
  for (const std::string& name : names) changed |= manager.run(find_pass(name));
  return changed;
}

}  // namespace lockstep::ir
