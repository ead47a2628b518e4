#include "fuzz/gen/program.hpp"

#include <array>

#include "fuzz/gen/entry.hpp"
#include "fuzz/gen/statements.hpp"
#include "fuzz/gen/tiny.hpp"

namespace lockstep::fuzz {
namespace gen {
namespace {

constexpr int64_t most_parameters = 8;

struct FeatureOdds {
  Feature feature;
  /// It is enabled in one program out of this many, or in none for zero.
  uint64_t in_tiny;
  uint64_t in_others;
};

constexpr FeatureOdds feature_odds[] = {
    {Feature::Division, 3, 3},    {Feature::Intrinsics, 2, 3}, {Feature::Idioms, 2, 2},
    {Feature::Poison, 3, 3},      {Feature::OddWidths, 2, 3},  {Feature::WideIntegers, 6, 5},
    {Feature::Floats, 5, 3},      {Feature::Quads, 6, 4},      {Feature::Memory, 8, 2},
    {Feature::LargeFrames, 0, 6}, {Feature::Atomics, 24, 8},   {Feature::Aggregates, 24, 5},
    {Feature::Branches, 3, 2},    {Feature::Loops, 24, 3},     {Feature::Switches, 16, 5},
    {Feature::Calls, 12, 3},      {Feature::Pressure, 0, 10},  {Feature::Hints, 24, 8},
    {Feature::Extensions, 3, 2},  {Feature::Vectors, 8, 5},
};

/// The instructions that the statements of `f` may take. Gathering their results adds more.
unsigned choose_budget(Random& random) {
  const uint64_t percentile = random.below(100);
  if (percentile < 60) return random.between(3, 28);
  return percentile < 94 ? random.between(25, 60) : random.between(61, 200);
}

unsigned choose_width(ModuleWriter& module) {
  Random& random = module.random;
  if (module.has(Feature::WideIntegers) && random.one_in(2)) {
    if (random.one_in(100)) return random.between(257, 600);
    if (random.one_in(5)) return random.one_in(2) ? 64 * random.between(3, 4) : random.between(129, 256);
    return module.has(Feature::OddWidths) || random.one_in(3) ? random.between(65, 127) : 128;
  }
  if (module.has(Feature::OddWidths) && !random.one_in(3)) {
    return random.one_in(2) ? random.between(1, 63)
                            : random.pick(std::array{2, 2, 3, 4, 7, 9, 15, 17, 24, 31, 33, 48, 63});
  }
  return random.pick(std::array{8, 16, 32, 32, 32, 64, 64, 64});
}

void choose_features(ModuleWriter& module, bool is_tiny, FeatureSet excluded) {
  for (const FeatureOdds& odds : feature_odds) {
    const uint64_t one_in = is_tiny ? odds.in_tiny : odds.in_others;
    if (one_in != 0 && module.random.one_in(one_in)) module.enable(odds.feature);
  }
  module.features &= ~excluded;
  module.enable(Feature::Arithmetic);
  module.widths.resize(module.random.between(1, is_tiny ? 2 : 3));
  for (unsigned& width : module.widths) width = choose_width(module);
}

void add_parameters(EntryWriter& writer, int64_t most) {
  Random& random = writer.random;
  for (int64_t count = random.between(random.one_in(3) ? 1 : 2, most); count > 0; --count) {
    const unsigned width = random.pick(writer.module.widths);
    // A narrow value that is cut from a whole register has noise above it wherever a compiler keeps it.
    const unsigned whole = width <= 32 ? 32 : 64;
    writer.add_parameter(width > max_arithmetic_width || random.one_in(8) ? whole : width);
  }
}

Value write_body(EntryWriter& writer, bool is_tiny) {
  if (is_tiny) {
    add_parameters(writer, writer.random.one_in(4) ? 3 : 2);
    return write_tiny_body(writer);
  }
  add_parameters(writer, writer.random.pick(std::array<int64_t, 4>{2, 3, 4, most_parameters}));
  writer.may_return_early = true;
  // A parameter that nothing uses is left so.
  const FunctionWriter::Mark after_parameters = writer.mark();
  write_statements(writer, choose_budget(writer.random));
  return writer.gather(after_parameters, writer.result_type.value_or(writer.gathering_type(after_parameters)));
}

}  // namespace
}  // namespace gen

std::string generate_program(uint64_t seed, uint64_t index, const ProgramOptions& options) {
  Random random(seed, index);
  const bool is_tiny = random.one_in(3) || options.profile == Profile::Tiny;
  for (;;) {
    gen::ModuleWriter module{.random = Random(random.next()), .llvm_version = options.llvm_version};
    gen::choose_features(module, is_tiny, options.excluded);
    gen::EntryWriter writer(module);
    if (auto text = writer.finish(gen::write_body(writer, is_tiny))) return std::move(*text);
  }
}

}  // namespace lockstep::fuzz
