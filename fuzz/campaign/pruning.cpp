#include "fuzz/campaign/pruning.hpp"

#include "fuzz/campaign/explorer.hpp"
#include "fuzz/campaign/packing.hpp"
#include "fuzz/campaign/progress.hpp"
#include "fuzz/campaign/workers.hpp"
#include "fuzz/coverage/minimise.hpp"

namespace lockstep::fuzz {

Minimised minimise_folder(Check& check, const CorpusFolder& folder, const std::vector<Case>& cases, uint64_t jobs) {
  Minimised result;
  std::vector<KeptCase> passing;
  std::vector<Feature> covered;
  Progress progress("minimise", cases.size());
  const auto work = [&](uint64_t index) {
    Observation observation;
    check.observe({&cases[index], 1}, {.enabled = true}, {&observation, 1});
    make_rising(observation.features);
    return packed(observation);
  };
  run_tasks({cases.size(), jobs, check.time_limit_seconds(), work}, [&](uint64_t index, const TaskResult& task) {
    const bool returned = task.ending == TaskResult::Ending::Returned;
    Observation observation = returned ? unpacked<Observation>(task.bytes) : Observation();
    if (returned && observation.tally.findings.empty()) {
      add_features(covered, observation.features);
      passing.push_back({cases[index], std::move(observation.features)});
    } else {
      ++result.failed;
    }
    progress.advance(result.failed);
    return true;
  });
  result.features = covered.size();
  // A check that measures nothing would leave nothing.
  if (interrupted() || covered.empty()) return result;
  std::vector<bool> is_needed(passing.size());
  for (const size_t index : minimise_corpus(passing)) is_needed[index] = true;
  for (size_t index = 0; index < passing.size(); ++index) {
    if (!is_needed[index] && folder.remove(passing[index].input)) ++result.removed;
  }
  return result;
}

}  // namespace lockstep::fuzz
