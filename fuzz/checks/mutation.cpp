#include "fuzz/checks/mutation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "backend/support/diagnostic.hpp"
#include "fuzz/checks/words/fields.hpp"
#include "fuzz/mutation/hunt.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

using reports::Standing;

constexpr unsigned mutant_limit_seconds = 1800;
constexpr uint64_t mutant_seeds = 1'000'000'000;
constexpr std::string_view catalogue_name = "mutation";

// By Fate::Kind.
constexpr std::array<std::string_view, 5> fate_counters = {"killed", "survived", "equivalent", "rejected_at_load",
                                                           "undecided"};
constexpr std::array<std::string_view, 5> status_names = {"killed", "survived", "equivalent", "rejected", "undecided"};
constexpr std::array fate_standings = {Standing::Met, Standing::Missed, Standing::Exempt, Standing::Exempt,
                                       Standing::Missed};

const FaultKind* find_kind(std::string_view name) {
  const auto found = std::ranges::find(fault_kinds(), name, &FaultKind::name);
  return found == fault_kinds().end() ? nullptr : &*found;
}

std::string list_kinds() {
  std::vector<std::string_view> names;
  for (const FaultKind& kind : fault_kinds()) names.push_back(kind.name);
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string describe_fate(const Fate& fate) {
  const std::string cases = reports::counted(fate.cases, "case");
  switch (fate.kind) {
    case Fate::Kind::Killed: return fmt::format("killed by {} ({}) within {}", fate.by, fate.finding, cases);
    case Fate::Kind::Survived: return fmt::format("survived {}", cases);
    case Fate::Kind::Undecided: return fmt::format("{} fails without the fault too ({})", fate.by, fate.finding);
    default: return fate.by;
  }
}

class MutationCheck final : public Check {
 public:
  MutationCheck(const CheckContext& context, const OracleChoice& oracles, const std::vector<std::string>& kinds,
                bool only_gate)
      : context_(context), oracles_(oracles), only_gate_(only_gate) {
    for (const std::string& name : kinds) {
      if (kinds_.emplace_back(find_kind(name)) != nullptr) continue;
      throw InputError(fmt::format("unknown kind of fault '{}'; the kinds are {}", name, list_kinds()));
    }
    for (const FaultKind& kind : kinds.empty() ? fault_kinds() : std::span<const FaultKind>()) kinds_.push_back(&kind);
    for (const CheckEntry& entry : select_checks({"encoding", "step", "proof"}))
      judges_.push_back(entry.make(context, oracles));
  }

  std::string_view name() const override { return "mutation"; }
  std::string_view extension() const override { return ".mutant"; }
  uint64_t generated_cases() const override { return default_mutants; }
  unsigned time_limit_seconds() const override { return mutant_limit_seconds; }
  Case shrink(const Case& failing, const StillFails& /*still_fails*/) override { return failing; }

  std::vector<reports::Tool> tools() const override {
    std::vector<reports::Tool> all;
    for (const std::unique_ptr<Check>& judge : judges_) std::ranges::copy(judge->tools(), std::back_inserter(all));
    return all;
  }

  Case generate(uint64_t seed, uint64_t index) override {
    return {"case.mutant", fmt::format("mutant {} {}{}\n", kinds_[index % kinds_.size()]->name,
                                       Random(seed, index).below(mutant_seeds), only_gate_ ? " gate" : "")};
  }

  void run(const Case& input, Tally& tally) override {
    const SourceFile source(input.name, input.text);
    for (FieldReader reader(source); reader.next_line();) {
      reader.expect("mutant");
      const FaultKind* kind = find_kind(reader.field("a kind of fault"));
      if (kind == nullptr) reader.fail("expected one of " + list_kinds());
      const uint64_t seed = reader.number("a seed");
      const Hunting hunting = reader.at_line_end() ? Hunting::Aimed : Hunting::Gate;
      if (hunting == Hunting::Gate) reader.expect("gate");
      run_mutant(*kind, seed, hunting, tally);
    }
  }

  reports::Metrics metrics(const Tally& tally) const override {
    return {{"score", reports::Metric(tally, {reports::Formula::Kind::Score, std::string(catalogue_name)})},
            {"mean_cases_to_kill", reports::Metric(tally, {reports::Formula::Kind::Mean, "cases_to_kill"})}};
  }

 private:
  void run_mutant(const FaultKind& kind, uint64_t seed, Hunting hunting, Tally& tally) {
    for (const std::string_view counter : fate_counters) tally.count(counter, 0);
    const std::optional<Mutant> mutant = make_mutant(context_.tables, kind, seed);
    if (!mutant) {
      tally.count("without_a_place");
      return tally.record(Outcome::Inconclusive);
    }
    const Fate fate = hunt(*mutant, kind.area, hunting, context_, oracles_, solver_);
    const auto which = static_cast<size_t>(fate.kind);
    reports::Row row{fate_standings[which],
                     std::string(status_names[which]),
                     fmt::format("{}:{}", mutant->tables[mutant->origin.file], mutant->origin.line),
                     std::string(kind.name),
                     fmt::format("{}; {}", mutant->change, describe_fate(fate)),
                     {{"cases", fate.cases}}};
    tally.count(fate_counters[which]);
    tally.list(catalogue_name, fmt::format("{} {}", kind.name, seed), row);
    if (fate.kind == Fate::Kind::Killed) {
      tally.count("killed_by/" + fate.by);
      tally.count("killed_only_by_the_gate", fate.by_gate ? 1 : 0);
      tally.sample("cases_to_kill", fate.cases);
    }
    if (fate.kind != Fate::Kind::Undecided)
      return tally.record(fate.kind == Fate::Kind::Survived ? Outcome::Inconclusive : Outcome::Agree);
    tally.record(Outcome::Disagree);
    tally.add({.kind = "fails-unmutated",
               .cause = fate.by,
               .summary = fmt::format("the {} check fails without any planted fault, so its kills mean nothing: {}",
                                      fate.by, row.note)});
  }

  const CheckContext& context_;
  const OracleChoice oracles_;
  const bool only_gate_;
  std::vector<const FaultKind*> kinds_;
  /// Of the original. They name the tools, and keep those that are libraries loaded for each mutant's own checks.
  std::vector<std::unique_ptr<Check>> judges_;
  oracle::Z3 solver_;
};

}  // namespace

