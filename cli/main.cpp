#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <span>
#include <string_view>
#include <vector>

#include "backend/support/diagnostic.hpp"
#include "backend/support/spelling.hpp"
#include "cli/colour.hpp"
#include "cli/commands.hpp"

namespace lockstep::cli {
namespace {

constexpr int bad_usage = 2;
// The commands that stand in for LLVM's tools exit as those do.
constexpr int llvm_bad_usage = 1;
constexpr int internal_error = 70;

struct Command {
  std::string_view name;
  int (*run)(Flags&);
  int bad_input_status;
  std::string_view summary;
};

const std::vector<Command> commands = {
    {"check", check_command, bad_usage, "Run the gate: every quick check, seeded and bounded"},
    {"fuzz", fuzz_command, bad_usage, "Run a campaign against our backend or another compiler"},
    {"minimise", minimise_command, bad_usage, "Drop the programs that a campaign's corpus can do without"},
    {"sweep", sweep_command, bad_usage, "Check every 32-bit instruction word"},
    {"match", match_command, bad_usage, "Compare match-table layouts and count their checks"},
    {"report", report_command, bad_usage, "Merge shards and runs, and compare them with a baseline"},
    {"prove", prove_command, bad_usage, "Prove the selection rules with Z3"},
    {"mutate", mutate_command, bad_usage, "Plant faults in the description, and count those that the checks find"},
    {"replay", replay_command, bad_usage, "Run stored cases again"},
    {"reduce", reduce_command, bad_usage, "Shrink a failing case"},
    {"run", run_command, bad_usage, "Run a function in the interpreter or under Unicorn"},
    {"explain", explain_command, bad_usage, "Say why a word decodes, or a line assembles, as it does"},
    {"explain isel", explain_isel_command, bad_usage, "Say why each selection rule won or lost"},
    {"explain sched", explain_sched_command, bad_usage, "Show, cycle by cycle, what the scheduler does and why"},
    {"lint", lint_command, bad_usage, "Find faults in a target description"},
    {"init", init_command, bad_usage, "Copy the description into a folder, to be edited"},
    {"tblgen", tblgen_command, llvm_bad_usage, "Read TableGen, and print records or generated tables"},
    {"mc", mc_command, llvm_bad_usage, "Assemble or disassemble"},
    {"llc", llc_command, llvm_bad_usage, "Compile LLVM IR"},
    {"opt", opt_command, llvm_bad_usage, "Run passes on LLVM IR"},
};

const Command* find_command(std::string_view name) {
  const auto command = std::ranges::find(commands, name, &Command::name);
  return command == commands.end() ? nullptr : &*command;
}

void print_help(std::FILE* stream) {
  fmt::print(stream, "Usage: lockstep COMMAND [FLAGS]\n\nCommands:\n");
  for (const Command& command : commands) fmt::print(stream, "  {:<14}{}\n", command.name, command.summary);
  fmt::print(stream,
             "\n'lockstep COMMAND --help' describes one, with examples. 'lockstep --version' gives the version.\n");
}

int refuse_command(std::string_view name) {
  NearestName nearest(name);
  for (const Command& command : commands) nearest.offer(command.name);
  const std::string hint =
      nearest.best().empty() ? "'lockstep --help' lists them" : fmt::format("did you mean '{}'?", nearest.best());
  print_coloured(stderr, render({.message = fmt::format("unknown command '{}'; {}", name, hint), .file = "lockstep"}));
  return bad_usage;
}

int run(const Command& command, std::span<char* const> arguments) {
  try {
    Flags flags(command.name, command.summary, arguments);
    return command.run(flags);
  } catch (const HelpShown&) {
    return 0;
  } catch (const InputError& error) {
    print_coloured(stderr, error.what());
    return command.bad_input_status;
  }
}

int dispatch(std::span<char* const> arguments) {
  if (arguments.empty()) {
    print_help(stderr);
    return bad_usage;
  }
  const std::string_view name = arguments.front();
  if (name == "help" && arguments.size() > 1) {
    std::string flag = "--help";
    std::vector<char*> asked(arguments.begin() + 1, arguments.end());
    asked.push_back(flag.data());
    return dispatch(asked);
  }
  if (name == "help" || name == "--help" || name == "-help" || name == "-h") {
    print_help(stdout);
    return 0;
  }
  if (name == "--version" || name == "-version") {
    fmt::print("lockstep {}\n", LOCKSTEP_VERSION);
    return 0;
  }
  if (const Command* command =
          arguments.size() > 1 ? find_command(fmt::format("{} {}", name, arguments[1])) : nullptr) {
    return run(*command, arguments.subspan(2));
  }
  const Command* command = find_command(name);
  return command == nullptr ? refuse_command(name) : run(*command, arguments.subspan(1));
}

}  // namespace
}  // namespace lockstep::cli

int main(int count, char** arguments) {
  try {
    return lockstep::cli::dispatch(std::span(arguments, count).subspan(1));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "lockstep: internal error: %s\n", error.what());
    return lockstep::cli::internal_error;
  }
}
