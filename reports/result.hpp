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

/// A labelled text, such as "expected" or "assembly". It may have many lines.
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

  /// Equal for the findings that are grouped.
  std::string key() const { return kind + '\n' + compiler + '\n' + cause; }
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

/// The record of some cases of one check.
struct Tally {
  std::array<uint64_t, outcome_names.size()> outcomes{};
  ByName<uint64_t> counters;
  ByName<Histogram> histograms;
  /// By key.
  ByName<Finding> findings;

  /// Every case is recorded exactly once, however many findings it has.
  void record(Outcome outcome, uint64_t times = 1) { outcomes[static_cast<size_t>(outcome)] += times; }
  /// Explains a case that is recorded as Disagree or Crash.
  void add(Finding finding);
  void count(std::string_view name, uint64_t amount = 1);
  void sample(std::string_view name, uint64_t value, uint64_t times = 1);
  void merge(const Tally& other);

  uint64_t operator[](Outcome outcome) const { return outcomes[static_cast<size_t>(outcome)]; }
  uint64_t cases() const;
  /// Zero, or empty, if nothing was recorded under the name.
  uint64_t counter(std::string_view name) const;
  const Histogram& histogram(std::string_view name) const;
};

/// A '/' in a name nests the JSON: "flat/mean_checks".
using Metrics = ByName<double>;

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

  size_t finding_count() const;
};

}  // namespace lockstep::reports
