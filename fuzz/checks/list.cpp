#include "fuzz/checks/list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "backend/support/diagnostic.hpp"
#include "fuzz/checks/allocation.hpp"
#include "fuzz/checks/encoding.hpp"
#include "fuzz/checks/execution.hpp"
#include "fuzz/checks/match.hpp"
#include "fuzz/checks/mutation.hpp"
#include "fuzz/checks/proof.hpp"
#include "fuzz/checks/roundtrip.hpp"
#include "fuzz/checks/schedule.hpp"
#include "fuzz/checks/step.hpp"

namespace lockstep::fuzz {
namespace {

template <auto Make>
std::unique_ptr<Check> without_oracles(const CheckContext& context, const OracleChoice& /*oracles*/) {
  return Make(context);
}

std::unique_ptr<Check> make_encoding(const CheckContext& context, const OracleChoice& oracles) {
  return make_encoding_check(context, open_panel(oracles, context.corpus));
}

std::unique_ptr<Check> make_proof(const CheckContext& context) { return make_proof_check(context); }

std::unique_ptr<Check> make_mutation(const CheckContext& context, const OracleChoice& oracles) {
  return make_mutation_check(context, oracles);
}

constexpr std::array checks = {
    CheckEntry{"roundtrip", ".words", without_oracles<make_roundtrip_check>},
    CheckEntry{"encoding", ".words", make_encoding},
    CheckEntry{"step", ".steps", without_oracles<make_step_check>},
    CheckEntry{"execution", ".ll", without_oracles<make_execution_check>},
    CheckEntry{"match", ".ll", without_oracles<make_match_check>},
    CheckEntry{"schedule", ".ll", without_oracles<make_schedule_check>},
    CheckEntry{"allocation", ".ll", without_oracles<make_allocation_check>},
    CheckEntry{"proof", ".rule", without_oracles<make_proof>, false},
    CheckEntry{"mutation", ".mutant", make_mutation, false},
};

}  // namespace

std::span<const CheckEntry> all_checks() { return checks; }

std::vector<CheckEntry> select_checks(const std::vector<std::string>& names) {
  std::vector<CheckEntry> chosen;
  std::vector<std::string_view> known;
  for (const CheckEntry& check : checks) {
    known.push_back(check.name);
    if (names.empty() ? check.is_quick : std::ranges::count(names, check.name) != 0) chosen.push_back(check);
  }
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) != 0) continue;
    throw InputError(fmt::format("unknown check '{}'; the checks are {}", name, fmt::join(known, ", ")));
  }
  return chosen;
}

}  // namespace lockstep::fuzz
