#include "fuzz/checks/match.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/ir/text/parser.hpp"
#include "backend/pipeline/compile.hpp"
#include "backend/support/file.hpp"
#include "backend/tblgen/match/listing.hpp"
#include "cli/commands.hpp"
#include "cli/session.hpp"
#include "fuzz/campaign/gate.hpp"
#include "fuzz/campaign/workers.hpp"
#include "fuzz/checks/match_counts.hpp"
#include "reports/folder.hpp"

namespace lockstep::cli {
namespace {

void print_table(const tables::TargetTables& tables, const std::string& layout, bool is_dag) {
  const auto index = std::ranges::find(tables::match_layout_names, layout) - tables::match_layout_names.begin();
  const auto steps = tables.selection.table(is_dag ? tables::Selector::SelectionDag : tables::Selector::GlobalISel,
                                            static_cast<tables::MatchLayout>(index));
  fmt::print("{}", tblgen::list_match_table(tables, steps));
}

void print_left_out(const tables::TargetTables& tables) {
  for (const auto& [origin, reason] : tables.selection.left_out) {
    fmt::print("{}:{}: left out: {}\n", tables[origin.file], origin.line, tables[reason]);
  }
}

/// Bad input is the user's to mend, and so must not reach the runner, which would call it a crash.
std::vector<fuzz::Case> read_programs(const std::vector<std::string>& paths, const tables::TargetTables& tables) {
  std::vector<fuzz::Case> programs;
  if (paths.empty()) return programs;
  const pipeline::Target target(tables);
  for (const std::string& path : paths) {
    programs.push_back({path == "-" ? "stdin.ll" : path, read_file(path)});
    compile(ir::parse_module(SourceFile(path, programs.back().text)), target,
            {.selector = tables::Selector::GlobalISel});
  }
  return programs;
}

bool can_compile_with(const tables::TargetTables& tables) {
  try {
    const pipeline::Target target(tables);
    return tables.selection.opaque_names.empty();
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

int match_command(Flags& flags) {
  Session session(flags, {.checks = false, .oracles = false, .compilers = false});
  RunFlags run(flags);
  std::vector<std::string> paths;
  uint64_t seed = 1;
  std::string dump;
  bool is_dag = false;
  flags.add("files", paths, "IR files whose selections are compared (default: the corpus and generated programs)");
  flags.add("--seed", seed, "The seed of the generated programs and inputs (default 1)");
  flags.add_choice("--dump", dump, {tables::match_layout_names.begin(), tables::match_layout_names.end()},
                   "List this layout of GlobalISel's table, and compare nothing");
  flags.add("--dag", is_dag, "With --dump: list SelectionDAG's table");
  flags.add_examples(
      "  lockstep match duktape.ll\n"
      "  lockstep match --dump nested\n"
      "  lockstep match --td llvm/lib/Target/AArch64/AArch64.td -I llvm/lib/Target/AArch64 -I llvm/include");
  flags.parse();
  if (is_dag && dump.empty())
    throw InputError("--dag chooses the table for --dump; a comparison covers both selectors");
  if (!dump.empty() && !paths.empty()) throw InputError("--dump lists a table, so it takes no IR file");
  const tables::TargetTables& tables = session.tables();
  if (!dump.empty()) {
    print_table(tables, dump, is_dag);
    return status_agreed;
  }

  const std::vector<fuzz::Case> programs = read_programs(paths, tables);
  const std::unique_ptr<fuzz::Check> check = session.make(fuzz::select_checks({"match"}).front());
  const bool has_own_programs = paths.empty() && can_compile_with(tables);
  const uint64_t table_cases = fuzz::table_case_count(tables);
  const uint64_t cases =
      has_own_programs ? check->fixed_cases() + check->generated_cases() : table_cases + programs.size();
  fuzz::Plan plan = fuzz::shard_plan(cases, run.shard(), run.jobs());
  plan.generate = [&](uint64_t index) {
    return has_own_programs || index < table_cases ? check->generate(seed, index) : programs[index - table_cases];
  };
  reports::Report report = session.begin_report();
  report.seed = seed;
  report.shard_index = run.shard().index;
  report.shard_count = run.shard().count;
  reports::ReportFolder folder(run.out());

  fuzz::catch_interruptions();
  report.checks.push_back(fuzz::run_check(*check, plan));
  report.complete = !fuzz::interrupted();
  folder.write(report);
  print_left_out(tables);
  fmt::print("{} rules; {} patterns left out\n\n{}", tables.selection.rules.size(), tables.selection.left_out.size(),
             fuzz::describe_match_counts(tables, report.checks[0].tally));
  return conclude(report, folder.path());
}

}  // namespace lockstep::cli
