#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fuzz/campaign/casebook.hpp"
#include "fuzz/campaign/runner.hpp"
#include "fuzz/checks/words/batch.hpp"

namespace lockstep::fuzz {

constexpr uint64_t max_cases = uint64_t{1} << 48;

/// The shard's part of the indices below `cases`. The caller adds `generate`.
Plan shard_plan(uint64_t cases, Shard shard, uint64_t jobs);

/// The shard's part of a check's fixed cases and of its generated ones, of which there are about `items` if given.
Plan seeded_plan(Check& check, uint64_t seed, std::optional<uint64_t> items, Shard shard, uint64_t jobs);

/// The words of an ELF file's code. Throws InputError.
std::vector<uint32_t> read_binary(const std::string& path);
/// The shard's part of those words, which must outlive the plan.
Plan binary_plan(const tables::TargetTables& tables, const std::vector<uint32_t>& words, Shard shard, uint64_t jobs);

/// Runs the cases, triages the failures and works out the metrics.
reports::CheckResult run_check(Check& check, const Plan& plan, const Excuse& excuse = {});

/// Gives a whole run's tally its catalogues and its metrics.
reports::CheckResult finish_result(const Check& check, Tally tally, double cpu_seconds);

}  // namespace lockstep::fuzz
