#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reports/result.hpp"

namespace lockstep::tables {
struct TargetTables;
}

namespace lockstep::fuzz {

using reports::Case;
using reports::Finding;
using reports::Outcome;
using reports::Tally;

/// Whether a candidate still has the finding that is being shrunk: the same kind, compiler and cause. It survives a
/// crash or a hang, and turns false for good once the budget for shrinking is spent.
using StillFails = std::function<bool(const Case&)>;

/// A piece of a batch, and the number of outcomes that running it records.
struct Part {
  Case input;
  uint64_t items = 0;
};

/// Something that a case was seen to exercise, such as a rule of one selector. The check gives the numbers their
/// meaning; they are never stored. Keep the number of distinct ones below a million.
using Feature = uint64_t;

/// A case that had a feature that none before it had.
struct KeptCase {
  Case input;
  /// All that it has, rising.
  std::vector<Feature> features;
};

/// What a campaign has learnt about one check. It does not change while a worker looks at it.
struct Guidance {
  /// False in the gate and with --no-guidance, where a case depends on seed and index alone. The rest is then empty,
  /// but that `triage` always gets the causes.
  bool enabled = false;
  std::vector<KeptCase> corpus;
  /// The features seen so far, rising.
  std::vector<Feature> covered;
  /// One triaged finding for each cause so far, known ones included.
  std::vector<Finding> causes;
};

/// What running one case in a campaign showed.
struct Observation {
  Tally tally;
  /// In any order, and may repeat. A case with a finding is never kept.
  std::vector<Feature> features;
};

/// What became of a failure on a closer look.
struct Triaged {
  enum class Verdict : uint8_t {
    New,
    /// The user has accepted this cause.
    Known,
    /// A false alarm, or one that could not be confirmed. Its case is inconclusive.
    Dismissed
  };

  Verdict verdict = Verdict::New;
  Finding finding;
};

/// The same finding with the smallest example that `Check::shrink` reaches. Candidates run in processes of their own.
using Shrinker = std::function<Finding(const Finding&)>;

/// One kind of case, and the way to judge it. The gate, campaigns, the sweep, replay and reduction all use this.
///
/// A check is built once and then inherited by forked workers, so it may keep caches and engines, but no result may
/// depend on which cases it ran before. The runner turns a signal, an escaped exception or an overrun of the time
/// limit into a finding, so a check need not guard against those.
class Check {
 public:
  virtual ~Check() = default;

  virtual std::string_view name() const = 0;
  /// The extension of its case files, with the dot. A file that names no check is replayed by all that read its kind.
  virtual std::string_view extension() const = 0;

  /// The indices below this are stored cases, such as the corpus. Every run has them all.
  virtual uint64_t fixed_cases() const { return 0; }
  /// How many generated cases follow them in the gate. `--cases` replaces it.
  virtual uint64_t generated_cases() const = 0;
  /// About how many items a generated case holds. `--cases` counts items.
  virtual uint64_t batch_size() const { return 1; }
  /// A pure function of its arguments.
  virtual Case generate(uint64_t seed, uint64_t index) = 0;

  /// Records an outcome, or one for each item if the case is a batch of words or selections. Throws InputError if the
  /// text is malformed.
  virtual void run(const Case& input, Tally& tally) = 0;
  /// The smallest case it can find for which `still_fails` holds, as it does for `failing`.
  virtual Case shrink(const Case& failing, const StillFails& still_fails) = 0;
  /// Cuts a batch up, so that one item's crash does not lose the others. Empty if the case is a single item.
  virtual std::vector<Part> split(const Case& /*batch*/) const { return {}; }

  /// A campaign's case. It runs no fixed cases, so `index` starts at `fixed_cases()`. A pure function of its arguments.
  virtual Case generate_guided(uint64_t seed, uint64_t index, const Guidance& /*guidance*/) {
    return generate(seed, index);
  }
  /// The most cases that `observe` gets at once. More than one if they share a cost, such as starting a compiler.
  virtual uint64_t group_size() const { return 1; }
  /// Runs a campaign's cases, each into its own observation. What it records for a case must be what `run` would, and
  /// not depend on the others in the group; but with guidance, it may give a failure the key of a cause so far.
  virtual void observe(std::span<const Case> inputs, const Guidance& /*guidance*/, std::span<Observation> results) {
    for (size_t index = 0; index < inputs.size(); ++index) run(inputs[index], results[index].tally);
  }
  /// Whether a failure's key is only a first guess, so that each case that has it must be triaged. Otherwise one case
  /// is triaged for each key, and the verdict holds for all.
  virtual bool is_provisional(const Finding& /*failure*/) const { return false; }
  /// Reduces a failure, names its cause and confirms it. It runs in a worker, which may be ended at any time. The
  /// failure may be one that the runner made, of a crash or a hang. Provisional failures come one at a time, and
  /// without guidance in the order of their cases. The result needs no example if its cause is one so far.
  virtual Triaged triage(const Finding& failure, const Guidance& /*guidance*/, const Shrinker& shrinker) {
    return {.finding = shrinker(failure)};
  }

  /// Turns what was counted by number into catalogues' rows. It gets a copy of a whole run's tally, before `metrics`.
  virtual void catalogue(Tally& /*tally*/) const {}
  /// The figures to report beside the counters, from the merged tally of a whole run.
  virtual reports::Metrics metrics(const Tally& /*tally*/) const { return {}; }
  virtual std::vector<reports::Tool> tools() const { return {}; }
  /// The processor time after which one case is a hang.
  virtual unsigned time_limit_seconds() const { return 20; }
};

struct CompilerChoice;
class KnownFindings;

/// What every check is built from. It outlives them.
struct CheckContext {
  const tables::TargetTables& tables;
  /// The folder that holds programs/, regressions/ and divergences/.
  std::string corpus;
  /// The outside compilers to test in place of our own, if any.
  const CompilerChoice* compilers = nullptr;
  /// The findings that the user has accepted, if any.
  const KnownFindings* known = nullptr;
};

}  // namespace lockstep::fuzz
