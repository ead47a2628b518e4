#include "backend/tables/semantics.hpp"

#include <gtest/gtest.h>

#include "backend/pipeline/builtin_tables.hpp"
#include "backend/tables/codec.hpp"
#include "backend/tables/generic_opcodes.hpp"
#include "fuzz/proof/prover.hpp"
#include "fuzz/step/edges.hpp"
#include "oracle/solver/effects.hpp"

namespace lockstep::fuzz {
namespace {

using expr::Wide;
using oracle::Term;

const tables::TargetTables& tables = pipeline::builtin_tables();

expr::Program parse(std::string_view text, unsigned width) {
  const std::array<expr::Input, 3> inputs = {{{"x", width, 8}, {"y", width}, {"z", 64}}};
  const std::array<expr::Input, 1> outputs = {{{"out", 128}}};
  const std::array<expr::Function, 2> functions = {{{"twice(n)", "n + n"}, {"forever(n)", "forever(n)"}}};
  return expr::parse_program(text, {{inputs}, outputs, functions});
}

std::string error_of(std::string_view text) {
  try {
    parse(text, 32);
  } catch (const expr::SyntaxError& error) {
    return error.what();
  }
  return "";
}

TEST(Semantics, EveryInstructionThatARuleEmitsHasThem) {
  for (const tables::BuildStep& step : tables.selection.build_steps) {
    EXPECT_TRUE(tables[step.opcode].size == 0 || tables[step.opcode].semantics) << tables.name(step.opcode);
  }
}

TEST(Semantics, AllCompileForEachOfTheirInstructions) {
  for (const tables::Opcode opcode :
       IdRange<tables::Opcode>{tables::generic_names.size(), tables.instructions.size()}) {
    if (!tables[opcode].semantics) continue;
    EXPECT_NO_THROW(compile_semantics(tables, opcode)) << tables.name(opcode);
  }
}

TEST(Semantics, BadProgramsAreRefusedWithAReason) {
  EXPECT_EQ(error_of("out = 1; out = 2;"), "out is written twice");
  EXPECT_EQ(error_of("our = 1;"), "unknown output 'our'; did you mean 'out'?");
  EXPECT_EQ(error_of("out = zext(lane(x, 4), 128);"), "there is no lane 4");
  EXPECT_EQ(error_of("store(z, x[6:0]);"), "memory takes from 1 to 16 whole bytes, and not 7 bits");
  EXPECT_EQ(error_of("out = each(i, 5, x);"), "this makes 160 bits, and the limit is 128");
  EXPECT_EQ(error_of("out = fadd(x[7:0], 1);"), "expected 32 or 64 bits here, and not 8");
  EXPECT_EQ(error_of("out = forever(1);"), "in forever(n): an expression may nest at most 64 deep");
  EXPECT_EQ(error_of("for i in 128 { for j in 128 { for k in 128 { for l in 128 { } } } }"),
            "an expression may have at most 65535 operations and values");
}

/// Holds the evaluator, which the step check tests against Unicorn, equal to the formula and to what Z3 makes of that.
void expect_one_meaning(const std::string& value, unsigned width, bool is_interpreted, oracle::Z3& solver) {
  const expr::Program program = parse("out = zext(" + value + ", 128);", width);
  oracle::Formula formula;
  const std::array variables = {formula.variable(width), formula.variable(width), formula.variable(64)};
  const Term result = formula.include(program.nodes, variables).back();
  const auto is = [&](Term term, Wide number) {
    const Term high = formula.constant(number >> 64, 64);
    return formula.equal(term,
                         formula.resize(formula.concatenate(high, formula.constant(number, 64)), formula.width(term)));
  };
  Random random(width);
  std::vector<Wide> expected;
  std::vector<Wide> actual;
  for (unsigned trial = 0; trial < 200; ++trial) {
    const Wide first = edge_lanes(width, trial % 2 == 0, 0, random);
    const std::array<Wide, 3> inputs = {first, edge_lanes(width, trial % 2 == 0, first, random),
                                        edge_integer(64, random)};
    expr::evaluate(program.nodes, inputs, {}, expected);
    formula.evaluate(tables, inputs, actual);
    ASSERT_TRUE(expected.back() == actual[result]) << value << " at " << width << " bits, trial " << trial;
    if (trial >= 2 || !is_interpreted) continue;
    Term differs = formula.invert(is(result, expected.back()));
    for (size_t number = 0; number < inputs.size(); ++number)
      differs = formula.both(differs, is(variables[number], inputs[number]));
    const oracle::Query query = write_query(formula, tables, differs, oracle::Precision::Exact);
    ASSERT_EQ(solver.solve(query, default_effort).kind, oracle::Answer::Kind::Unsatisfiable)
        << value << " at " << width;
  }
}

TEST(Formula, MeansWhatTheEvaluatorDoes) {
  oracle::Z3 solver;
  ASSERT_EQ(solver.absence(), "");
  for (const unsigned width : {9, 32, 128}) {
    for (const char* value : {"clz(x)",
                              "ctz(x)",
                              "popcount(x)",
                              "reverse(x)",
                              "mask(x)",
                              "twice(-x) - ~y",
                              "x << z",
                              "x >> y",
                              "ashr(x, z)",
                              "rotr(x, z)",
                              "rotr(x, y[2:0])",
                              "replicate(x, z)",
                              "x / 8 + x % 4",
                              "x >> 3 ^ y",
                              "concat(slt(x, y), x < y, x == y)",
                              "sext(x[8:1], 20)[14:3]",
                              "concat(x[8:0], z)[70:60]",
                              "(z[0] ? x & y : x | y)[7:0]",
                              "lane(x, z)",
                              "zext(x[4:0], 20)[12:6]"}) {
      expect_one_meaning(value, width, true, solver);
    }
    for (const char* value : {"x * y", "x / y", "x % y", "sdiv(x, y)", "srem(x, y)"})
      expect_one_meaning(value, width, width == 9, solver);
  }
  for (const unsigned width : {16, 32, 64}) expect_one_meaning("concat(feq(x, y), flt(x, y))", width, true, solver);
}

TEST(Formula, KnowsWhatEachCodecCanEncode) {
  Random random(1);
  std::vector<Wide> values;
  for (const tables::CodecId id : IdRange<tables::CodecId>{0, tables.codecs.size()}) {
    if (tables[id].register_class) continue;
    oracle::Formula formula;
    const Term holds = is_encodable(tables, formula, id, formula.variable(64));
    for (unsigned trial = 0; trial < 500; ++trial) {
      const int64_t legal = legal_value(tables, tables[id], random.below(legal_value_count(tables, tables[id])));
      const Wide value = static_cast<uint64_t>(legal) + (random.one_in(2) ? 0 : edge_integer(64, random));
      formula.evaluate(tables, {&value, 1}, values);
      ASSERT_EQ(values[holds] != 0, can_encode(tables, id, static_cast<int64_t>(value))) << tables.name(id);
    }
  }
}

}  // namespace
}  // namespace lockstep::fuzz
