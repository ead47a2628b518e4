#include "fuzz/campaign/gate.hpp"

#include <algorithm>

#include "backend/support/bits.hpp"
#include "backend/support/diagnostic.hpp"
#include "backend/support/file.hpp"
#include "fuzz/campaign/progress.hpp"
#include "oracle/tools/elf_code.hpp"

namespace lockstep::fuzz {
namespace {

constexpr size_t binary_batch_words = 8192;

}  // namespace

Plan shard_plan(uint64_t cases, Shard shard, uint64_t jobs) {
  return {.count = cases > shard.index ? divide_up(cases - shard.index, shard.count) : 0,
          .index = [shard](uint64_t position) { return position * shard.count + shard.index; },
          .jobs = jobs};
}

Plan seeded_plan(Check& check, uint64_t seed, std::optional<uint64_t> items, Shard shard, uint64_t jobs) {
  const uint64_t generated = items ? divide_up(*items, check.batch_size()) : check.generated_cases();
  Plan plan = shard_plan(check.fixed_cases() + generated, shard, jobs);
  plan.generate = [&check, seed](uint64_t index) { return check.generate(seed, index); };
  return plan;
}

std::vector<uint32_t> read_binary(const std::string& path) {
  std::vector<uint32_t> words;
  for (const oracle::CodeRun& run : oracle::read_code(path, read_file(path))) {
    words.insert(words.end(), run.words.begin(), run.words.end());
  }
  if (words.empty())
    throw InputError({.message = "the file holds no code, so there is nothing to check", .file = path});
  return words;
}

Plan binary_plan(const tables::TargetTables& tables, const std::vector<uint32_t>& words, Shard shard, uint64_t jobs) {
  Plan plan = shard_plan(divide_up(words.size(), binary_batch_words), shard, jobs);
  plan.generate = [&tables, &words](uint64_t index) {
    const size_t first = index * binary_batch_words;
    const size_t last = std::min(first + binary_batch_words, words.size());
    return format_batch(tables, {Batch::Source::Binary, {words.begin() + first, words.begin() + last}});
  };
  return plan;
}

reports::CheckResult run_check(Check& check, const Plan& plan, const Excuse& excuse) {
  Tally tally;
  double cpu_seconds = 0;
  Casebook casebook;
  Triage triage(check, casebook, excuse, {.max_reduced = max_shrunk_findings});
  Progress progress(std::string(check.name()), plan.count);
  run_cases(check, plan, [&](CaseResult one) {
    if (!one.tally.findings.empty()) triage.add(take_failure(one.tally, one.index));
    tally.merge(one.tally);
    cpu_seconds += one.cpu_seconds;
    progress.advance(triage.causes());
  });
  triage.drain(plan.jobs);
  triage.report(tally);
  return finish_result(check, std::move(tally), cpu_seconds);
}

reports::CheckResult finish_result(const Check& check, Tally tally, double cpu_seconds) {
  check.catalogue(tally);
  reports::Metrics metrics = check.metrics(tally);
  return {std::string(check.name()), std::move(tally), std::move(metrics), cpu_seconds};
}

}  // namespace lockstep::fuzz
