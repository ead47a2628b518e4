// A case is IR. Two kinds are only a comment, and so also IR:
//
//   ; match: tables                  the static checker, on every table
//   ; match: rules FIRST COUNT SEED  inputs made from those rules

#include "fuzz/checks/match.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <sstream>

#include "backend/ir/text/parser.hpp"
#include "backend/isel/match/compare.hpp"
#include "backend/isel/match/samples.hpp"
#include "backend/pipeline/compile.hpp"
#include "backend/support/bits.hpp"
#include "backend/tblgen/match/encode.hpp"
#include "backend/tblgen/match/verify.hpp"
#include "fuzz/checks/match_counts.hpp"
#include "fuzz/gen/program_source.hpp"
#include "fuzz/reduce/reducer.hpp"

namespace lockstep::fuzz {
namespace {

using tables::Selector;

constexpr uint64_t match_gate_programs = 300;
constexpr uint64_t rules_per_case = 256;
/// For each rule: this many inputs that miss it and as many that overlap it, beside the one that matches it.
constexpr unsigned samples_per_kind = 3;
/// Past this many rules there is only one of each kind, since a flat table makes the work grow with their square.
constexpr size_t many_rules = 10000;

struct Directive {
  bool is_static = false;
  uint64_t first = 0;
  uint64_t count = 0;
  uint64_t seed = 0;

  Case to_case() const {
    return {"case.ll", is_static ? "; match: tables\n" : fmt::format("; match: rules {} {} {}\n", first, count, seed)};
  }
};

std::optional<Directive> find_directive(const Case& input) {
  constexpr std::string_view marker = "; match: ";
  size_t start = input.text.starts_with(marker) ? 0 : input.text.find(fmt::format("\n{}", marker));
  if (start == std::string::npos) return {};
  start = input.text.find(marker, start) + marker.size();
  std::istringstream words(input.text.substr(start, input.text.find('\n', start) - start));
  std::string kind;
  Directive directive;
  words >> kind;
  directive.is_static = kind == "tables";
  if (directive.is_static || (kind == "rules" && words >> directive.first >> directive.count >> directive.seed))
    return directive;
  throw InputError(SourceFile(input.name, input.text).diagnose(start, "expected `tables` or `rules FIRST COUNT SEED`"));
}

/// What lasts from one case to the next.
struct Matchers {
  explicit Matchers(const tables::TargetTables& target) : tables(target), comparer(target), sampler(target) {
    for (const Selector selector : selectors) {
      const tblgen::Conjunctions rules = tblgen::to_conjunctions(tables.selection, selector);
      baselines.push_back(encode_plan(make_opcode_switch_plan(rules), rules, selector));
    }
  }

  const tables::TargetTables& tables;
  isel::LayoutComparer comparer;
  isel::Sampler sampler;
  /// By selector.
  std::vector<std::vector<tables::MatchStep>> baselines;
};

/// Records the selections of one case.
class Recorder final : public isel::SelectionObserver {
 public:
  Recorder(const Matchers& matchers, Tally& tally) : matchers_(matchers), tally_(tally) {}

  unsigned depth(tables::Opcode root) const override { return std::max(matchers_.comparer.depth(root), 1U); }
  void observe(const isel::Selection& selection) override {
    record(selection.selector, selection.graph, matchers_.comparer.compare(selection));
  }

  void try_graph(const isel::Graph& graph) {
    for (const Selector selector : selectors) record(selector, graph, matchers_.comparer.compare(selector, graph));
  }

  void finish(Inputs inputs) {
    counts_.flush(matchers_.tables, inputs, tally_);
    tally_.count(inputs == Inputs::Programs ? "selections" : "inputs_from_rules", recorded_);
  }

 private:
  void record(Selector selector, const isel::Graph& graph, const isel::Comparison& comparison) {
    const auto& baseline = matchers_.baselines[static_cast<size_t>(selector)];
    const auto [flat, grouped, nested] = comparison.checks;
    counts_.add(selector, graph.opcode(0),
                {flat, grouped, nested, run_table(matchers_.tables, selector, baseline, graph).checks});
    ++recorded_;
    tally_.record(comparison.dissenter.empty() ? Outcome::Agree : Outcome::Disagree);
    if (comparison.dissenter.empty()) return;
    tally_.add({.kind = "wrong-rule",
                .compiler = std::string(selector_names[static_cast<size_t>(selector)]),
                .cause = comparison.dissenter,
                .summary = comparison.message});
  }

