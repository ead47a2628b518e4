#include "fuzz/gen/program.hpp"

#include <array>

#include "fuzz/gen/inputs.hpp"
#include "fuzz/gen/statements.hpp"

namespace lockstep::fuzz {
namespace {

using gen::Feature;

constexpr int64_t fewest_inputs = 8;
constexpr int64_t most_inputs = 24;
constexpr int64_t most_parameters = 8;
/// A program with a budget up to this has only the features that take few instructions.
constexpr unsigned tiny_budget = 5;

struct FeatureOdds {
  Feature feature;
  /// It is enabled in one program out of this many, or in none for zero.
  uint64_t in_tiny;
  uint64_t in_others;
};

constexpr FeatureOdds feature_odds[] = {
    {Feature::Arithmetic, 1, 1}, {Feature::Division, 3, 3},  {Feature::Intrinsics, 2, 3},   {Feature::Idioms, 2, 2},
    {Feature::Poison, 4, 3},     {Feature::OddWidths, 2, 3}, {Feature::WideIntegers, 6, 5}, {Feature::Floats, 5, 3},
    {Feature::Quads, 4, 4},      {Feature::Memory, 8, 2},    {Feature::LargeFrames, 0, 6},  {Feature::Atomics, 24, 8},
    {Feature::Aggregates, 0, 5}, {Feature::Branches, 8, 2},  {Feature::Loops, 0, 3},        {Feature::Switches, 0, 5},
    {Feature::Calls, 0, 3},      {Feature::Pressure, 0, 10}, {Feature::Hints, 0, 8},
};

/// The instructions that the statements of `f` may take. Gathering their results adds more.
unsigned choose_budget(Random& random) {
  const uint64_t percentile = random.below(100);
  if (percentile < 35) return random.between(1, tiny_budget);
  if (percentile < 85) return random.between(tiny_budget + 1, 28);
  return percentile < 98 ? random.between(25, 60) : random.between(61, 200);
}

unsigned choose_width(gen::ModuleWriter& module) {
  Random& random = module.random;
  if (module.has(Feature::WideIntegers) && random.one_in(2)) {
    if (random.one_in(5)) return random.one_in(2) ? 64 * random.between(3, 4) : random.between(129, 256);
    return module.has(Feature::OddWidths) || random.one_in(3) ? random.between(65, 127) : 128;
  }
  if (module.has(Feature::OddWidths) && !random.one_in(3)) {
    return random.one_in(2) ? random.between(1, 63) : random.pick(std::array{2, 3, 7, 9, 15, 17, 24, 31, 33, 48, 63});
  }
  return random.pick(std::array{8, 16, 32, 32, 32, 64, 64, 64});
}

/// Publishes the parameters, and appends their declarations to `list`.
std::vector<RegisterValue> add_parameters(gen::FunctionWriter& writer, unsigned budget, std::string& list) {
  constexpr std::array spellings = {"", "zeroext ", "signext "};
  Random& random = writer.random;
  const int64_t most = budget <= tiny_budget ? 2 : random.pick(std::array<int64_t, 4>{2, 3, 4, most_parameters});
  std::vector<RegisterValue> parameters(random.between(random.one_in(3) ? 1 : 2, most));
  for (RegisterValue& parameter : parameters) {
    parameter.width = std::min(random.pick(writer.module.widths), 64U);
    if (parameter.width < 64 && random.one_in(3))
      parameter.extension = random.one_in(2) ? Extension::Zero : Extension::Sign;
    const gen::Value value = writer.new_value(gen::integer(parameter.width));
    fmt::format_to(std::back_inserter(list), "{}{} {}{}", list.empty() ? "" : ", ", value.type,
                   spellings[static_cast<size_t>(parameter.extension)], value);
    writer.publish(value);
  }
  return parameters;
}

}  // namespace

std::string generate_program(uint64_t seed, uint64_t index) {
  gen::ModuleWriter module{.random = Random(seed, index)};
  Random& random = module.random;
  const unsigned budget = choose_budget(random);
  for (const FeatureOdds& odds : feature_odds) {
    const uint64_t one_in = budget <= tiny_budget ? odds.in_tiny : odds.in_others;
    if (one_in != 0 && random.one_in(one_in)) module.enable(odds.feature);
  }
  module.widths.resize(random.between(1, 3));
  for (unsigned& width : module.widths) width = choose_width(module);

  gen::FunctionWriter writer(module, "@f", 0);
  writer.may_return_early = true;
  std::string parameter_list;
  const std::vector<RegisterValue> parameters = add_parameters(writer, budget, parameter_list);
  // A parameter that nothing uses is left so.
  const gen::FunctionWriter::Mark after_parameters = writer.mark();
  gen::write_statements(writer, budget);
  const gen::Type result = writer.result_type.value_or(writer.gathering_type(after_parameters));
  writer.emit("ret {:t}", writer.gather(after_parameters, result));
  const char* extension = result.width < 32 ? random.pick(std::array{"", "", "zeroext ", "signext "}) : "";

  std::string text;
  for (int64_t count = random.between(fewest_inputs, most_inputs); count > 0; --count) {
    text += format_arguments(choose_arguments(parameters, module.constants, random));
  }
  fmt::format_to(std::back_inserter(text), "{}\n{}define {}{} @f({}) {{\n{}}}\n", module.globals, module.functions,
                 extension, result, parameter_list, writer.body());
  for (const std::string& declaration : module.declarations) (text += '\n') += declaration;
  return text;
}

}  // namespace lockstep::fuzz
