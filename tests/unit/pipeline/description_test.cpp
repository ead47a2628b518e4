#include <gtest/gtest.h>

#include <bit>
#include <numeric>
#include <set>

#include "backend/mc/decoder.hpp"
#include "backend/mc/encode.hpp"
#include "backend/mc/parse.hpp"
#include "backend/mc/printer.hpp"
#include "backend/pipeline/builtin_tables.hpp"
#include "backend/support/random.hpp"
#include "backend/tables/codec.hpp"
#include "backend/tblgen/model/model.hpp"

namespace lockstep {
namespace {

using mc::DecodeStatus;

constexpr std::string_view toy_description = R"(
include "core/Target.td"
foreach i = 0...3 in def R#i : Register<"r"#i> { let HWEncoding = i; }
def Word : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 3)>;
def Extra : SubtargetFeature<"extra", "HasExtra", "true", "">;
def power : Operand<i32> {
  let EncoderMethod = "power";
  let DecoderMethod = "power";
  let PrintMethod = "power";
}
class Op<bits<4> opcode, string text, dag inputs = (ins Word:$s)> : Instruction {
  let Size = 1;
  let AsmString = text;
  let OutOperandList = (outs Word:$d);
  let InOperandList = inputs;
  bits<2> d;
  bits<2> s;
  bits<8> Inst = {opcode, d, s};
  bits<8> SoftFail = 0;
}
def SCALE : Op<1, "scale\t$d, $s", (ins power:$s)>;
def SWAP : Op<2, "swap\t$d, $s"> { let DecoderMethod = "distinct"; }
def SAME : Op<2, "same\t$d, $s"> { let DecoderNamespace = "Fallback"; }
def FRAGILE : Op<4, "fragile\t$d, $s"> { let SoftFail{4} = 1; }
def NEW : Op<8, "new\t$d, $s">, Requires<[FeaturePredicate<Extra>]>;
)";

constexpr mc::Hook toy_hooks[] = {
    {.name = "power",
     .encode = [](int64_t value) -> std::optional<uint32_t> {
       if (!std::has_single_bit<uint64_t>(value)) return std::nullopt;
       return std::countr_zero<uint64_t>(value);
     },
     .decode = [](uint32_t field) { return std::optional(int64_t{1} << field); },
     .print = [](int64_t value, std::string& out) { out += "times" + std::to_string(value); }},
    {.name = "distinct",
     .decode_instruction = [](uint32_t /*word*/, mc::Inst& inst) { return inst.operands[0] != inst.operands[1]; }},
};

class Toy : public testing::Test {
 protected:
  static std::string disassemble(const mc::InstructionSet& set, uint32_t word) {
    mc::Inst inst;
    return mc::decode(set, word, inst, 1) == DecodeStatus::Invalid ? "invalid" : mc::to_text(set, inst);
  }

  const tblgen::OwnedTables owned = tblgen::build_tables(
      tblgen::Records::parse({"toy.td", std::string(toy_description)}, {.include_directories = {"td"}}));
  const mc::InstructionSet set{owned.tables, ~tables::FeatureSet{0}, toy_hooks};
};

TEST_F(Toy, OperandHooksEncodeDecodeAndPrint) {
  EXPECT_EQ(disassemble(set, 0x17), "scale\tr1, times8");
  mc::Inst inst{tables::find_opcode(owned.tables, "SCALE"), {tables::find_register(owned.tables, "R1").index, 4}};
  EXPECT_EQ(mc::try_encode(set, inst), 0x16U);
  inst.operands[1] = 16;
  EXPECT_FALSE(mc::try_encode(set, inst)) << "the hook's field is wider than the word's";
}

TEST_F(Toy, AMissingHookIsAnErrorOfTheInput) { EXPECT_THROW(disassemble(owned.tables, 0x17), InputError); }

TEST_F(Toy, AWordThatADecoderMethodRefusesGoesToTheNextNamespace) {
  EXPECT_EQ(disassemble(set, 0x21), "swap\tr0, r1");
  EXPECT_EQ(disassemble(set, 0x25), "same\tr1, r1");
}

