#include <fmt/core.h>

#include <algorithm>

#include "backend/ir/text/parser.hpp"
#include "backend/ir/text/printer.hpp"
#include "backend/isel/match/compare.hpp"
#include "backend/isel/match/explain.hpp"
#include "backend/isel/match/naive.hpp"
#include "backend/isel/prepare/prepare.hpp"
#include "backend/isel/prepare/tuning/tune.hpp"
#include "backend/pipeline/passes.hpp"
#include "backend/support/spelling.hpp"
#include "backend/tables/selection_text.hpp"
#include "cli/commands.hpp"
#include "cli/target.hpp"

namespace lockstep::cli {
namespace {

struct Question {
  std::string function;
  uint64_t line = 0;
  std::string rule;
};

/// Those with this name, or at this FILE:LINE.
std::vector<tables::RuleId> find_rules(const tables::TargetTables& tables, const std::string& wanted) {
  std::vector<tables::RuleId> rules;
  NearestName nearest(wanted);
  for (const tables::RuleId rule : IdRange<tables::RuleId>{0, tables.selection.rules.size()}) {
    const tables::Origin& origin = tables.selection[rule].origin;
    const std::string place = fmt::format("/{}:{}", tables[origin.file], origin.line);
    if (tables[origin.name] == wanted || place.ends_with("/" + wanted)) rules.push_back(rule);
    nearest.offer(tables[origin.name]);
  }
  if (!rules.empty()) return rules;
  throw InputError(fmt::format("no rule is called '{}'; {}", wanted,
                               nearest.best().empty() ? "give the instruction that it emits, or its FILE:LINE"
                                                      : fmt::format("did you mean '{}'?", nearest.best())));
}

class SelectionExplainer final : public isel::SelectionObserver {
 public:
  SelectionExplainer(const tables::TargetTables& tables, const ir::Module& module, const Question& question)
      : tables_(tables), module_(module), question_(question), comparer_(tables) {
    if (!question.rule.empty()) asked_rules_ = find_rules(tables, question.rule);
  }

  void enter(const ir::Function& function) {
    function_ = &function;
    instructions_ = ir::print_instructions(module_, function);
  }
  size_t explained() const { return explained_; }

  unsigned depth(tables::Opcode root) const override { return std::max(comparer_.depth(root), 1U); }

  void observe(const isel::Selection& selection) override {
    const ir::InstructionId origin = selection.origin ? ir::InstructionId(*selection.origin) : ir::InstructionId();
    const uint32_t line = origin ? module_.line((*function_)[origin].position) : 0;
    if (question_.line != 0 && line != question_.line) return;
    const std::string attempts = describe_attempts(selection);
    if (attempts.empty() && !asked_rules_.empty()) return;
    ++explained_;
    fmt::print("@{}{}\nselecting {}\n{}", module_.name(*function_),
               origin ? fmt::format(", line {}: {}", line, instructions_[origin]) : "",
               describe_graph(tables_, selection.graph), attempts);
    const auto [flat, grouped, nested] = comparer_.compare(selection).checks;
    fmt::print("winner: {}\nchecks: {} flat, {} grouped, {} nested\n\n",
               selection.rule ? describe_rule(tables_, selection.rule) : "none", flat, grouped, nested);
  }

 private:
  /// The rules up to the winner, or else those asked about.
  std::string describe_attempts(const isel::Selection& selection) const {
    std::string text;
    size_t other_types = 0;
    for (const tables::RuleId rule : isel::rules_for(tables_, selection.selector, selection.graph.opcode(0))) {
      if (asked_rules_.empty() ? rule > selection.rule : !std::ranges::binary_search(asked_rules_, rule)) continue;
      const isel::Attempt attempt = try_rule(tables_, selection.selector, selection.graph, rule);
      if (asked_rules_.empty() && !attempt.matches && attempt.path.empty() &&
          attempt.wanted.test == tables::Test::Type) {
        ++other_types;
        continue;
      }
      text += describe_attempt(tables_, selection.selector, selection.graph, rule);
      if (rule > selection.rule && attempt.matches) {
        text += "    but the winner comes first; raise this rule's AddedComplexity to prefer it\n";
      }
    }
    return other_types == 0 ? text : fmt::format("  ({} rules for other types)\n{}", other_types, text);
  }

  const tables::TargetTables& tables_;
  const ir::Module& module_;
  const Question& question_;
  isel::LayoutComparer comparer_;
  std::vector<tables::RuleId> asked_rules_;
  const ir::Function* function_ = nullptr;
  IdVector<ir::InstructionId, std::string> instructions_;
  size_t explained_ = 0;
};

void explain(const ir::Module& module, const pipeline::Target& target, pipeline::Options options,
             const Question& question) {
  SelectionExplainer explainer(target.tables(), module, question);
  options.match.observer = &explainer;
  std::vector<const pipeline::Pass*> passes = choose_passes(pipeline::all_passes(), mir::Stage::Empty, options);
  passes.erase(std::ranges::find(passes, mir::Stage::Selected, &pipeline::Pass::gives) + 1, passes.end());
  const pipeline::Compilation compilation(module, target, options);
  bool has_function = question.function.empty();
  for (const ir::Function& source : module.functions) {
    if (!compilation.defines(source) || (!question.function.empty() && module.name(source) != question.function))
      continue;
    has_function = true;
    explainer.enter(source);
    mir::Function function;
    compilation.run(passes, source, function);
  }
  if (!has_function) throw InputError(fmt::format("the file defines no function '{}'", question.function));
  if (explainer.explained() != 0) return;
  fmt::print(
      "No selection {}was made there. An instruction has none if it is dead, folded into its user or lowered first.\n",
      question.rule.empty() ? "" : "with that rule's root opcode ");
}

}  // namespace

int explain_isel_command(Flags& flags) {
  std::string path;
  std::string level = "2";
  std::string features;
  bool global_isel = false;
  Question question;
  pipeline::Options options;
  flags.add("file", path, "An IR file");
  flags.require("file");
  flags.add("--function", question.function, "Only this function");
  flags.add("--line", question.line, "Only the instruction on this line of the file");
  flags.add("--rule", question.rule, "Only the rules with this name, or at this FILE:LINE: why did they not match?");
  flags.add_choice("-O", level, {"0", "1", "2", "3"}, "Optimisation level");
  flags.add("--global-isel", global_isel, "Select with GlobalISel, as -O0 does; =0 for SelectionDAG");
  flags.add("--mcpu", options.cpu, "Processor, which decides the features");
  flags.add("--mattr", features, "Features to turn on or off, such as +crc");
  TargetFlags target_flags(flags);
  flags.add_examples(
      "  lockstep explain isel program.ll --line 12\n"
      "  lockstep explain isel program.ll --global-isel --function f --rule MADDWrrr");
  flags.parse();

  const pipeline::Target target(target_flags.tables());
  options.level = level[0] - '0';
  if (flags.given("--global-isel") ? global_isel : options.level == 0) options.selector = tables::Selector::GlobalISel;
  options.match.features = tables::select_features(target.tables(), options.cpu, features);
  ir::Module module = ir::read_module(path);
  isel::prepare(module);
  if (options.level != 0) isel::tune(module);
  explain(module, target, options, question);
  return 0;
}

}  // namespace lockstep::cli
