#pragma once

// A failure's way from the worker that saw it to the report.
//
// Most failures have their final key from the start: they are grouped at once, and one example of each key is reduced.
// A provisional one gets its cause only from triage, so it waits in a queue. Triage of those is serial, since two at
// once could give one bug two names; without guidance it is also in the order of the cases, so that the findings do
// not depend on the number of workers.

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "fuzz/campaign/crew.hpp"
#include "fuzz/checks/check.hpp"

namespace lockstep::fuzz {

/// Why the user accepts a finding of a check; empty if they do not.
using Excuse = std::function<std::string(std::string_view check, const Finding&)>;

/// Moves a case's findings, and its outcomes of Disagree and Crash, into a tally of their own.
Tally take_failure(Tally& tally, uint64_t index);

/// One check's failures, in a form that can be stored.
struct Casebook {
  /// The failing cases that have the same keys, some of which have no ruling yet.
  struct Waiting {
    std::vector<std::string> keys;
    Tally outcomes;

    void members(auto& archive) { archive(keys, outcomes); }
  };

  /// The findings with final keys, as they were seen.
  Tally grouped;
  /// The keys among those that are to be triaged.
  std::vector<std::string> chosen;
  /// By key. Each has the index of the example that it was made from.
  reports::ByName<Triaged> rulings;
  reports::ByName<Waiting> waiting;
  /// The cases with a provisional failure.
  std::vector<Tally> queue;
  /// The outcomes that are decided, and the findings that came of provisional failures.
  Tally settled;

  void members(auto& archive) { archive(grouped, chosen, rulings, waiting, queue, settled); }
};

/// Works through a casebook.
class Triage {
 public:
  struct Policy {
    /// How many final keys get their example reduced. One wrong bit in a description can make thousands.
    size_t max_reduced = 0;
    /// Whether speed counts for more than getting the same examples every time.
    bool guided = false;
  };

  Triage(Check& check, Casebook& book, Excuse excuse, Policy policy);

  /// Takes what `take_failure` gave.
  void add(Tally failure);
  /// Nothing if there is nothing to do until a running job ends. Every case below `horizon` must have been run.
  std::optional<Crew::Job> next_job(uint64_t horizon = UINT64_MAX);
  /// Runs jobs until none is left, or the run is interrupted.
  void drain(uint64_t jobs);

  /// Adds the outcomes and the findings. A case that still waits keeps the outcome that it was seen with.
  void report(Tally& tally) const;
  /// One finding for each cause that triage has named.
  std::vector<Finding> findings() const;
  size_t causes() const { return book_.grouped.findings.size() + book_.settled.findings.size(); }
  size_t queued() const { return book_.queue.size(); }
  /// Rises whenever there is a new cause or a reduced example.
  uint64_t news() const { return causes() + book_.rulings.size(); }

 private:
  std::optional<Crew::Job> next_reduction();
  std::optional<Crew::Job> next_batch(uint64_t horizon);
  std::string judge_batch(size_t count, Logbook& logbook) const;
  void finish_batch(const TaskResult& result, const Logbook& logbook);
  Triaged judge(const Finding& failure, const Guidance& guidance) const;
  Triaged excused(Triaged triaged) const;
  /// The verdict on a final key, unless it is still to come.
  std::optional<Triaged::Verdict> verdict_on(const std::string& key) const;
  void settle_waiting();
  void settle(const Tally& outcomes, Triaged::Verdict verdict);
  Guidance guidance() const { return {.enabled = policy_.guided, .causes = findings()}; }
  Tally reported_findings(bool with_unruled) const;

  Check& check_;
  Casebook& book_;
  Excuse excuse_;
  Policy policy_;
  std::set<std::string> reducing_;
  bool batch_is_running_ = false;
};

}  // namespace lockstep::fuzz
