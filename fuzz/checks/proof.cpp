#include "fuzz/checks/proof.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "backend/ir/text/parser.hpp"
#include "backend/support/bits.hpp"
#include "backend/support/diagnostic.hpp"
#include "backend/tables/selection_text.hpp"
#include "fuzz/checks/execution.hpp"
#include "fuzz/checks/words/fields.hpp"
#include "fuzz/gen/rules/program.hpp"
#include "fuzz/proof/cache.hpp"
#include "fuzz/proof/narrow.hpp"
#include "fuzz/proof/selections.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

using reports::Standing;

/// Raise it whenever the prover changes so that a cached verdict could be wrong.
constexpr uint64_t prover_version = 2;
constexpr uint64_t program_attempts = 48;
constexpr unsigned rule_limit_seconds = 3600;
constexpr std::array<std::string_view, 2> catalogues = {"proof/integer rules", "proof/floating-point rules"};

// By ProofStatus.
constexpr std::array status_standings = {Standing::Met,    Standing::Partial, Standing::Partial,
                                         Standing::Missed, Standing::Failed,  Standing::Failed};
constexpr std::array<std::string_view, 6> status_counters = {"proved",  "proved_narrower", "tested_only",
                                                             "unknown", "refuted",         "vacuous"};

std::string place_of(const tables::TargetTables& tables, tables::RuleId rule) {
  const tables::Origin& origin = tables.selection[rule].origin;
  return fmt::format("{}:{}", tables[origin.file], origin.line);
}

/// Each is its own, and does not change when other rules come or go.
std::vector<std::string> name_rules(const tables::TargetTables& tables) {
  std::vector<std::string> names;
  std::map<std::string, unsigned> seen;
  for (const tables::RuleRow& rule : tables.selection.rules) {
    std::string& name = names.emplace_back(fmt::format("{} {}", tables[rule.origin.name], tables[rule.text]));
    if (const unsigned count = ++seen[name]; count > 1) name += fmt::format(" #{}", count);
  }
  return names;
}

class ProofCheck final : public Check {
 public:
  ProofCheck(const CheckContext& context, ProofOptions options)
      : context_(context),
        tables_(context.tables),
        options_(std::move(options)),
        solver_(options_.library),
        cache_(options_.cache),
        names_(name_rules(tables_)) {
    for (size_t index = options_.rules.empty() ? 0 : names_.size(); index < names_.size(); ++index)
      options_.rules.emplace_back(index);
    if (options_.checks_logic) programs_ = narrow_programs();
  }

  std::string_view name() const override { return "proof"; }
  std::string_view extension() const override { return ".rule"; }
  uint64_t fixed_cases() const override { return options_.rules.size() + programs_.size(); }
  uint64_t generated_cases() const override { return 0; }
  unsigned time_limit_seconds() const override { return rule_limit_seconds; }
  std::vector<reports::Tool> tools() const override { return {{"z3", solver_.version(), solver_.absence()}}; }

  Case generate(uint64_t /*seed*/, uint64_t index) override {
    index %= std::max<uint64_t>(fixed_cases(), 1);
    if (index < options_.rules.size()) return rules_case({&options_.rules[index], 1});
    const NarrowProgram& program = programs_.at(index - options_.rules.size());
    return {fmt::format("narrow-{}.ll", program.family), program.write()};
  }

  void run(const Case& input, Tally& tally) override {
    if (is_program(input)) return run_program(input, tally);
    const SourceFile source(input.name, input.text);
    for (FieldReader reader(source); reader.next_line();) {
      reader.expect("rule");
      const uint64_t number = reader.number("the number of a rule");
      if (number >= names_.size()) reader.fail(fmt::format("the description has {} rules", names_.size()));
      run_rule(tables::RuleId(number), tally);
    }
  }

  // A counterexample is as small as its rule, and reducing it could lead to another fault.
  Case shrink(const Case& failing, const StillFails& still_fails) override {
    return failing.name.starts_with("narrow-") ? execution().shrink(failing, still_fails) : failing;
  }

