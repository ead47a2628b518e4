#pragma once

#include <cstdint>
#include <functional>
#include <memory>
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

/// One kind of case, and the way to judge it. The gate, the sweep, replay and reduction all go through this.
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

  /// The figures to report beside the counters, from the merged tally of a whole run.
  virtual reports::Metrics metrics(const Tally& /*tally*/) const { return {}; }
  virtual std::vector<reports::Tool> tools() const { return {}; }
  /// The processor time after which one case is a hang.
  virtual unsigned time_limit_seconds() const { return 20; }
};

/// What every check is built from. It outlives them.
struct CheckContext {
  const tables::TargetTables& tables;
  /// The folder that holds programs/, regressions/ and divergences/.
  std::string corpus;
};

}  // namespace lockstep::fuzz
