#pragma once

// What checks record. Every merge here is associative and commutative, so a run's result does not depend on how its
// cases were dealt to workers, shards or nights.

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lockstep::reports {

enum class Outcome : uint8_t { Agree, Disagree, Known, Inconclusive, Crash };
constexpr std::array<std::string_view, 5> outcome_names = {"agree", "disagree", "known", "inconclusive", "crash"};

/// A case in its stored form, which is also the only form that is run: what fails in a campaign fails in a replay.
struct Case {
  /// The file name, such as "case.ll" or "crc32.O2.ll". Diagnostics show it, and its extension tells the format.
  std::string name;
  /// In every format, ';' starts a comment.
  std::string text;
};

/// The instruction words `word` for which `(word & mask) == value`.
struct WordPattern {
  uint32_t mask = ~uint32_t{0};
  uint32_t value = 0;

  bool matches(uint32_t word) const { return (word & mask) == value; }
  /// Grows to the smallest pattern that also holds `other`.
  void widen(WordPattern other) {
    mask &= other.mask & ~(value ^ other.value);
    value &= mask;
  }
};

/// A labelled text. It may have many lines. The page sets "expected" beside "actual", and "assembly" beside the case.
struct Detail {
  std::string label;
  std::string text;
};

/// All the failures that have one kind, compiler and cause, shown by the first of them.
struct Finding {
  /// "wrong-value", "crash", "hang" and so on: lower case, with hyphens.
  std::string kind;
  /// The compiler, selector or oracle concerned, if the check has several.
  std::string compiler;
  /// Shrinking must keep it, so it holds nothing that varies between the cases of one bug, such as a value.
  std::string cause;
  /// One line about the example.
  std::string summary;
  std::vector<Detail> details;
  /// Left empty by a check, it becomes the case being run.
  Case example;
  /// For findings about instruction words: covers every word that had this cause.
  std::optional<WordPattern> words;
  uint64_t count = 1;
  /// The index of the example's case, set by the runner.
  uint64_t index = 0;
  /// If not empty it stands for `compiler` in the key, so that a bug is one finding in all of a compiler's modes.
  std::string family;
  /// Every mode that it was seen in, sorted.
  std::vector<std::string> modes;
  /// More files for its folder, beside the case, such as "case.s". A name is letters, digits, '.', '-' and '_'.
  std::vector<Case> files;
  /// How many IR instructions the example has; 0 if that does not apply.
  uint64_t instructions = 0;
  /// What a second witness, such as QEMU, made of the example: one line. Empty if none was asked.
  std::string confirmation;
  bool confirmed = false;
  /// If not empty, `lockstep replay` needs these flags in place of the report's.
  std::vector<std::string> replay_flags;
  /// Why it is accepted, if it is listed as known. It then fails no run.
  std::string known;
  /// The example's size before it was shrunk, or 0. Merging goes by this, so that shards keep what the whole run would.
  uint64_t found_size = 0;
  /// The shapes of the programs that showed it, sorted.
  std::vector<std::string> patterns;
  /// Set only in a finding read from a report, and only if its id there does not follow from its key.
  std::string stored_id;

  /// Equal for the findings that are grouped.
  std::string key() const;
  /// Takes the example of `shrunk` and all that describes it, and keeps the record of where this one was seen.
  void adopt(Finding shrunk);
};

/// How often each value was seen. Keep the number of distinct values modest: rule numbers, not 64-bit hashes.
struct Histogram {
  std::map<uint64_t, uint64_t> counts;

  void add(uint64_t value, uint64_t times = 1) { counts[value] += times; }
  uint64_t samples() const;
  // These are 0 when there is no sample.
  double mean() const;
  uint64_t max() const;
  /// The least value that at least `percent` per cent of the samples do not exceed.
  uint64_t percentile(unsigned percent) const;
};

template <typename Value>
using ByName = std::map<std::string, Value, std::less<>>;

/// How a row counts towards its catalogue's score. When two records of one row merge, the later of these wins.
enum class Standing : uint8_t {
  Missed,   ///< Not covered, unknown, survived.
  Partial,  ///< Selected but never run, tested only, proved at a narrower width.
  Exempt,   ///< Left out of the score: equivalent, refused at load.
  Met,      ///< Covered, proved, killed.
  Failed,   ///< Refuted.
};
constexpr std::array<std::string_view, 5> standing_names = {"missed", "partial", "exempt", "met", "failed"};

/// One rule, combine, mutant or instruction.
struct Row {
  Standing standing = Standing::Missed;
  /// The standing in the check's own words, such as "tested only". Use only a few different ones.
  std::string status;
  /// "aarch64/Patterns.td:12".
  std::string source;
  /// What the rows may be grouped by, such as the kind of fault.
  std::string group;
  /// One line, such as the rule's pattern, or the check that killed the mutant.
  std::string note;
  /// These add up. Each is a column in the page.
  ByName<uint64_t> counts;

  void merge(const Row& other);
};

/// Rows by name. A catalogue's own name is "TOPIC/TITLE" or "TOPIC", and the page has a section for each topic:
/// "coverage/GlobalISel rules", "proof/integer rules", "mutation".
using Catalogue = ByName<Row>;

/// The rows that are met, of those that are not exempt.
struct Score {
  uint64_t met = 0;
  uint64_t total = 0;

  double percent() const { return total == 0 ? 0 : 100 * static_cast<double>(met) / static_cast<double>(total); }
};
Score score(const Catalogue& catalogue);

/// The record of some cases of one check.
struct Tally {
  std::array<uint64_t, outcome_names.size()> outcomes{};
  ByName<uint64_t> counters;
  ByName<Histogram> histograms;
  /// By key.
  ByName<Finding> findings;
  ByName<Catalogue> catalogues;

  /// Every case is recorded exactly once, however many findings it has.
  void record(Outcome outcome, uint64_t times = 1) { outcomes[static_cast<size_t>(outcome)] += times; }
  /// Explains a case that is recorded as Disagree or Crash.
  void add(Finding finding);
  void count(std::string_view name, uint64_t amount = 1);
  void sample(std::string_view name, uint64_t value, uint64_t times = 1);
  /// Merges it with the row of that name, if there is one.
  void list(std::string_view catalogue, std::string_view name, const Row& row);
  void merge(const Tally& other);

  uint64_t operator[](Outcome outcome) const { return outcomes[static_cast<size_t>(outcome)]; }
  uint64_t cases() const;
  /// Zero, or empty, if nothing was recorded under the name.
  uint64_t counter(std::string_view name) const;
  const Histogram& histogram(std::string_view name) const;
};

/// How a figure follows from a tally, so that it can be worked out again for merged shards.
struct Formula {
  enum class Kind : uint8_t {
    Fixed,  ///< It does not: the figure outlives a merge only if every shard has the same.
    Mean,   ///< Of the histogram `subject`, or of all those that start with it if it ends in '/'.
    Tail,   ///< The 99th percentile, likewise.
    Max,    ///< Likewise.
    Ratio,  ///< The counter `subject` over the counter `divisor`.
    Met,    ///< `Score::met` of the catalogue `subject`.
    Total,  ///< Its `Score::total`.
    Score,  ///< Its `Score::percent`.
  };

  Kind kind = Kind::Fixed;
  std::string subject;
  std::string divisor;

  auto operator<=>(const Formula&) const = default;
};

/// A figure. What merely adds up is better kept as a counter, since every counter is reported as a metric too.
struct Metric {
  Metric(double fixed = 0) : value(fixed) {}
  Metric(const Tally& tally, Formula how);
  operator double() const { return value; }

  double value;
  Formula formula;
};

/// A '/' in a name nests the JSON: "flat/mean_checks".
using Metrics = ByName<Metric>;

/// An outside program or library that a run used, or would have used.
struct Tool {
  std::string name;
  std::string version;
  /// Why it was not run; empty if it was.
  std::string absence;
};

struct CheckResult {
  std::string name;
  Tally tally;
  Metrics metrics;
  double cpu_seconds = 0;
};

/// How far a campaign had come at some time.
struct Moment {
  /// Since its start.
  double seconds = 0;
  uint64_t cases = 0;
  uint64_t findings = 0;
  /// In per cent, by the name of a line in the chart.
  ByName<double> coverage;
  /// Set when shards are merged.
  uint64_t shard = 0;
};

/// Appends the moment, and thins the timeline so that it stays a few hundred evenly spread moments, and the last.
void add_moment(std::vector<Moment>& timeline, Moment moment);

struct Report {
  std::string version;
  std::vector<std::string> command;
  uint64_t seed = 0;
  uint64_t shard_index = 0;
  uint64_t shard_count = 1;
  std::string description_hash;
  /// False if the run was interrupted.
  bool complete = true;
  /// What `lockstep replay` needs beside a case file to see what this run saw.
  std::vector<std::string> replay_flags;
  std::vector<Tool> tools;
  std::vector<CheckResult> checks;
  /// What else must be the same in all the shards of a run, by flag: {"--cases", "1000"}.
  ByName<std::string> settings;
  /// In seconds since 1970. If it is 0, ReportFolder gives the time at which it was opened.
  uint64_t started = 0;
  double wall_seconds = 0;
  /// What the reader must know beside the verdict, such as "12 failures were not triaged".
  std::vector<std::string> warnings;
  std::vector<Moment> timeline;
  /// In a merged report that lacks some of the `shard_count` shards: those that it holds.
  std::vector<uint64_t> shards;

  /// Without those that are listed as known.
  size_t finding_count() const;
};

}  // namespace lockstep::reports
