#include "oracle/interpreter/interpreter.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "backend/ir/text/parser.hpp"
#include "backend/support/random.hpp"

namespace lockstep::oracle {
namespace {

ir::Module parse(const std::string& text) { return ir::parse_module(SourceFile("test.ll", text)); }

std::string verdict(const Interpretation& result) {
  if (result.outcome == Outcome::Value) return result.value.to_signed_string();
  return std::string(describe(result.outcome)) + (result.reason.empty() ? "" : ": " + result.reason);
}

/// In these files, a function whose first line ends with "; gives VERDICT" is run with no arguments.
class Verdicts : public testing::TestWithParam<std::string> {};

TEST_P(Verdicts, AreAsTheFileSays) {
  constexpr std::string_view marker = "; gives ";
  const ir::Module module = ir::read_module("tests/unit/oracle/interpreter/" + GetParam() + ".ll");
  Interpreter interpreter(module, {.fuel = 500'000});
  size_t checked = 0;
  for (const ir::FunctionId id : module.functions.ids()) {
    const std::string_view line = module.source->line_text(module.line(module[module[id].global].position));
    if (line.find(marker) == std::string_view::npos) continue;
    EXPECT_EQ(verdict(interpreter.run(id, std::span<const uint64_t>())), line.substr(line.find(marker) + marker.size()))
        << module.name(module[id]);
    ++checked;
  }
  EXPECT_GT(checked, 0);
}

INSTANTIATE_TEST_SUITE_P(Interpreter, Verdicts, testing::Values("values", "memory", "calls", "vectors"));

/// Applies an operation to %a and %b, in which the bits of two masks are the compiler's choice, and stores the result.
std::string with_choices(const std::string& type, const std::string& operation) {
  return fmt::format(R"(@result = global {0} 0
    define void @f({0} %x, {0} %y, {0} %x_mask, {0} %y_mask) {{
      %any = freeze {0} poison
      %x_noise = and {0} %any, %x_mask
      %y_noise = and {0} %any, %y_mask
      %a = xor {0} %x, %x_noise
      %b = xor {0} %y, %y_noise
      {1}
      store {0} %r, ptr @result
      ret void
    }})",
                     type, fmt::format(fmt::runtime(operation), type));
}

std::vector<std::string> integer_operations() {
  std::vector<std::string> operations;
  for (const char* name : {"add", "sub", "mul", "add nsw", "sub nuw", "mul nsw", "udiv exact", "sdiv", "urem", "srem",
                           "shl", "shl nuw", "lshr exact", "ashr", "and", "or disjoint", "xor"}) {
    operations.push_back(fmt::format("%r = {} {{0}} %a, %b", name));
  }
  for (const char* name : {"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle", "samesign ult"}) {
    operations.push_back(fmt::format("%c = icmp {} {{0}} %a, %b %r = select i1 %c, {{0}} %a, {{0}} 3", name));
  }
  for (const char* name : {"smin", "umax", "sadd.sat", "ushl.sat"}) {
    operations.push_back(fmt::format("%r = call {{0}} @llvm.{}({{0}} %a, {{0}} %b)", name));
  }
  operations.insert(
      operations.end(),
      {"%r = call {0} @llvm.fshl({0} %a, {0} %a, {0} %b)", "%r = call {0} @llvm.cttz({0} %a, i1 true)",
       "%t = trunc nuw {0} %a to i3 %r = sext i3 %t to {0}", "%t = trunc {0} %a to i3 %r = zext nneg i3 %t to {0}"});
  return operations;
}

std::vector<std::string> float_operations() {
  std::vector<std::string> operations;
  for (const char* step :
       {"%h = fadd float %f, %g", "%h = fdiv nsz float %f, %g", "%h = fneg nnan float %f",
        "%h = fmul ninf float %f, %g", "%h = call float @llvm.copysign(float %f, float %g)",
        "%h = call float @llvm.maxnum(float %f, float %g)", "%c = fcmp ule float %f, %g %h = uitofp i1 %c to float",
        "%i = fptosi float %f to i8 %h = sitofp i8 %i to float",
        "%c = call i1 @llvm.is.fpclass(float %f, i32 69) %h = uitofp i1 %c to float"}) {
    operations.push_back(
        fmt::format("%f = bitcast i32 %a to float %g = bitcast i32 %b to float {} %r = bitcast float %h to i32", step));
  }
  return operations;
}

void expect_defined_bits_to_hold(const std::string& type, const std::string& operation,
                                 std::span<const uint64_t> values) {
  const ir::Module module = parse(with_choices(type, operation));
  Interpreter interpreter(module);
  Random random(1);
  const auto run = [&](std::array<uint64_t, 4> arguments) {
    return interpreter.run(module.find_function("f"), arguments).returned()
               ? interpreter.memory(module.find_global("result"))
               : GlobalMemory();
  };
  for (int round = 0; round < 400; ++round) {
    const auto [x, y] = std::array{random.pick(values), random.pick(values)};
    const auto [x_mask, y_mask] = std::array{random.pick(values), random.one_in(2) ? 0 : random.pick(values)};
    const GlobalMemory claimed = run({x, y, x_mask, y_mask});
    const GlobalMemory actual = run({x ^ (random.next() & x_mask), y ^ (random.next() & y_mask), 0, 0});
    ASSERT_LE(claimed.bytes.size(), actual.bytes.size()) << operation;
    for (size_t at = 0; at < claimed.bytes.size(); ++at) {
      ASSERT_EQ(claimed.defined[at] & (~actual.defined[at] | (claimed.bytes[at] ^ actual.bytes[at])), 0)
          << fmt::format("{} on {:#x} and {:#x} with masks {:#x} and {:#x}", operation, x, y, x_mask, y_mask);
    }
  }
}

TEST(Interpreter, ABitThatItCallsDefinedIsTheSameUnderEveryChoice) {
  constexpr std::array<uint64_t, 12> integers = {0, 1, 2, 3, 4, 6, 8, 0x40, 0x7f, 0x80, 0xf0, 0xff};
  constexpr std::array<uint64_t, 9> floats = {0,          1,          0x400000,   0x3f800000, 0x7f800000,
                                              0x7f800001, 0x7fc00000, 0x80000000, 0xc0400000};
  for (const std::string& operation : integer_operations()) {
    for (const char* type : {"i8", "i72"}) expect_defined_bits_to_hold(type, operation, integers);
  }
  for (const std::string& operation : float_operations()) expect_defined_bits_to_hold("i32", operation, floats);
}

TEST(Interpreter, EachRunStartsFromTheInitialMemoryAndTellsWhichBitsAreDefined) {
  const ir::Module module = parse(R"(
    @g = global { i8, i16, i8 } { i8 5, i16 0, i8 0 }
    define void @f(i8 %x) {
      %old = load i8, ptr @g
      %new = add i8 %old, %x
      store i8 %new, ptr @g
      %half = and i8 undef, 15
      store i8 %half, ptr getelementptr (i8, ptr @g, i64 4)
      ret void
    })");
  Interpreter interpreter(module);
  for (const uint64_t addend : {1, 2}) {
    ASSERT_TRUE(interpreter.run(module.find_function("f"), std::array{addend}).returned());
    const GlobalMemory memory = interpreter.memory(module.find_global("g"));
    EXPECT_EQ(memory.bytes[0], 5 + addend);
    EXPECT_EQ(memory.defined, (std::vector<uint8_t>{0xff, 0, 0xff, 0xff, 0xf0, 0}));
  }
}

TEST(Interpreter, APlacedGlobalHasAKnownAddress) {
  const ir::Module module = parse("@g = global i32 0\ndefine ptr @f() { ret ptr getelementptr (i8, ptr @g, i64 2) }");
  const auto run = [&](const InterpreterOptions& options) {
    return verdict(Interpreter(module, options).run(module.find_function("f"), std::span<const uint64_t>()));
  };
  EXPECT_EQ(run({.global_addresses = IdVector<ir::GlobalId, uint64_t>(1, 8000)}), "8002");
  EXPECT_EQ(run({}), "an unspecified value: the result depends on an address");
}

TEST(Interpreter, TracesEachInstructionAndStopsAtTheLineOfTheFault) {
  const ir::Module module = parse(R"(define i8 @f(i8 %x) {
      %a = add nsw i8 %x, 100
      %b = udiv i8 1, %a
      ret i8 %b
    })");
  std::vector<std::string> results;
  Interpreter interpreter(module, {.trace = [&](const TraceStep& step) { results.push_back(step.result); }});
  EXPECT_EQ(verdict(interpreter.run(module.find_function("f"), std::array<uint64_t, 1>{1})), "0");
  EXPECT_EQ(module.line(interpreter.run(module.find_function("f"), std::array<uint64_t, 1>{100}).position), 3);
  EXPECT_EQ(results, (std::vector<std::string>{"101", "0", "", "poison"}));
}

}  // namespace
}  // namespace lockstep::oracle
