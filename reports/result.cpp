#include "reports/result.hpp"

#include <numeric>
#include <utility>

#include "backend/support/bits.hpp"

namespace lockstep::reports {
namespace {

template <typename Value>
Value& entry(ByName<Value>& values, std::string_view name) {
  const auto found = values.find(name);
  return found != values.end() ? found->second : values[std::string(name)];
}

// The shortest program shrinks furthest, and of words the first is kept. Neither depends on the order of merging.
std::pair<size_t, uint64_t> preference(const Finding& finding) {
  return {finding.words ? 0 : finding.example.text.size(), finding.index};
}

}  // namespace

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
  if (is_new) return;
  kept.count += finding.count;
  if (kept.words && finding.words) kept.words->widen(*finding.words);
}

void Tally::count(std::string_view name, uint64_t amount) { entry(counters, name) += amount; }

void Tally::sample(std::string_view name, uint64_t value, uint64_t times) { entry(histograms, name).add(value, times); }

void Tally::merge(const Tally& other) {
  for (size_t outcome = 0; outcome < outcomes.size(); ++outcome) outcomes[outcome] += other.outcomes[outcome];
  for (const auto& [name, amount] : other.counters) count(name, amount);
  for (const auto& [name, histogram] : other.histograms) {
    Histogram& merged = entry(histograms, name);
    for (const auto& [value, times] : histogram.counts) merged.add(value, times);
  }
  for (const auto& [key, finding] : other.findings) add(finding);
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
  for (const CheckResult& check : checks) total += check.tally.findings.size();
  return total;
}

}  // namespace lockstep::reports
