#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "backend/mc/decode.hpp"
#include "backend/pipeline/builtin_tables.hpp"
#include "fuzz/checks/words/judge.hpp"
#include "fuzz/checks/words/samples.hpp"

namespace lockstep::fuzz {
namespace {

const tables::TargetTables& builtin() { return pipeline::builtin_tables(); }

Panel capstone_alone() { return open_panel({.names = {"capstone"}}, "corpus"); }

// The tables as they would be if one form had other fixed bits. The form leaves the decoder's tree, and gets a tree
// of its own that is asked first.
class Mutant {
 public:
  Mutant() : tables(builtin()) {
    roots_.insert(roots_.begin(), {.size = 4, .node = static_cast<uint32_t>(nodes_.size())});
    nodes_.push_back({.first = static_cast<uint32_t>(candidates_.size()), .count = 1});
    candidates_.push_back(never);
    tables.instructions = rows_;
    tables.decoder_roots = roots_;
    tables.decoder_nodes = nodes_;
    tables.decoder_candidates = candidates_;
  }

  /// Restores the form that was taken out before.
  void take_out(tables::Opcode form) {
    std::ranges::copy(builtin().instructions, rows_.begin());
    std::ranges::transform(builtin().decoder_candidates, candidates_.begin(),
                           [&](const auto& candidate) { return candidate.opcode == form ? never : candidate; });
    candidates_.back() = never;
  }

  void put_back_flipped(tables::Opcode form, uint32_t bit) {
    tables::InstructionRow& row = rows_[form.index];
    row.bits = builtin()[form].bits ^ bit;
    candidates_.back() = {row.fixed_mask, row.bits & row.fixed_mask, form};
  }

  tables::TargetTables tables;

 private:
  static constexpr tables::DecoderCandidate never = {.mask = 0, .bits = 1};

  template <typename Row>
  static std::vector<Row> copy(std::span<const Row> rows) {
    return {rows.begin(), rows.end()};
  }

  std::vector<tables::InstructionRow> rows_ = copy(builtin().instructions);
  std::vector<tables::DecoderRoot> roots_ = copy(builtin().decoder_roots);
  std::vector<tables::DecoderNode> nodes_ = copy(builtin().decoder_nodes);
  std::vector<tables::DecoderCandidate> candidates_ = copy(builtin().decoder_candidates);
};

TEST(Gate, FlippingAnyFixedBitOfAnyFormIsAFinding) {
  const Panel panel = capstone_alone();
  Mutant mutant;
  const Sampler sampler(mutant.tables);
  Random random(1);
  const auto has_finding = [&](tables::Opcode form) {
    Batch batch;
    sampler.add_edge_words(form, random, batch.words);
    Tally tally;
    judge_words(mutant.tables, panel, batch, tally);
    return !tally.findings.empty();
  };
  int mutants = 0;
  for (const tables::Opcode form : sampler.forms()) {
    mutant.take_out(form);
    mutant.put_back_flipped(form, 0);
    ASSERT_FALSE(has_finding(form)) << builtin().name(form) << " fails as it is";
    for (unsigned bit = 0; bit < 32; ++bit) {
      if ((builtin()[form].fixed_mask >> bit & 1) == 0) continue;
      mutant.put_back_flipped(form, uint32_t{1} << bit);
      EXPECT_TRUE(has_finding(form)) << builtin().name(form) << " survives with bit " << bit << " flipped";
      ++mutants;
    }
  }
  RecordProperty("mutants", mutants);
  EXPECT_GT(mutants, 10000);
}

TEST(Gate, AMissingFormIsNeverTakenForALaterExtension) {
  const Panel panel = capstone_alone();
  const Sampler sampler(builtin());
  for (const tables::Opcode form : sampler.forms()) {
    const tables::InstructionRow& row = builtin()[form];
    for (const reports::WordPattern later : panel.later_space) {
      if (((row.bits ^ later.value) & row.fixed_mask & later.mask) != 0) continue;
      // They share words, so each of those must have a reserved field.
      Random random(form.index);
      const uint32_t fixed = (row.bits & row.fixed_mask) | later.value;
      for (int trial = 0; trial < 1000; ++trial) {
        const uint32_t word = fixed | (random.next() & ~(row.fixed_mask | later.mask));
        mc::Inst inst;
        ASSERT_EQ(mc::decode(builtin(), word, inst), mc::DecodeStatus::Invalid) << std::hex << word;
      }
    }
  }
}

TEST(Shards, EachHasOneWordOfEveryGroupAndEveryRegister) {
  std::multiset<uint32_t> all;
  for (uint64_t index = 0; index < 32; ++index) {
    const Batch batch = parse_batch(builtin(), range_case(0xffff0003, 0xffffffff, {index, 32}));
    all.insert(batch.words.begin(), batch.words.end());
    std::set<uint32_t> registers;
    for (const uint32_t word : batch.words) registers.insert(word % 32);
    EXPECT_EQ(registers.size(), 32U);
  }
  EXPECT_EQ(all.size(), 0xfffdU);
  EXPECT_EQ(std::ranges::adjacent_find(all), all.end());
}

TEST(Texts, MayDifferInRadixAndBlanksOnly) {
  EXPECT_TRUE(same_but_for_radix("ldr\tx0, [x1, #-16]!", "ldr x0,[x1, -0x10]!"));
  EXPECT_TRUE(same_but_for_radix("b\t#-4", "b #0xfffffffffffffffc"));
  EXPECT_FALSE(same_but_for_radix("add\tx0, x1, #10", "add x0, x1, #0x10"));
  EXPECT_FALSE(same_but_for_radix("add\tx0, x1, #10", "add x0, x1, #010"));
  EXPECT_FALSE(same_but_for_radix("add\tx0, x1, #1", "add x0, x1, #1, lsl #12"));
  EXPECT_FALSE(same_but_for_radix("mov\tx1, x2", "mov x1, x20"));
  EXPECT_FALSE(same_but_for_radix("add\tx0", "ad d x0"));
}

}  // namespace
}  // namespace lockstep::fuzz
