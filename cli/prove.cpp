#include <fmt/core.h>

#include <algorithm>

#include "backend/ir/text/parser.hpp"
#include "backend/pipeline/compile.hpp"
#include "backend/support/diagnostic.hpp"
#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "fuzz/campaign/gate.hpp"
#include "fuzz/checks/proof.hpp"
#include "fuzz/proof/cache.hpp"
#include "fuzz/proof/selections.hpp"
#include "reports/folder.hpp"

namespace lockstep::cli {
namespace {

/// Z3 takes its limit in 32 bits.
constexpr uint64_t max_effort = 4'000'000'000;

std::vector<uint64_t> count_selections(const tables::TargetTables& tables, const std::vector<std::string>& paths) {
  if (paths.empty()) return {};
  std::vector<uint64_t> counts(tables.selection.rules.size());
  const pipeline::Target target(tables);
  for (const std::string& path : paths) fuzz::count_selections(ir::read_module(path), target, 2, counts);
  return counts;
}

std::vector<tables::RuleId> find_rules(const tables::TargetTables& tables, const std::vector<std::string>& names) {
  std::vector<tables::RuleId> rules;
  for (const std::string& name : names) {
    const size_t before = rules.size();
    for (const tables::RuleId rule : IdRange<tables::RuleId>{0, tables.selection.rules.size()}) {
      const tables::Origin& origin = tables.selection[rule].origin;
      const std::string file = fmt::format("/{}", tables[origin.file]);
      const std::string place = fmt::format("{}:{}", file, origin.line);
      if (tables[origin.name] == name || file.ends_with('/' + name) || place.ends_with('/' + name))
        rules.push_back(rule);
    }
    if (rules.size() != before) continue;
    throw InputError(fmt::format(
        "--rule {}: no rule ends in such an instruction, or is in such a FILE or at such a FILE:LINE", name));
  }
  std::ranges::sort(rules);
  rules.erase(std::ranges::unique(rules).begin(), rules.end());
  return rules;
}

}  // namespace

int prove_command(Flags& flags) {
  Session session(flags, {.checks = false, .oracles = false, .compilers = false});
  RunFlags run(flags);
  fuzz::ProofOptions options;
  std::vector<std::string> paths;
  std::vector<std::string> rules;
  bool without_cache = false;
  bool without_logic = false;
  uint64_t seed = 1;
  flags.add("files", paths, "IR files, for the share of their selections that proved rules make");
  flags.add_list("--rule", rules,
                 "Prove only these: the instruction that a rule emits last, its FILE, or its FILE:LINE");
  flags.add("--no-logic", without_logic, "Leave out the narrow programs for the logic in C++, as --rule does");
  flags.add("--effort", options.effort, fmt::format("Z3's units of work for one query (default {})", options.effort));
  flags.add("--cache", options.cache, "The file of verdicts (default: lockstep/proofs-1 in your cache folder)");
  flags.add("--no-cache", without_cache, "Neither read nor keep verdicts");
  flags.add("--z3", options.library, "Z3's shared library (default: libz3.so.4)");
  flags.add("--seed", seed, "Recorded in the report; no verdict depends on it");
  flags.add_examples(
      "  lockstep prove\n"
      "  lockstep prove --no-logic duktape.ll\n"
      "  lockstep prove --td td/aarch64/AArch64.td -I td --rule PatternsBitField.td");
  flags.parse();
  if (options.effort == 0 || options.effort > max_effort)
    throw InputError(fmt::format("--effort takes from 1 to {}", max_effort));
  if (without_cache && flags.given("--cache")) throw InputError("give --cache or --no-cache, and not both");
  if (!rules.empty() && !paths.empty())
    throw InputError("the share of selections needs every rule, so --rule takes no IR file");
  const tables::TargetTables& tables = session.tables();
  if (tables.semantics.empty() || tables.selection.rules.empty()) {
    throw InputError(
        "the description needs both Semantics records and selection rules for there to be anything to prove");
  }
  options.rules = find_rules(tables, rules);
  options.checks_logic = !without_logic && rules.empty();
  options.selections = count_selections(tables, paths);
  if (!without_cache && !flags.given("--cache")) options.cache = fuzz::default_proof_cache();

  const fuzz::CheckContext context{tables, session.corpus()};
  const std::unique_ptr<fuzz::Check> check = fuzz::make_proof_check(context, options);
  reports::Report report = session.begin_report();
  report.tools = check->tools();
  if (const std::string& absence = report.tools.front().absence; !absence.empty()) {
    throw InputError(fmt::format("cannot load Z3 ({}); Debian has it in libz3-dev, and --z3 names another", absence));
  }
  const fuzz::Plan plan = fuzz::seeded_plan(*check, seed, std::nullopt, run.shard(), run.jobs());
  report.seed = seed;
  report.shard_index = run.shard().index;
  report.shard_count = run.shard().count;
  report.settings = {{"command", "prove"},
                     {"--effort", std::to_string(options.effort)},
                     {"cases", std::to_string(check->fixed_cases())}};
  reports::ReportFolder folder(run.out());

  fuzz::catch_interruptions();
  report.checks.push_back(fuzz::run_check(*check, plan));
  report.complete = !fuzz::interrupted();
  folder.write(report);
  fmt::print("{}", fuzz::describe_proofs(report.checks.front().tally));
  return conclude(report, folder.path());
}

}  // namespace lockstep::cli