  const Matchers& matchers_;
  Tally& tally_;
  MatchCounts counts_;
  uint64_t recorded_ = 0;
};

class MatchCheck final : public Check {
 public:
  explicit MatchCheck(const CheckContext& context)
      : tables_(context.tables), matchers_(context.tables), programs_(context.corpus) {}

  std::string_view name() const override { return "match"; }
  std::string_view extension() const override { return ".ll"; }
  uint64_t fixed_cases() const override { return table_case_count(tables_) + programs_.stored_count(); }
  uint64_t generated_cases() const override { return match_gate_programs; }
  unsigned time_limit_seconds() const override { return 300; }
  reports::Metrics metrics(const Tally& tally) const override { return match_metrics(tables_, tally); }

  Case generate(uint64_t seed, uint64_t index) override {
    if (index >= table_case_count(tables_)) return programs_.at(seed, index - table_case_count(tables_));
    return (index == 0 ? Directive{true} : Directive{false, (index - 1) * rules_per_case, rules_per_case, seed})
        .to_case();
  }

  void run(const Case& input, Tally& tally) override {
    const std::optional<Directive> directive = find_directive(input);
    if (!directive) return run_program(input, tally);
    directive->is_static ? verify_tables(tally) : run_rules(*directive, tally);
  }

  Case shrink(const Case& failing, const StillFails& still_fails) override {
    const std::optional<Directive> directive = find_directive(failing);
    if (!directive) return reduce_program(failing, still_fails);
    Directive range = *directive;
    while (range.count > 1) {
      const Directive front{false, range.first, range.count / 2, range.seed};
      const Directive back{false, front.first + front.count, range.count - front.count, range.seed};
      if (still_fails(front.to_case())) {
        range = front;
      } else if (still_fails(back.to_case())) {
        range = back;
      } else {
        break;
      }
    }
    return range.to_case();
  }

 private:
  void run_program(const Case& input, Tally& tally) {
    if (!target_) target_.emplace(tables_);
    const ir::Module module = ir::parse_module(SourceFile(input.name, input.text));
    Recorder recorder(matchers_, tally);
    for (const Selector selector : selectors)
      compile(module, *target_, {.selector = selector, .match = {.observer = &recorder}});
    recorder.finish(Inputs::Programs);
  }

  void run_rules(const Directive& range, Tally& tally) const {
    Recorder recorder(matchers_, tally);
    const unsigned samples = tables_.selection.rules.size() > many_rules ? 1 : samples_per_kind;
    for (uint64_t index = range.first; index < tables_.selection.rules.size() && index - range.first < range.count;
         ++index) {
      const tables::RuleId rule(index);
      Random random(range.seed, index);
      recorder.try_graph(matchers_.sampler.matching(rule, random));
      for (unsigned sample = 0; sample < samples; ++sample) {
        recorder.try_graph(matchers_.sampler.near_miss(rule, random));
        recorder.try_graph(matchers_.sampler.overlapping(rule, random));
      }
    }
    recorder.finish(Inputs::Rules);
  }

  void verify_tables(Tally& tally) const {
    for (const Selector selector : selectors) {
      for (size_t layout = 0; layout < tables::match_layout_names.size(); ++layout) {
        const auto steps = tables_.selection.table(selector, static_cast<tables::MatchLayout>(layout));
        const std::string obstacle = tblgen::verify_match_table(tables_.selection, selector, steps);
        tally.record(obstacle.empty() ? Outcome::Agree : Outcome::Disagree);
        if (obstacle.empty()) {
          tally.count("tables_proved");
          continue;
        }
        tally.add({.kind = "unproved-table",
                   .compiler = std::string(selector_names[static_cast<size_t>(selector)]),
                   .cause = std::string(tables::match_layout_names[layout]),
                   .summary = fmt::format("in the {} table, {}", tables::match_layout_names[layout], obstacle)});
      }
    }
  }

  const tables::TargetTables& tables_;
  Matchers matchers_;
  ProgramSource programs_;
  /// Made for the first program: the rules of LLVM's targets can be checked, though nothing can compile with them.
  std::optional<pipeline::Target> target_;
};

}  // namespace

uint64_t table_case_count(const tables::TargetTables& tables) {
  return 1 + divide_up(tables.selection.rules.size(), rules_per_case);
}

std::unique_ptr<Check> make_match_check(const CheckContext& context) { return std::make_unique<MatchCheck>(context); }

}  // namespace lockstep::fuzz