/// The second reading comes from what the first left in the decoder and the printer.
void expect_read_as_afresh(const mc::InstructionSet& set, const std::vector<uint32_t>& words, unsigned size) {
  mc::Decoder decoder(set, size);
  mc::Printer printer(set);
  for (const uint32_t word : words) {
    mc::Inst fresh;
    const DecodeStatus status = mc::decode(set, word, fresh, size);
    for (int reading = 0; reading < 2; ++reading) {
      mc::Inst inst;
      inst.operands.fill(-1);
      ASSERT_EQ(decoder.decode(word, inst), status) << std::hex << word;
      if (status == DecodeStatus::Invalid) continue;
      ASSERT_EQ(inst, fresh) << std::hex << word;
      std::string text = "kept ";
      printer.print(inst, text);
      ASSERT_EQ(text, "kept " + mc::to_text(set, inst));
    }
  }
}

TEST_F(Toy, ADecoderAndAPrinterKeepToNamespacesHooksAndFeatures) {
  std::vector<uint32_t> words(256);
  std::iota(words.begin(), words.end(), 0);
  expect_read_as_afresh(set, words, 1);
  expect_read_as_afresh(set, words, 4);
  expect_read_as_afresh({owned.tables, 0, toy_hooks}, words, 1);
}

TEST_F(Toy, AWrongSoftFailBitIsUnpredictable) {
  mc::Inst inst;
  EXPECT_EQ(mc::decode(set, 0x41, inst, 1), DecodeStatus::Canonical);
  EXPECT_EQ(mc::decode(set, 0x51, inst, 1), DecodeStatus::Unpredictable);
  EXPECT_EQ(mc::encode(set, inst), 0x41U);
}

TEST_F(Toy, AnInstructionNeedsItsFeatures) {
  const mc::InstructionSet without(owned.tables, tables::select_features(owned.tables, "", "-extra"));
  EXPECT_EQ(disassemble(set, 0x80), "new\tr0, r0");
  EXPECT_EQ(disassemble(without, 0x80), "invalid");
  mc::InstParser parser(without);
  EXPECT_FALSE(parser.parse("new r0, r0"));
  EXPECT_EQ(parser.error().message, "this instruction needs -mattr=+extra");
}

/// The architecture's definition, written forwards: every run of ones, rotation and element size.
std::set<uint64_t> logical_immediates() {
  std::set<uint64_t> values;
  for (unsigned size = 2; size <= 64; size *= 2) {
    for (unsigned ones = 1; ones < size; ++ones) {
      uint64_t value = 0;
      for (unsigned bit = 0; bit < 64; ++bit) value |= uint64_t{bit % size < ones} << bit;
      for (unsigned rotation = 0; rotation < size; ++rotation) values.insert(std::rotr(value, rotation));
    }
  }
  return values;
}

TEST(Codecs, TheLogicalImmediatesAreExactlyTheRepeatedRuns) {
  const tables::TargetTables& tables = pipeline::builtin_tables();
  const tables::CodecRow& codec = tables[tables::find_codec(tables, "logical_imm64")];
  std::set<uint64_t> legal;
  for (uint64_t number = 0; number < tables::legal_value_count(tables, codec); ++number) {
    legal.insert(tables::legal_value(tables, codec, number));
  }
  EXPECT_EQ(legal.size(), 5334U);
  EXPECT_TRUE(legal == logical_immediates());
}

TEST(Codecs, EveryEdgeValueSurvivesItsFieldAndThoseOutsideAreRefused) {
  const tables::TargetTables& tables = pipeline::builtin_tables();
  for (const tables::CodecRow& codec : tables.codecs) {
    SCOPED_TRACE(tables[codec.origin.name]);
    for (const int64_t value : tables::edge_values(tables, codec)) {
      const std::optional<uint32_t> field = tables::encode_value(tables, codec, value);
      ASSERT_TRUE(field) << value;
      EXPECT_EQ(tables::decode_field(tables, codec, *field), value);
    }
    if (codec.kind != tables::CodecKind::Linear || codec.value_bits != 64) continue;
    EXPECT_FALSE(tables::encode_value(tables, codec, codec.maximum + std::abs(codec.scale)));
    EXPECT_FALSE(tables::encode_value(tables, codec, codec.minimum - std::abs(codec.scale)));
    EXPECT_FALSE(tables::encode_value(tables, codec, codec.minimum + (int64_t{1} << 40)));
  }
}

