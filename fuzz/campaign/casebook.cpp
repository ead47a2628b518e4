#include "fuzz/campaign/casebook.hpp"

#include <algorithm>
#include <chrono>
#include <set>
#include <utility>

#include "fuzz/campaign/confinement.hpp"
#include "fuzz/campaign/packing.hpp"
#include "fuzz/campaign/runner.hpp"
#include "fuzz/triage/shape.hpp"
#include "reports/counters.hpp"

namespace lockstep::fuzz {
namespace {

using Verdict = Triaged::Verdict;
using Ending = TaskResult::Ending;

constexpr size_t max_batch = 256;
constexpr std::chrono::seconds batch_time(1);
constexpr std::array failing_outcomes = {Outcome::Disagree, Outcome::Crash};

const Finding& first_finding(const Tally& failure) { return failure.findings.begin()->second; }

// A failure stands as it was seen if its triage dies.
Triaged unreduced(Finding failure, const TaskResult& death) {
  failure.details.push_back({"not reduced", "Triage failed: " + death.cause + '\n' + death.bytes});
  return {.finding = std::move(failure)};
}

/// All that can be told of a failure's cause before it has been triaged.
std::string apparent_cause(const Finding& failure) {
  if (is_wrong_code(failure.kind)) return "wrong code";
  return is_telling(failure.kind, failure.cause) ? failure.kind + '\n' + failure.cause : failure.kind;
}

}  // namespace

Tally take_failure(Tally& tally, uint64_t index) {
  Tally failure;
  for (const Outcome outcome : failing_outcomes) {
    failure.record(outcome, std::exchange(tally.outcomes[static_cast<size_t>(outcome)], 0));
  }
  failure.findings = std::exchange(tally.findings, {});
  for (auto& [key, finding] : failure.findings) finding.index = index;
  return failure;
}

Triage::Triage(Check& check, Casebook& book, Excuse excuse, Policy policy)
    : check_(check), book_(book), excuse_(std::move(excuse)), policy_(policy) {}

void Triage::add(Tally failure) {
  const auto is_provisional = [&](const auto& entry) { return check_.is_provisional(entry.second); };
  if (std::ranges::any_of(failure.findings, is_provisional)) return book_.queue.push_back(std::move(failure));
  std::vector<std::string> keys;
  for (auto& [key, finding] : std::exchange(failure.findings, {})) {
    if (!book_.grouped.findings.contains(key) && book_.chosen.size() < policy_.max_reduced) book_.chosen.push_back(key);
    keys.push_back(key);
    book_.grouped.add(std::move(finding));
  }
  // A key that is not chosen has its verdict already, and only the gravest of those matters. Leaving the others out
  // keeps the number of combinations small.
  const auto unchosen = std::ranges::stable_partition(
      keys, [&](const std::string& key) { return std::ranges::count(book_.chosen, key) != 0; });
  if (!unchosen.empty()) {
    std::ranges::stable_sort(unchosen, {}, [&](const std::string& key) { return verdict_on(key); });
    keys.erase(unchosen.begin() + 1, keys.end());
  }
  Casebook::Waiting& waiting = book_.waiting[packed(keys)];
  waiting.keys = std::move(keys);
  waiting.outcomes.merge(failure);
  settle_waiting();
}

std::optional<Verdict> Triage::verdict_on(const std::string& key) const {
  if (const auto ruling = book_.rulings.find(key); ruling != book_.rulings.end()) return ruling->second.verdict;
  if (std::ranges::count(book_.chosen, key) != 0) return std::nullopt;
  return excuse_ && !excuse_(check_.name(), book_.grouped.findings.at(key)).empty() ? Verdict::Known : Verdict::New;
}

// A case takes the gravest of its findings' verdicts, which is the least.
void Triage::settle_waiting() {
  std::erase_if(book_.waiting, [&](const auto& entry) {
    Verdict gravest = Verdict::Dismissed;
    bool is_open = false;
    for (const std::string& key : entry.second.keys) {
      const std::optional<Verdict> verdict = verdict_on(key);
      is_open |= !verdict;
      gravest = std::min(gravest, verdict.value_or(gravest));
    }
    if (is_open && gravest != Verdict::New) return false;
    settle(entry.second.outcomes, gravest);
    return true;
  });
}

void Triage::settle(const Tally& outcomes, Verdict verdict) {
  for (const Outcome seen : failing_outcomes) {
    const Outcome harmless = verdict == Verdict::Known ? Outcome::Known : Outcome::Inconclusive;
    book_.settled.record(verdict == Verdict::New ? seen : harmless, outcomes[seen]);
  }
  if (verdict == Verdict::Dismissed) book_.settled.count(reports::dismissed_counter, outcomes.cases());
}

Triaged Triage::excused(Triaged triaged) const {
  if (triaged.verdict == Verdict::Dismissed) return triaged;
  std::string& reason = triaged.finding.known;
  if (reason.empty() && excuse_) reason = excuse_(check_.name(), triaged.finding);
  if (reason.empty() && triaged.verdict == Verdict::Known) reason = "listed as known";
  if (!reason.empty()) triaged.verdict = Verdict::Known;
  return triaged;
}

Triaged Triage::judge(const Finding& failure, const Guidance& guidance) const {
  limit_time(shrink_limit_seconds);
  Triaged triaged = check_.triage(failure, guidance,
                                  [&](const Finding& found) { return shrink_finding(check_, found, gate_effort); });
  triaged.finding.count = failure.count;
  triaged.finding.index = failure.index;
  return excused(std::move(triaged));
}

std::optional<Crew::Job> Triage::next_job(uint64_t horizon) {
  std::optional<Crew::Job> job = next_batch(horizon);
  return job ? job : next_reduction();
}

std::optional<Crew::Job> Triage::next_reduction() {
  const auto key = std::ranges::find_if(book_.chosen, [&](const std::string& chosen) {
    const auto ruling = book_.rulings.find(chosen);
    if (reducing_.contains(chosen)) return false;
    if (ruling == book_.rulings.end()) return true;
    return !policy_.guided && ruling->second.finding.index != book_.grouped.findings.at(chosen).index;
  });
  if (key == book_.chosen.end()) return std::nullopt;
  reducing_.insert(*key);
  const Finding& failure = book_.grouped.findings.at(*key);
  const auto finish = [this, failure](const TaskResult& result, const Logbook& /*logbook*/) {
    reducing_.erase(failure.key());
    if (result.ending == Ending::Terminated) return;
    book_.rulings[failure.key()] =
        result.ending == Ending::Returned ? unpacked<Triaged>(result.bytes) : excused(unreduced(failure, result));
    settle_waiting();
  };
  return Crew::Job{[this, failure](Logbook& /*logbook*/) { return packed(judge(failure, guidance())); }, finish};
}

// The batch is the front of the queue, which stays as it is until the job ends: `add` only appends.
std::optional<Crew::Job> Triage::next_batch(uint64_t horizon) {
  if (batch_is_running_) return std::nullopt;
  std::ranges::sort(book_.queue, {}, [&](const Tally& failure) {
    const Finding& finding = first_finding(failure);
    return std::pair(policy_.guided ? finding.example.text.size() : 0, finding.index);
  });
  const auto is_due = [&](const Tally& failure) { return policy_.guided || first_finding(failure).index < horizon; };
  const size_t count = std::min<size_t>(max_batch, std::ranges::count_if(book_.queue, is_due));
  if (count == 0) return std::nullopt;
  batch_is_running_ = true;
  return Crew::Job{[this, count](Logbook& logbook) { return judge_batch(count, logbook); },
                   [this](const TaskResult& result, const Logbook& logbook) { finish_batch(result, logbook); }};
}

// Gives each case's packed rulings. It stops at a new cause, so that the parent can write that down at once.
std::string Triage::judge_batch(size_t count, Logbook& logbook) const {
  const auto end = std::chrono::steady_clock::now() + batch_time;
  Tally causes = reported_findings(false);
  const size_t old_causes = causes.findings.size();
  Guidance shown = guidance();
  std::vector<std::string> judged;
  for (const Tally& failure : std::span(book_.queue).first(count)) {
    std::vector<Triaged> rulings;
    for (const auto& [key, finding] : failure.findings) {
      const Triaged& ruling = rulings.emplace_back(judge(finding, shown));
      if (ruling.verdict == Verdict::Dismissed) continue;
      causes.add(ruling.finding);
      const auto place = causes.findings.find(ruling.finding.key());
      const auto rank = std::distance(causes.findings.begin(), place);
      if (shown.causes.size() < causes.findings.size()) shown.causes.emplace(shown.causes.begin() + rank);
      shown.causes[rank] = place->second;
    }
    judged.push_back(packed(rulings));
    logbook.write(packed(judged));
    if (causes.findings.size() != old_causes || std::chrono::steady_clock::now() > end) break;
  }
  return packed(judged);
}

void Triage::finish_batch(const TaskResult& result, const Logbook& logbook) {
  batch_is_running_ = false;
  const std::string_view bytes = result.ending == Ending::Returned ? result.bytes : logbook.entry();
  std::vector<std::vector<Triaged>> judged;
  if (!bytes.empty()) {
    for (const std::string& rulings : unpacked<std::vector<std::string>>(bytes)) {
      judged.push_back(unpacked<std::vector<Triaged>>(rulings));
    }
  }
  if (result.ending != Ending::Returned && result.ending != Ending::Terminated && judged.size() < queued()) {
    const Tally& fatal = book_.queue[judged.size()];
    judged.emplace_back();
    for (const auto& [key, finding] : fatal.findings) judged.back().push_back(excused(unreduced(finding, result)));
  }
  for (size_t member = 0; member < judged.size(); ++member) {
    settle(book_.queue[member], std::ranges::min(judged[member], {}, &Triaged::verdict).verdict);
    for (Triaged& ruling : judged[member]) {
      if (ruling.verdict != Verdict::Dismissed) book_.settled.add(std::move(ruling.finding));
    }
  }
  book_.queue.erase(book_.queue.begin(), book_.queue.begin() + std::ssize(judged));
}

void Triage::drain(uint64_t jobs) {
  Crew crew;
  while (!interrupted()) {
    for (std::optional<Crew::Job> job; crew.size() < jobs && (job = next_job());) crew.start(std::move(*job));
    if (crew.size() == 0) return;
    crew.wait();
  }
}

Tally Triage::reported_findings(bool with_unruled) const {
  Tally tally{.findings = book_.settled.findings};
  for (const auto& [key, seen] : book_.grouped.findings) {
    const auto ruling = book_.rulings.find(key);
    if (ruling == book_.rulings.end()) {
      if (with_unruled) tally.add(excused({.finding = seen}).finding);
    } else if (ruling->second.verdict != Verdict::Dismissed) {
      Finding finding = seen;
      finding.adopt(ruling->second.finding);
      tally.add(std::move(finding));
    }
  }
  // The list of known findings may have grown since the campaign was last resumed.
  for (auto& [key, finding] : tally.findings) finding = excused({.finding = std::move(finding)}).finding;
  return tally;
}

std::vector<Finding> Triage::findings() const {
  std::vector<Finding> findings;
  for (auto& [key, finding] : reported_findings(false).findings) findings.push_back(std::move(finding));
  return findings;
}

void Triage::report(Tally& tally) const {
  tally.merge({.outcomes = book_.settled.outcomes, .counters = book_.settled.counters});
  for (const auto& [keys, waiting] : book_.waiting) tally.merge(waiting.outcomes);
  std::set<std::string> listed;
  for (auto& [key, finding] : reported_findings(true).findings) {
    listed.insert(apparent_cause(finding));
    tally.add(std::move(finding));
  }
  // Most of the queue will turn out to have a cause that is listed already. But no run may look clean of a kind of
  // failure only because its triage was cut short.
  for (const Tally& failure : book_.queue) {
    tally.merge({.outcomes = failure.outcomes});
    tally.count(reports::untriaged_counter);
    for (const auto& [key, finding] : failure.findings) {
      if (!listed.insert(apparent_cause(finding)).second) continue;
      Finding raw = finding;
      raw.details.push_back({"not reduced", "The run ended before this failure was triaged."});
      tally.add(excused({.finding = std::move(raw)}).finding);
    }
  }
}

}  // namespace lockstep::fuzz
