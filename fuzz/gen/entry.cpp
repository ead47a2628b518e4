#include "fuzz/gen/entry.hpp"

#include <algorithm>
#include <array>

#include "backend/support/bits.hpp"
#include "fuzz/gen/case_file.hpp"
#include "oracle/interpreter/interpreter.hpp"

namespace lockstep::fuzz::gen {
namespace {

constexpr int64_t fewest_inputs = 8;
constexpr int64_t most_inputs = 24;
constexpr int64_t tries_per_input = 4;
constexpr unsigned register_width = 64;
constexpr std::array extension_spellings = {"", "zeroext ", "signext "};

/// Clang never writes `signext i1`, and compilers disagree on what it promises.
Extension choose_extension(ModuleWriter& module, unsigned width) {
  if (!module.has(Feature::Extensions) || module.random.one_in(3)) return Extension::None;
  return width == 1 || module.random.one_in(2) ? Extension::Zero : Extension::Sign;
}

}  // namespace

void EntryWriter::add_parameter(unsigned width) {
  const size_t count = divide_up(width, register_width);
  const size_t first = align_up(registers_.size(), count);
  if (first + count > max_argument_registers) return;
  const Extension extension = width < register_width ? choose_extension(module, width) : Extension::None;
  registers_.resize(first + count);
  registers_.back() = {static_cast<unsigned>(width - register_width * (count - 1)), extension};
  const Value value = new_value(integer(width));
  fmt::format_to(std::back_inserter(parameter_list_), "{}{} {}{}", parameter_list_.empty() ? "" : ", ", value.type,
                 extension_spellings[static_cast<size_t>(extension)], value);
  derivations.record_parameter(value, first);
  publish(value);
}

std::vector<uint64_t> EntryWriter::choose_input() {
  std::vector<uint64_t> arguments = choose_arguments(registers_, module.constants, random);
  for (int goals = random.pick(std::array{0, 0, 1, 1, 1, 2}); goals > 0; --goals) {
    derivations.steer(arguments, module.constants, random);
  }
  std::ranges::transform(registers_, arguments, arguments.begin(), extend_as_promised);
  return arguments;
}

std::optional<std::string> EntryWriter::finish(Value result) {
  if (!result.type.is_integer() || result.type.width > 2 * register_width) {
    const Mark before = mark();
    publish(result);
    result = gather(before, gathering_type(before));
  }
  emit("ret {:t}", result);
  const Extension extension = result.type.width < 32 ? choose_extension(module, result.type.width) : Extension::None;
  std::string code =
      fmt::format("{}\n{}define {}{} @f({}) {{\n{}}}\n", module.globals, module.functions,
                  extension_spellings[static_cast<size_t>(extension)], result.type, parameter_list_, body());
  for (const std::string& declaration : module.declarations) (code += '\n') += declaration;

  std::string inputs;
  int64_t wanted = random.between(fewest_inputs, most_inputs);
  if (!module.is_partial) {
    for (; wanted > 0; --wanted) inputs += format_arguments(choose_input());
    return inputs + code;
  }
  const CaseFile file = parse_case_file("case.ll", code);
  oracle::Interpreter interpreter(file.module);
  for (int64_t tries = wanted * tries_per_input; tries > 0 && wanted > 0; --tries) {
    const Input input{choose_input()};
    const oracle::Outcome outcome = interpreter.run(file.entry, argument_values(file, input)).outcome;
    if (outcome != oracle::Outcome::Value && outcome != oracle::Outcome::Aborted) continue;
    inputs += format_arguments(input.registers);
    --wanted;
  }
  return inputs.empty() ? std::nullopt : std::optional(inputs + code);
}

}  // namespace lockstep::fuzz::gen
