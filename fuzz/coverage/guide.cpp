#include "fuzz/coverage/guide.hpp"

#include <algorithm>

#include "fuzz/coverage/points.hpp"
#include "fuzz/gen/mutation.hpp"
#include "fuzz/gen/rules/program.hpp"

namespace lockstep::fuzz::coverage {
namespace {

/// Each uncovered rule gets one case in this many, up to half of them all. So a rule that no program reaches costs a
/// long campaign little.
constexpr uint64_t cases_per_attempt = 500;
constexpr uint64_t mutation_odds = 6;

}  // namespace

void Guide::find_uncovered(const std::vector<Feature>& covered) {
  if (covered_ == covered) return;
  covered_ = covered;
  uncovered_.clear();
  for (const tables::RuleId rule : IdRange<tables::RuleId>{0, tables_.selection.rules.size()}) {
    const auto lacks = [&](tables::Selector selector) {
      return !std::ranges::binary_search(covered, Point::of(selector, rule).key());
    };
    if (lacks(tables::Selector::SelectionDag) ||
        (tables_.selection[rule].in_global_isel && lacks(tables::Selector::GlobalISel))) {
      uncovered_.push_back(rule);
    }
  }
}

std::optional<std::string> Guide::choose_program(const Guidance& guidance, Random& random) {
  if (!guidance.enabled) return std::nullopt;
  find_uncovered(guidance.covered);
  if (random.below(cases_per_attempt) < std::min(uncovered_.size(), cases_per_attempt / 2)) {
    return derive_program(tables_, random.pick(uncovered_), random);
  }
  if (guidance.corpus.empty() || !random.one_in(mutation_odds)) return std::nullopt;
  return mutate_program(guidance.corpus[random.below(guidance.corpus.size())].input, random);
}

}  // namespace lockstep::fuzz::coverage
