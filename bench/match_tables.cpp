// Times each layout of GlobalISel's match table, beside a table with only a switch on the root's opcode.
//
//   match_tables_bench FILE.ll                 our rules, on the file's selections
//   match_tables_bench FILE.td INCLUDE_DIR...  the rules of any description, on inputs made from them

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "backend/ir/text/parser.hpp"
#include "backend/isel/match/compare.hpp"
#include "backend/isel/match/executor.hpp"
#include "backend/isel/match/samples.hpp"
#include "backend/pipeline/builtin_tables.hpp"
#include "backend/pipeline/compile.hpp"
#include "backend/tblgen/match/encode.hpp"
#include "backend/tblgen/model/load.hpp"

namespace lockstep {
namespace {

constexpr tables::Selector selector = tables::Selector::GlobalISel;

struct Collector final : isel::SelectionObserver {
  explicit Collector(const tables::TargetTables& tables) : comparer(tables) {}
  unsigned depth(tables::Opcode root) const override { return comparer.depth(root); }
  void observe(const isel::Selection& selection) override { graphs.push_back(selection.graph); }

  isel::LayoutComparer comparer;
  std::vector<isel::Graph> graphs;
};

std::vector<isel::Graph> selections_of(const std::string& path, const tables::TargetTables& tables) {
  Collector collector(tables);
  compile(ir::read_module(path), pipeline::Target(tables), {.selector = selector, .match = {.observer = &collector}});
  return std::move(collector.graphs);
}

std::vector<isel::Graph> samples_of(const tables::TargetTables& tables) {
  const isel::Sampler sampler(tables);
  Random random(1);
  std::vector<isel::Graph> graphs;
  for (const tables::RuleId rule : IdRange<tables::RuleId>{0, tables.selection.rules.size()}) {
    graphs.push_back(sampler.matching(rule, random));
    graphs.push_back(sampler.near_miss(rule, random));
  }
  return graphs;
}

void time_tables(const tables::TargetTables& tables, const std::vector<isel::Graph>& graphs) {
  const auto add = [&](const std::string& name, std::span<const tables::MatchStep> steps) {
    const auto run = [&tables, &graphs, steps](benchmark::State& state) {
      while (state.KeepRunningBatch(std::ssize(graphs))) {
        for (const isel::Graph& graph : graphs) {
          benchmark::DoNotOptimize(run_gisel_table(steps, isel::Tester<isel::Graph>{tables, graph.features, graph, 0}));
        }
      }
    };
    benchmark::RegisterBenchmark(name.c_str(), run);
  };
  for (size_t layout = 0; layout < tables::match_layout_names.size(); ++layout) {
    add(std::string(tables::match_layout_names[layout]),
        tables.selection.table(selector, static_cast<tables::MatchLayout>(layout)));
  }
  const tblgen::Conjunctions rules = tblgen::to_conjunctions(tables.selection, selector);
  const std::vector<tables::MatchStep> baseline = encode_plan(make_opcode_switch_plan(rules), rules, selector);
  add("opcode_switch", baseline);
  benchmark::RunSpecifiedBenchmarks();
}

void run(const std::vector<std::string>& arguments) {
  if (arguments.empty()) {
    fmt::print("not run: give FILE.ll, or FILE.td and its include directories\n");
  } else if (arguments[0].ends_with(".td")) {
    const tblgen::OwnedTables owned = tblgen::load_tables(arguments[0], {arguments.begin() + 1, arguments.end()});
    if (owned.tables.selection.rules.empty()) throw InputError("the description has no rules");
    time_tables(owned.tables, samples_of(owned.tables));
  } else {
    const std::vector<isel::Graph> graphs = selections_of(arguments[0], pipeline::builtin_tables());
    if (graphs.empty()) throw InputError("the file has nothing to select");
    time_tables(pipeline::builtin_tables(), graphs);
  }
}

}  // namespace
}  // namespace lockstep

int main(int count, char** arguments) {
  try {
    benchmark::Initialize(&count, arguments);
    lockstep::run({arguments + 1, arguments + count});
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
  }
}