TEST(Decoder, TheTreeFindsWhatASearchOfEveryInstructionFinds) {
  const tables::TargetTables& tables = pipeline::builtin_tables();
  Random random(1);
  for (const tables::InstructionRow& near : tables.instructions) {
    const uint32_t word = (near.bits & near.fixed_mask) | (random.next() & ~near.fixed_mask);
    mc::Inst inst;
    tables::Opcode best;
    for (size_t index = 0; index < tables.instructions.size(); ++index) {
      const tables::InstructionRow& row = tables.instructions[index];
      if (row.size == 0 || ((word ^ row.bits) & row.fixed_mask) != 0) continue;
      if (best && std::popcount(row.fixed_mask) <= std::popcount(tables[best].fixed_mask)) continue;
      if (mc::decode_as(tables, tables::Opcode(index), word, inst) != DecodeStatus::Invalid)
        best = tables::Opcode(index);
    }
    const bool decodes = mc::decode(tables, word, inst) != DecodeStatus::Invalid;
    EXPECT_EQ(decodes ? inst.opcode : tables::Opcode(), best) << std::hex << word;
  }
}

TEST(Decoder, WhatItKeepsChangesNoAnswer) {
  const tables::TargetTables& tables = pipeline::builtin_tables();
  Random random(1);
  std::vector<uint32_t> words;
  for (const tables::InstructionRow& near : tables.instructions) {
    const uint32_t word = (near.bits & near.fixed_mask) | (random.next() & ~near.fixed_mask);
    words.insert(words.end(), {word, word ^ 1U << random.below(32)});
  }
  expect_read_as_afresh(tables, words, 4);
}

TEST(Printer, NumbersOfEveryLengthKeepTheirDigits) {
  const tables::TargetTables& tables = pipeline::builtin_tables();
  std::vector<int64_t> values = {INT64_MIN, INT64_MAX, 1234567890123456789};
  for (uint64_t power = 1; power <= INT64_MAX; power *= 10) {
    const auto round = static_cast<int64_t>(power);
    values.insert(values.end(), {round - 1, round, round + 1, -round});
  }
  for (int64_t four_digits = 0; four_digits < 10000; ++four_digits) values.push_back(four_digits * 10001);
  mc::Inst branch{tables::find_opcode(tables, "B")};
  for (const int64_t value : values) {
    branch.operands[0] = value;
    ASSERT_EQ(mc::to_text(tables, branch), "b\t#" + std::to_string(value));
  }
}

TEST(Parser, ATargetMayBeGivenAsAnAddress) {
  mc::InstParser parser(pipeline::builtin_tables());
  EXPECT_EQ(parser.parse("b 0x1000", {.address = 0x1008})->word, 0x17fffffeU);
  EXPECT_EQ(parser.parse("adrp x0, 0x3000", {.address = 0x1ff8})->word, 0xd0000000U);
}

TEST(Parser, EveryPrefixOfALineIsReadOrRefusedWithinIt) {
  mc::InstParser parser(pipeline::builtin_tables());
  for (const std::string_view line :
       {"ld2 { v31.s, v0.s }[3], [sp], #8", "add x0, x1, :lo12:('a' + 0x1f) /* c */, lsl #12", "fmov d0, #-1.25e+1",
        "mrs x0, s3_0_c15_c2_0", "b \"a\\\"b\""}) {
    for (size_t length = 0; length <= line.size(); ++length) {
      const std::string prefix(line.substr(0, length));
      if (parser.parse(prefix)) continue;
      const mc::ParseError error = parser.error();
      EXPECT_LE(error.offset, length) << prefix;
      EXPECT_FALSE(error.message.empty()) << prefix;
    }
  }
}

}  // namespace
}  // namespace lockstep
