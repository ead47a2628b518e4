#include <fmt/core.h>

#include <cstdio>

#include "backend/ir/text/parser.hpp"
#include "backend/pipeline/compile.hpp"
#include "backend/support/file.hpp"
#include "cli/commands.hpp"
#include "cli/target.hpp"
#include "fuzz/checks/comparison.hpp"
#include "fuzz/checks/trace.hpp"

namespace lockstep::cli {
namespace {

struct RunOptions {
  std::string path;
  std::string function;
  std::vector<std::string> arguments;
  std::string engine;
  std::string object;
  std::string level = "2";
  bool global_isel = false;
  bool trace = false;
  uint64_t max_steps = 100'000'000;
};

RunOptions parse_options(Flags& flags) {
  RunOptions options;
  flags.add("file", options.path, "IR, or - for standard input");
  flags.require("file");
  flags.add("--function", options.function, "The function to run (default: f, or else main)");
  flags.add_list("--args", options.arguments, "The values of x0 onwards, in place of the file's '; args:' lines");
  flags.add_choice("--engine", options.engine, {"interpreter", "unicorn", "both"},
                   "What runs it; 'both' also compares them (default: interpreter, or both if there is code to run)");
  flags.add("--object", options.object, "Run this AArch64 object, which any compiler made of the file");
  flags.add_choice("-O", options.level, {"0", "1", "2", "3"}, "The level to compile at");
  flags.add("--global-isel", options.global_isel, "Select with GlobalISel (default: only at -O0)");
  flags.add("--trace", options.trace, "Print each instruction and its result");
  flags.add("--max-steps", options.max_steps, "Give up after this many IR instructions, or blocks of machine code");
  flags.add_examples(
      "  lockstep run case.ll --args 5,9 --trace\n"
      "  lockstep run case.ll --engine unicorn -O0 --trace\n"
      "  llc -mtriple=aarch64 -filetype=obj case.ll -o case.o && lockstep run case.ll --object case.o");
  flags.parse();
  const bool names_code = !options.object.empty() || flags.given("-O") || flags.given("--global-isel");
  if (options.engine.empty()) options.engine = names_code ? "both" : "interpreter";
  if (names_code && options.engine == "interpreter") {
    throw InputError("the interpreter runs no machine code: give --engine unicorn or --engine both");
  }
  if (!flags.given("--global-isel")) options.global_isel = options.level == "0";
  return options;
}

ir::FunctionId find_entry(const ir::Module& module, const RunOptions& options) {
  const std::string name = options.function.substr(options.function.starts_with('@') ? 1 : 0);
  for (const std::string& candidate : name.empty() ? std::vector<std::string>{"f", "main"} : std::vector{name}) {
    const ir::FunctionId function = module.find_function(candidate);
    if (function && !module[function].is_declaration()) return function;
  }
  throw InputError(Diagnostic{.message = name.empty()
                                             ? "neither '@f' nor '@main' is defined; name a function with --function"
                                             : fmt::format("no function '@{}' is defined", name),
                              .file = module.source->name()});
}

void report_stop(const ir::Module& module, const oracle::Interpretation& result) {
  std::fflush(stdout);
  report(module.diagnose(result.position, fmt::format("{}: {}", describe(result.outcome), result.reason)));
}

int interpret_program(const fuzz::CaseFile& file, const oracle::InterpreterOptions& options) {
  const oracle::Interpretation result = oracle::Interpreter(file.module, options).run_program(file.entry);
  fmt::print("{}", result.output);
  if (result.returned() || result.outcome == oracle::Outcome::Exited) {
    if (result.value.is_zero()) return 0;
    fmt::print(stderr, "exit status {}\n", result.value.to_signed_string());
  } else {
    report_stop(file.module, result);
  }
  return 1;
}

/// Prints one line, such as "unicorn: f(5, 9) = 9". Returns whether the value is as the file expects.
bool print_value(const fuzz::CaseFile& file, const fuzz::Input& input, std::string_view engine,
                 const ir::WideInt* value, std::string_view otherwise) {
  std::string arguments;
  for (const ir::WideInt& argument : fuzz::argument_values(file, input)) {
    (arguments += arguments.empty() ? "" : ", ") += argument.to_unsigned_string();
  }
  const ir::Function& entry = file.module[file.entry];
  std::string outcome = fmt::format(": {}", otherwise);
  if (value != nullptr)
    outcome = file.module.result_type(entry) == ir::type::void_type ? "" : " = " + value->to_unsigned_string();
  const bool as_expected = value != nullptr && (!input.expected || *input.expected == *value);
  if (input.expected && !as_expected)
    outcome += fmt::format(", but the file expects {}", input.expected->to_unsigned_string());
  fmt::print("{}: {}({}){}\n", engine, file.module.name(entry), arguments, outcome);
  return as_expected;
}

bool interpret(const fuzz::CaseFile& file, const fuzz::Input& input, oracle::Interpreter& interpreter) {
  const oracle::Interpretation result = interpreter.run(file.entry, fuzz::argument_values(file, input));
  fmt::print("{}", result.output);
  const bool has_value = result.outcome == oracle::Outcome::Value;
  std::string outcome(describe(result.outcome));
  if (result.returned() && !result.reason.empty()) outcome += fmt::format(" ({})", result.reason);
  const bool passed = print_value(file, input, "interpreter", has_value ? &result.value : nullptr, outcome);
  if (!result.returned()) report_stop(file.module, result);
  return passed;
}

std::string make_object(const fuzz::CaseFile& file, const RunOptions& options, TargetFlags& target) {
  if (!options.object.empty()) return read_file(options.object);
  return pipeline::compile(
      file.module, pipeline::Target(target.tables()),
      {.selector = options.global_isel ? pipeline::Selector::GlobalISel : pipeline::Selector::SelectionDag,
       .level = static_cast<unsigned>(std::stoi(options.level))});
}

bool emulate(const fuzz::CaseFile& file, const RunOptions& options, TargetFlags& target) try {
  const std::string object = make_object(file, options, target);
  oracle::Emulator emulator;
  emulator.load(object);
  bool passed = true;
  for (const fuzz::Input& input : file.inputs) {
    oracle::CallRequest request = fuzz::prepare_call(file, input, emulator);
    request.max_blocks = options.max_steps;
    const oracle::CallResult result =
        options.trace ? fuzz::call_with_trace(emulator, request, target.tables()) : emulator.call(request);
    const ir::WideInt value = fuzz::returned_value(file, result.registers);
    passed &= print_value(file, input, "unicorn", result.ending == oracle::CallEnding::Returned ? &value : nullptr,
                          result.problem);
  }
  if (options.engine != "both") return passed;
  const auto mismatch =
      fuzz::compare_object(file, fuzz::interpret_inputs(file, {.fuel = options.max_steps}), object, emulator);
  if (mismatch && !mismatch->kind.empty())
    fmt::print("{} on input {}: {}\n", mismatch->kind, mismatch->input + 1, mismatch->summary);
  return passed && !mismatch;
} catch (const oracle::LoadError& error) {
  throw InputError(Diagnostic{.message = error.what(), .file = options.object.empty() ? options.path : options.object});
}

}  // namespace

int run_command(Flags& flags) {
  TargetFlags target(flags);
  const RunOptions options = parse_options(flags);
  fuzz::CaseFile file{.module = ir::read_module(options.path)};
  file.entry = find_entry(file.module, options);
  oracle::InterpreterOptions interpreter_options{.fuel = options.max_steps};
  if (options.trace) interpreter_options.trace = fuzz::print_interpreter_steps(file.module);

  const bool is_program = file.module.name(file.module[file.entry]) == "main" && options.arguments.empty();
  if (is_program && options.engine == "interpreter") return interpret_program(file, interpreter_options);
  file.inputs =
      options.arguments.empty()
          ? fuzz::read_inputs(file.module, file.entry)
          : std::vector{fuzz::parse_input(fuzz::lay_out_arguments(file.module, file.entry), options.arguments)};
  bool passed = true;
  if (options.engine != "unicorn") {
    oracle::Interpreter interpreter(file.module, interpreter_options);
    for (const fuzz::Input& input : file.inputs) passed &= interpret(file, input, interpreter);
  }
  if (options.engine != "interpreter") passed &= emulate(file, options, target);
  return passed ? 0 : 1;
}

}  // namespace lockstep::cli