  reports::Metrics metrics(const Tally& tally) const override {
    if (tally.counter("selections") == 0) return {};
    return {{"share_of_selections_proved",
             reports::Metric(tally, {reports::Formula::Kind::Ratio, "selections_proved", "selections"})}};
  }

 private:
  static bool is_program(const Case& input) {
    return input.name.ends_with(".ll") || input.text.find("\ndefine ") != std::string::npos;
  }

  Check& execution() {
    if (!execution_) execution_ = make_execution_check(context_);
    return *execution_;
  }

  void run_program(const Case& input, Tally& tally) {
    Tally own;
    execution().run(input, own);
    tally.merge({.outcomes = own.outcomes, .findings = std::move(own.findings)});
    if (!input.name.starts_with("narrow-")) return;
    tally.count(fmt::format("logic/{}_programs", input.name.substr(7, input.name.rfind('.') - 7)));
    tally.count("logic/inputs", own.histogram("inputs").max());
  }

  Verdict judge(tables::RuleId rule, Tally& tally) {
    try {
      oracle::Obligation obligation = oracle::state_obligation(tables_, rule);
      uint64_t key = hash_combine(hash_combine(hash_obligation(tables_, obligation), options_.effort), prover_version);
      for (const char character : solver_.version()) key = hash_combine(key, character);
      if (std::optional<Verdict> cached = cache_.find(key)) {
        tally.count("cached");
        return std::move(*cached);
      }
      Verdict verdict = discharge(tables_, std::move(obligation), solver_, options_.effort);
      cache_.keep(key, verdict);
      return verdict;
    } catch (const oracle::Unmodelled& obstacle) {
      return {ProofStatus::Unknown, obstacle.what()};
    }
  }

  bool is_refuted(tables::RuleId rule) {
    const auto [entry, is_new] = refuted_.try_emplace(rule);
    if (Tally uncounted; is_new) entry->second = judge(rule, uncounted).status == ProofStatus::Refuted;
    return entry->second;
  }

  void run_rule(tables::RuleId rule, Tally& tally) {
    const Verdict verdict = judge(rule, tally);
    const auto status = static_cast<size_t>(verdict.status);
    const bool is_proved = verdict.status == ProofStatus::Proved;
    const bool is_integer = is_integer_rule(tables_, rule);
    for (size_t other = 0; other < status_counters.size(); ++other)
      tally.count(status_counters[other], other == status ? 1 : 0);
    tally.count("rules");
    tally.count("integer_rules", is_integer ? 1 : 0);
    tally.count("integer_rules_proved", is_integer && is_proved ? 1 : 0);
    reports::Row row{status_standings[status], std::string(proof_status_names[status]), place_of(tables_, rule),
                     std::string(tables_[tables_.selection[rule].origin.file]), verdict.remark};
    if (!options_.selections.empty()) {
      const uint64_t selections = row.counts["selections"] = options_.selections[rule.index];
      tally.count("selections", selections);
      tally.count("selections_proved", is_proved ? selections : 0);
    }
    tally.list(catalogues[is_integer ? 0 : 1], names_[rule.index], row);
    if (verdict.status < ProofStatus::Refuted) return tally.record(is_proved ? Outcome::Agree : Outcome::Inconclusive);
    tally.record(Outcome::Disagree);
    Finding finding{.kind = verdict.status == ProofStatus::Refuted ? "refuted-rule" : "vacuous-rule",
                    .cause = row.source,
                    .summary = fmt::format("{}: {}", describe_rule(tables_, rule), verdict.remark),
                    .details = {{"pattern", std::string(tables_[tables_.selection[rule].text])}},
                    .example = rules_case({&rule, 1})};
    if (verdict.status == ProofStatus::Refuted) add_counterexample(rule, verdict, finding);
    tally.add(std::move(finding));
  }

