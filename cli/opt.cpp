#include <fmt/core.h>

#include "backend/aarch64/costs.hpp"
#include "backend/ir/passes/pipeline.hpp"
#include "backend/ir/text/parser.hpp"
#include "backend/ir/text/printer.hpp"
#include "backend/support/file.hpp"
#include "cli/commands.hpp"

namespace lockstep::cli {
namespace {

struct OptFlags {
  std::string input = "-";
  std::string output = "-";
  std::string pipeline;
  std::string triple;
  bool writes_text = false;
  bool disable_output = false;
  bool verify_each = false;
  bool debug_pass_manager = false;
  bool print_after_all = false;
  bool time_passes = false;
  bool print_passes = false;
};

OptFlags parse_flags(Flags& flags) {
  OptFlags given;
  flags.add("input", given.input, "IR text or bitcode; - is standard input");
  flags.add("-o", given.output, "Where to write the result; - is standard output");
  flags.add("-p,--passes", given.pipeline, "The passes to run, separated by commas");
  flags.add("--mtriple", given.triple, "The triple to give the module");
  flags.add("-S", given.writes_text, "Write text, which is the only form that is written");
  flags.add("--disable-output", given.disable_output, "Write nothing");
  flags.add("--verify-each", given.verify_each, "Verify the module after each pass");
  flags.add("--debug-pass-manager", given.debug_pass_manager, "Say which passes and analyses run");
  flags.add("--print-after-all", given.print_after_all, "Print the module after each pass");
  flags.add("--time-passes", given.time_passes, "Print the CPU time of each pass");
  flags.add("--print-passes", given.print_passes, "List the passes");
  flags.add_examples("lockstep opt -S -passes=mem2reg,instsimplify,dce program.ll");
  flags.parse();
  return given;
}

void say(std::string_view line) { fmt::print(stderr, "{}\n", line); }

}  // namespace

int opt_command(Flags& flags) {
  const OptFlags given = parse_flags(flags);
  if (given.print_passes) {
    for (const auto& [name, summary] : ir::list_passes()) fmt::print("{:<22}{}\n", name, summary);
    return 0;
  }
  const std::vector<std::string> names = ir::parse_pipeline(given.pipeline);
  if (!ir::is_supported_triple(given.triple)) {
    throw InputError(fmt::format("the target '{}' is not supported; use aarch64-linux-gnu", given.triple));
  }
  ir::Module module = ir::read_module(given.input);
  if (!given.triple.empty()) module.triple = given.triple;

  ir::PassOptions options{.respect_optnone = true, .verify_each = given.verify_each, .print = say};
  if (given.debug_pass_manager) options.log = say;
  options.after_pass = [&](std::string_view pass, double seconds) {
    if (given.print_after_all) say(fmt::format("; *** IR Dump After {} ***\n{}", pass, ir::print_module(module)));
    if (given.time_passes) say(fmt::format("{:9.4f} s  {}", seconds, pass));
  };
  ir::run_passes(module, names, aarch64::Costs(), options);
  if (!given.disable_output) write_file(given.output, ir::print_module(module));
  return 0;
}

}  // namespace lockstep::cli
