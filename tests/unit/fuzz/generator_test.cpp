#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "fuzz/checks/comparison.hpp"
#include "fuzz/gen/entry.hpp"
#include "fuzz/gen/program.hpp"
#include "oracle/tools/process.hpp"

namespace lockstep::fuzz {
namespace {

CaseFile program(uint64_t index) { return parse_case_file("case.ll", generate_program(1, index)); }

TEST(Generator, DependsOnlyOnSeedAndIndex) {
  const std::string first = generate_program(1, 7);
  EXPECT_NE(generate_program(2, 7), first);
  EXPECT_NE(generate_program(1, 8), first);
  EXPECT_EQ(generate_program(1, 7), first);
}

TEST(Generator, GivesEveryInputOneDefinedResult) {
  for (uint64_t index = 0; index < 3000; ++index) {
    for (const Reference& reference : interpret_inputs(program(index))) {
      ASSERT_EQ(reference.interpretation.outcome, oracle::Outcome::Value) << reference.interpretation.reason << " in\n"
                                                                          << generate_program(1, index);
    }
  }
}

TEST(Generator, ReachesEveryOpcodeAndEveryWidth) {
  std::set<ir::Opcode> opcodes;
  std::set<unsigned> widths;
  for (uint64_t index = 0; index < 8000; ++index) {
    const ir::Module module = program(index).module;
    for (const ir::Function& function : module.functions) {
      for (const ir::Instruction& instruction : function.instructions) {
        opcodes.insert(instruction.opcode);
        widths.insert(module.types.width(instruction.type));
      }
    }
  }
  EXPECT_EQ(opcodes.size(), static_cast<size_t>(ir::Opcode::ShuffleVector) + 1);
  for (unsigned width = 1; width <= 128; ++width) EXPECT_TRUE(widths.contains(width)) << width;
  EXPECT_GT(*widths.rbegin(), 128U);
}

TEST(Generator, KeepsTinyProgramsTinyAndDefined) {
  std::vector<size_t> sizes;
  for (uint64_t index = 0; index < 4000; ++index) {
    const std::string text = generate_program(1, index, {.profile = Profile::Tiny});
    const CaseFile file = parse_case_file("case.ll", text);
    sizes.push_back(instruction_count(file.module));
    for (const Reference& reference : interpret_inputs(file)) {
      ASSERT_EQ(reference.interpretation.outcome, oracle::Outcome::Value) << reference.interpretation.reason << text;
    }
  }
  std::ranges::sort(sizes);
  EXPECT_LE(sizes[sizes.size() / 2], 8U);
}

TEST(Generator, LeavesOutWhatIsExcludedOrTooNew) {
  const std::vector<std::string> newer = {"samesign",  "disjoint",   "nneg", "trunc nuw",
                                          "llvm.scmp", "is.fpclass", "load "};
  const auto words_in = [&](const ProgramOptions& options) {
    std::set<std::string> found;
    for (uint64_t index = 0; index < 3000; ++index) {
      const std::string text = generate_program(1, index, options);
      for (const std::string& word : newer) {
        if (text.find(word) != std::string::npos) found.insert(word);
      }
    }
    return found;
  };
  using enum gen::Feature;
  const gen::FeatureSet memory =
      bit_of(Memory) | bit_of(Atomics) | bit_of(Calls) | bit_of(Aggregates) | bit_of(Switches) | bit_of(Vectors);
  EXPECT_EQ(words_in({.profile = Profile::Tiny}).size(), newer.size());
  EXPECT_EQ(words_in({.profile = Profile::Tiny, .llvm_version = 14, .excluded = memory}), std::set<std::string>());
}

TEST(Inputs, ReachAComparedConstantThroughTheOperationsBeforeIt) {
  gen::ModuleWriter module{.random = Random(1)};
  gen::EntryWriter writer(module);
  writer.add_parameter(64);
  gen::Value value = writer.binary("xor", writer.take_unused({}).front(), {gen::i64, "81985529216486895"});
  value = writer.cast("trunc", writer.binary("lshr", value, {gen::i64, "13"}), gen::i32);
  value = writer.binary("sub", {gen::i32, "987654321"}, value);
  const CaseFile file = parse_case_file("case.ll", *writer.finish(writer.compare("eq", value, {gen::i32, "55667788"})));
  std::set<uint64_t> results;
  for (const Reference& reference : interpret_inputs(file)) results.insert(reference.interpretation.value.low());
  EXPECT_EQ(results, (std::set<uint64_t>{0, 1}));
}

TEST(Generator, AgreesWithLlc) {
  const std::string llc = oracle::find_program("llc-22");
  if (llc.empty()) GTEST_SKIP() << "llc-22 is not installed";
  oracle::Emulator emulator;
  for (uint64_t index = 0; index < 100; ++index) {
    const std::string text = generate_program(1, index);
    const oracle::ProcessResult compiled =
        oracle::run_process("llc", {llc, "-O2", "-mtriple=aarch64-linux-gnu", "-filetype=obj"}, text, 60);
    ASSERT_EQ(compiled.exit_status, 0) << compiled.errors << text;
    const CaseFile file = parse_case_file("case.ll", text);
    const std::optional<Mismatch> mismatch = compare_object(file, interpret_inputs(file), compiled.output, emulator);
    EXPECT_FALSE(mismatch) << mismatch->summary << " in\n" << text;
  }
}

TEST(Inputs, KeepNoiseOnlyWhereNothingIsPromised) {
  constexpr uint64_t noise = 0x1234'5678'9abc'def1;
  EXPECT_EQ(extend_as_promised({8, Extension::None}, noise), noise);
  EXPECT_EQ(extend_as_promised({8, Extension::Zero}, noise), 0x1234'5678'0000'00f1U);
  EXPECT_EQ(extend_as_promised({8, Extension::Sign}, noise), 0x1234'5678'ffff'fff1U);
  EXPECT_EQ(extend_as_promised({1, Extension::None}, noise), 0x1234'5678'9abc'de01U);
  EXPECT_EQ(extend_as_promised({40, Extension::Zero}, noise), 0x0000'0078'9abc'def1U);
}

}  // namespace
}  // namespace lockstep::fuzz