  /// The exact values come first. Since the selectors may rewrite or outrank the pattern, others are tried after them.
  /// A program counts only if it uses the rule and no other wrong one. One that runs wrongly is better than one that
  /// does not compile.
  void add_counterexample(tables::RuleId rule, const Verdict& verdict, Finding& finding) {
    finding.details.push_back(
        {"values, in the pattern's order", fmt::format("{:#x}", fmt::join(verdict.counterexample, " "))});
    if (verdict.expected != verdict.actual) {
      finding.details.push_back({"expected", fmt::format("{:#x}", verdict.expected)});
      finding.details.push_back({"actual", fmt::format("{:#x}", verdict.actual)});
    }
    finding.confirmation =
        "No program was found that fails: an earlier rule or a combine may hide it, or no run show it";
    const pipeline::Target target(tables_);
    for (uint64_t attempt = 0; attempt < program_attempts; ++attempt) {
      Random random(0, attempt);
      const std::span<const expr::Wide> values = verdict.counterexample;
      const std::optional<std::string> text =
          derive_program(tables_, rule, random, values.first(attempt < program_attempts / 2 ? values.size() : 0));
      if (!text) continue;
      const Case program{"case.ll", *text};
      Tally result;
      execution().run(program, result);
      if (result.findings.empty()) continue;
      const std::vector<tables::RuleId> used = selected_rules(ir::parse_module({program.name, *text}), target);
      if (std::ranges::count(used, rule) == 0) continue;
      const auto accomplice = std::ranges::find_if(used, [&](tables::RuleId other) {
        return place_of(tables_, other) != place_of(tables_, rule) && is_refuted(other);
      });
      if (accomplice != used.end()) {
        if (finding.confirmed) continue;
        finding.example = program;
        finding.confirmation =
            fmt::format("The case fails, but it also uses the refuted rule at {}", place_of(tables_, *accomplice));
        continue;
      }
      const Finding& failure = result.findings.begin()->second;
      const bool has_run = std::ranges::count(failure.details, "assembly", &reports::Detail::label) != 0;
      if (finding.confirmed && !has_run) continue;
      finding.example = program;
      finding.confirmed = true;
      finding.confirmation = "The execution check fails on the case: " + failure.summary;
      if (has_run) return;
    }
  }

  const CheckContext& context_;
  const tables::TargetTables& tables_;
  ProofOptions options_;
  oracle::Z3 solver_;
  ProofCache cache_;
  std::map<tables::RuleId, bool> refuted_;
  std::vector<std::string> names_;
  std::vector<NarrowProgram> programs_;
  std::unique_ptr<Check> execution_;
};

}  // namespace

std::unique_ptr<Check> make_proof_check(const CheckContext& context, ProofOptions options) {
  return std::make_unique<ProofCheck>(context, std::move(options));
}

Case rules_case(std::span<const tables::RuleId> rules) {
  Case all{"case.rule"};
  for (const tables::RuleId rule : rules) all.text += fmt::format("rule {}\n", rule.index);
  return all;
}

std::string describe_proofs(const Tally& tally) {
  std::string text;
  std::array<std::map<std::string_view, uint64_t>, catalogues.size()> counts;
  std::map<std::string, uint64_t> unproved;
  for (size_t kind = 0; kind < catalogues.size(); ++kind) {
    const auto catalogue = tally.catalogues.find(catalogues[kind]);
    if (catalogue == tally.catalogues.end()) continue;
    for (const auto& [name, row] : catalogue->second) {
      ++counts[kind][row.status];
      if (row.standing != Standing::Met) ++unproved[fmt::format("{}: {}: {}", row.source, row.status, row.note)];
    }
  }
  for (const auto& [line, count] : unproved)
    text += fmt::format("{} ({})\n", reports::printable(line), reports::counted(count, "rule"));
  text += fmt::format("{}{:<28}{:>8}{:>16}\n", text.empty() ? "" : "\n", "Rules", "integer", "floating-point");
  for (const std::string_view status : proof_status_names) {
    text += fmt::format("{:<28}{:>8}{:>16}\n", status, counts[0][status], counts[1][status]);
  }
  if (const uint64_t selections = tally.counter("selections"); selections != 0) {
    const uint64_t proved = tally.counter("selections_proved");
    text += fmt::format("Proved rules made {} of {} ({:.2f}%).\n", reports::grouped(proved),
                        reports::counted(selections, "selection"),
                        100 * static_cast<double>(proved) / static_cast<double>(selections));
  }
  return text + '\n';
}

}  // namespace lockstep::fuzz
