#include "reports/result.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "backend/support/bits.hpp"

namespace lockstep::reports {
namespace {

template <typename Value>
Value& entry(ByName<Value>& values, std::string_view name) {
  const auto found = values.find(name);
  return found != values.end() ? found->second : values[std::string(name)];
}

// Any example beats none, the shortest program shrinks furthest, and of words the first is kept. None of this depends
// on the order of merging.
std::tuple<bool, size_t, uint64_t> preference(const Finding& finding) {
  const size_t size = finding.found_size != 0 ? finding.found_size : finding.example.text.size();
  return {finding.example.text.empty(), finding.words ? 0 : size, finding.index};
}

void unite(std::vector<std::string>& names, const std::vector<std::string>& others) {
  names.insert(names.end(), others.begin(), others.end());
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

Histogram gather(const Tally& tally, std::string_view subject) {
  if (!subject.ends_with('/')) return tally.histogram(subject);
  Histogram all;
  for (const auto& [name, histogram] : tally.histograms) {
    if (!name.starts_with(subject)) continue;
    for (const auto& [value, times] : histogram.counts) all.add(value, times);
  }
  return all;
}

double evaluate(const Tally& tally, const Formula& formula) {
  constexpr unsigned tail_percentile = 99;
  const auto found = tally.catalogues.find(formula.subject);
  const Score rows = found == tally.catalogues.end() ? Score() : score(found->second);
  const auto divisor = static_cast<double>(tally.counter(formula.divisor));
  switch (formula.kind) {
    case Formula::Kind::Fixed: break;
    case Formula::Kind::Mean: return gather(tally, formula.subject).mean();
    case Formula::Kind::Tail: return gather(tally, formula.subject).percentile(tail_percentile);
    case Formula::Kind::Max: return gather(tally, formula.subject).max();
    case Formula::Kind::Ratio: return divisor == 0 ? 0 : tally.counter(formula.subject) / divisor;
    case Formula::Kind::Met: return rows.met;
    case Formula::Kind::Total: return rows.total;
    case Formula::Kind::Score: return rows.percent();
  }
  return 0;
}

}  // namespace

std::string Finding::key() const {
  return stored_id.empty() ? kind + '\n' + (family.empty() ? compiler : family) + '\n' + cause : stored_id;
}

void Finding::adopt(Finding shrunk) {
  shrunk.count = count;
  shrunk.index = index;
  shrunk.words = words;
  shrunk.found_size = found_size != 0 ? found_size : example.text.size();
  unite(shrunk.modes, modes);
  unite(shrunk.patterns, patterns);
  *this = std::move(shrunk);
}

void Row::merge(const Row& other) {
  if (std::tie(other.standing, other.status, other.note) > std::tie(standing, status, note)) {
    std::tie(standing, status, note) = std::tie(other.standing, other.status, other.note);
  }
  if (other.source > source) source = other.source;
  if (other.group > group) group = other.group;
  for (const auto& [name, amount] : other.counts) entry(counts, name) += amount;
}

Score score(const Catalogue& catalogue) {
  Score result;
  for (const auto& [name, row] : catalogue) {
    result.met += row.standing == Standing::Met ? 1 : 0;
    result.total += row.standing != Standing::Exempt ? 1 : 0;
  }
  return result;
}

Metric::Metric(const Tally& tally, Formula how) : value(evaluate(tally, how)), formula(std::move(how)) {}

void add_moment(std::vector<Moment>& timeline, Moment moment) {
  constexpr size_t max_moments = 512;
  timeline.push_back(std::move(moment));
  if (timeline.size() <= max_moments) return;
  const double step = timeline.back().seconds / (max_moments / 2.0);
  std::vector<Moment> kept;
  for (Moment& each : timeline) {
    if (kept.empty() || &each == &timeline.back() || each.seconds > kept.back().seconds + step) {
      kept.push_back(std::move(each));
    }
  }
  timeline = std::move(kept);
}

uint64_t Histogram::samples() const {
  uint64_t total = 0;
  for (const auto& [value, times] : counts) total += times;
  return total;
}

double Histogram::mean() const {
  double sum = 0;
  for (const auto& [value, times] : counts) sum += static_cast<double>(value) * static_cast<double>(times);
  return sum == 0 ? 0 : sum / static_cast<double>(samples());
}

uint64_t Histogram::max() const { return counts.empty() ? 0 : counts.rbegin()->first; }

uint64_t Histogram::percentile(unsigned percent) const {
  const uint64_t wanted = divide_up(samples() * percent, 100);
  uint64_t seen = 0;
  for (const auto& [value, times] : counts) {
    seen += times;
    if (seen >= wanted) return value;
  }
  return 0;
}

void Tally::add(Finding finding) {
  const auto [place, is_new] = findings.try_emplace(finding.key());
  Finding& kept = place->second;
  if (is_new || preference(finding) < preference(kept)) std::swap(kept, finding);
  unite(kept.modes, finding.modes);
  unite(kept.patterns, finding.patterns);
  if (is_new) return;
  kept.known = std::max(kept.known, finding.known);
  kept.count += finding.count;
  if (kept.words && finding.words) kept.words->widen(*finding.words);
}

void Tally::count(std::string_view name, uint64_t amount) { entry(counters, name) += amount; }

void Tally::sample(std::string_view name, uint64_t value, uint64_t times) { entry(histograms, name).add(value, times); }

void Tally::list(std::string_view catalogue, std::string_view name, const Row& row) {
  entry(entry(catalogues, catalogue), name).merge(row);
}

void Tally::merge(const Tally& other) {
  for (size_t outcome = 0; outcome < outcomes.size(); ++outcome) outcomes[outcome] += other.outcomes[outcome];
  for (const auto& [name, amount] : other.counters) count(name, amount);
  for (const auto& [name, histogram] : other.histograms) {
    Histogram& merged = entry(histograms, name);
    for (const auto& [value, times] : histogram.counts) merged.add(value, times);
  }
  for (const auto& [key, finding] : other.findings) add(finding);
  for (const auto& [title, catalogue] : other.catalogues) {
    Catalogue& merged = entry(catalogues, title);
    for (const auto& [name, row] : catalogue) entry(merged, name).merge(row);
  }
}

uint64_t Tally::cases() const { return std::accumulate(outcomes.begin(), outcomes.end(), uint64_t{0}); }

uint64_t Tally::counter(std::string_view name) const {
  const auto found = counters.find(name);
  return found == counters.end() ? 0 : found->second;
}

const Histogram& Tally::histogram(std::string_view name) const {
  static const Histogram empty;
  const auto found = histograms.find(name);
  return found == histograms.end() ? empty : found->second;
}

size_t Report::finding_count() const {
  size_t total = 0;
  for (const CheckResult& check : checks) {
    for (const auto& [key, finding] : check.tally.findings) total += finding.known.empty() ? 1 : 0;
  }
  return total;
}

}  // namespace lockstep::reports
