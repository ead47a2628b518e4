#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "backend/mc/decode.hpp"
#include "fuzz/checks/words/batch.hpp"
#include "fuzz/checks/words/panel.hpp"

namespace lockstep::fuzz {

/// Sorts the differences seen in one batch into the known and the new. A million words may share a cause, so only
/// the first of each costs more than a look-up.
class Ledger {
 public:
  Ledger(const tables::TargetTables& tables, const Panel& panel, Batch::Source source, Tally& tally)
      : tables_(tables), panel_(panel), source_(source), tally_(tally) {}

  /// Counts the sighting if a known divergence covers it.
  bool excuse(const Oracle& oracle, const Sighting& sighting);
  /// Counts it under its finding. If that is new it is returned, for the caller to describe.
  Finding* charge(const Oracle& oracle, const Sighting& sighting, const std::string& cause);
  /// Ends one word or line, which is all that `item` is asked to give, and records its outcome.
  template <typename MakeItem>
  void close(Outcome outcome, MakeItem item) {
    if (source_ == Batch::Source::Witnesses && report_stale(item())) outcome = Outcome::Disagree;
    seen_.clear();
    tally_.record(outcome);
  }
  /// Adds the counts of the known divergences to the tally.
  void finish();

 private:
  bool report_stale(Batch item);

  const tables::TargetTables& tables_;
  const Panel& panel_;
  Batch::Source source_;
  Tally& tally_;
  std::map<const Known*, uint64_t> counts_;
  /// On the item in hand.
  std::vector<const Known*> seen_;
};

/// As far as our decoder alone can tell.
WordClass class_of(mc::DecodeStatus status);

/// The worse of two outcomes of one item.
Outcome worse(Outcome left, Outcome right);

/// The letters and digits that start a text.
std::string_view mnemonic_of(std::string_view text);
/// With a space for the tab after the mnemonic.
std::string spaced(std::string_view text);

}  // namespace lockstep::fuzz
