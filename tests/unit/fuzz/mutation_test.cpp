#include <gtest/gtest.h>

#include <algorithm>

#include "backend/mc/decode.hpp"
#include "backend/mc/print.hpp"
#include "backend/pipeline/builtin_tables.hpp"
#include "fuzz/checks/words/samples.hpp"
#include "fuzz/mutation/equivalence.hpp"

namespace lockstep::fuzz {
namespace {

const tables::TargetTables& tables = pipeline::builtin_tables();

/// Seeds choose other places as the description changes, so a mutant is found by what it says.
Mutant find_mutant(std::string_view kind, std::string_view change, std::string_view form = "") {
  for (uint64_t seed = 0; seed < 100'000; ++seed) {
    std::optional<Mutant> mutant = make_mutant(tables, *std::ranges::find(fault_kinds(), kind, &FaultKind::name), seed);
    if (mutant->change.ends_with(change) && (form.empty() || tables.name(mutant->forms.front()) == form))
      return std::move(*mutant);
  }
  throw std::runtime_error("no such mutant: " + std::string(change));
}

TEST(Mutation, ACodecIsEquivalentOnlyIfOtherSpellingsReadWhatItLost) {
  oracle::Z3 solver;
  const auto is_equivalent = [&](std::string_view change) {
    return codecs_are_equivalent(tables, find_mutant("immediate-range", change), solver);
  };
  EXPECT_TRUE(is_equivalent("addsub_page: its Min is 4096"));
  EXPECT_TRUE(is_equivalent("movw_symbol: its Max is 65534"));
  EXPECT_FALSE(is_equivalent("addsub_page: its Max is 16769024"));
  EXPECT_FALSE(is_equivalent("addsub_negative: its Max is -2"));
  EXPECT_FALSE(is_equivalent("extend_amount: its Max is 5"));
}

TEST(Mutation, AGuardIsEquivalentOnlyIfOtherSpellingsReadWhatItLost) {
  oracle::Z3 solver;
  const auto is_equivalent = [&](std::string_view form) {
    return aliases_are_equivalent(tables, find_mutant("alias-guard", "its Guard has 65534 for 65535", form), solver);
  };
  // With 32 bits, movz makes every value for which movn would need 0xffff. With 64, movn is chosen before orr.
  EXPECT_TRUE(is_equivalent("MOVNWi"));
  EXPECT_FALSE(is_equivalent("MOVNXi"));
}

TEST(Mutation, APrintGuardThatIsWrongForFewValuesShowsInTheSampledWords) {
  const Mutant mutant = find_mutant("alias-guard", "its PrintGuard has 49 for 48", "ORRWri");
  Random random(1);
  std::vector<uint32_t> words;
  Sampler(mutant.tables).add_guarded_words(mutant.forms.front(), random, words);
  EXPECT_TRUE(std::ranges::any_of(words, [&](uint32_t word) {
    mc::Inst inst;
    return mc::decode(tables, word, inst) == mc::DecodeStatus::Canonical &&
           mc::to_text(tables, inst) != mc::to_text(mutant.tables, inst);
  }));
}

TEST(Mutation, AChangedCodecIsHuntedInTheRulesThatAskIt) {
  const Mutant mutant = find_mutant("immediate-range", "extend_amount: its Max is 5");
  ASSERT_FALSE(mutant.rules.empty());
  for (const tables::RuleId rule : mutant.rules)
    EXPECT_NE(tables[tables.selection[rule].text].find("extend_amount"), std::string_view::npos);
}

}  // namespace
}  // namespace lockstep::fuzz