std::unique_ptr<Check> make_mutation_check(const CheckContext& context, const OracleChoice& oracles,
                                           const std::vector<std::string>& kinds, bool only_gate) {
  return std::make_unique<MutationCheck>(context, oracles, kinds, only_gate);
}

std::string describe_mutants(const Tally& tally, bool lists_all) {
  const auto catalogue = tally.catalogues.find(catalogue_name);
  if (catalogue == tally.catalogues.end()) return "";
  std::string text;
  std::map<std::string_view, std::map<std::string_view, uint64_t>> counts;
  for (const auto& [name, row] : catalogue->second) {
    ++counts[row.group][row.status];
    ++counts["all"][row.status];
    if (lists_all || row.standing == Standing::Missed)
      text += reports::printable(fmt::format("{}: {}: {}: {}\n", row.source, row.status, name, row.note));
  }
  text += fmt::format("{}{:<20}{:>12}\n", text.empty() ? "" : "\n", "Fault", fmt::join(status_names, ""));
  const auto add_line = [&](std::string_view kind) {
    text += fmt::format("{:<20}", kind);
    for (const std::string_view status : status_names) text += fmt::format("{:>12}", counts[kind][status]);
    text += '\n';
  };
  for (const FaultKind& kind : fault_kinds()) {
    if (counts.contains(kind.name)) add_line(kind.name);
  }
  add_line("all");
  for (const auto& [name, count] : tally.counters) {
    if (name.starts_with("killed_by/"))
      text += fmt::format("The {} check killed {}.\n", name.substr(name.find('/') + 1), count);
  }
  return text + '\n';
}

}  // namespace lockstep::fuzz
