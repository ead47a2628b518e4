#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "backend/support/file.hpp"
#include "backend/tblgen/emit/files.hpp"
#include "backend/tblgen/emit/generators.hpp"
#include "backend/tblgen/model/encoding_faults.hpp"
#include "backend/tblgen/records/dump.hpp"
#include "cli/commands.hpp"

namespace lockstep::cli {
namespace {

using tblgen::Records;
using tblgen::Writer;

struct Action {
  std::string flag;
  std::string help;
  std::function<void(const Records&, const Writer&)> run;
  bool chosen = false;
};

void require_target(const Records& records) {
  if (records.derived_from("Instruction").empty() && records.derived_from("Register").empty())
    throw InputError("the file defines no Instruction and no Register; name the root file of a target");
}

// The tables allow a conflict, so that the gate can show what it does; a decoder must not be written with one.
void refuse_decoding_conflicts(const Records& records) {
  tblgen::Model model(records);
  tblgen::build_instruction_set(model);
  std::vector<Diagnostic> errors;
  for (const tblgen::EncodingFault& fault : tblgen::find_decoding_conflicts(model)) {
    if (fault.diagnostic.severity == Severity::Error) errors.push_back(fault.diagnostic);
  }
  if (!errors.empty()) throw InputError(std::move(errors));
}

// The first is the default.
std::vector<Action> all_actions() {
  std::vector<Action> actions = {
      {"--print-records", "Print every class and def (the default)", tblgen::print_records},
      {"--dump-json", "Print every def as JSON", tblgen::dump_json},
      {"--null-backend", "Only read the description", [](const Records&, const Writer&) {}},
  };
  for (const tblgen::Generator& generator : tblgen::generators) {
    actions.push_back({fmt::format("--{}", generator.flag), fmt::format("Generate {}", generator.summary),
                       [&generator](const Records& records, const Writer& write) {
                         require_target(records);
                         if (generator.flag == "gen-disassembler") refuse_decoding_conflicts(records);
                         write(tblgen::generate(tblgen::build_tables(records).tables, generator));
                       }});
  }
  return actions;
}

const Action& chosen_action(const std::vector<Action>& actions) {
  const Action* chosen = nullptr;
  for (const Action& action : actions) {
    if (!action.chosen) continue;
    if (chosen != nullptr)
      throw InputError(fmt::format("{} and {} each make an output; give one", chosen->flag, action.flag));
    chosen = &action;
  }
  return chosen == nullptr ? actions.front() : *chosen;
}

}  // namespace

int tblgen_command(Flags& flags) {
  std::string input = "-";
  std::string output = "-";
  std::string dependency_file;
  tblgen::ReadOptions options;
  bool only_if_changed = false;
  bool no_unused_warnings = false;
  flags.add("file", input, "The root .td file");
  flags.add("-I", options.include_directories, "A folder to search for included files");
  flags.add("-D", options.macros, "A name to define for #ifdef");
  flags.add("-o", output, "The output file");
  flags.add("-d", dependency_file, "Write here a Makefile rule that lists the included files");
  flags.add("--write-if-changed", only_if_changed, "Leave the output file alone if its text would not change");
  flags.add("--no-warn-on-unused-template-args", no_unused_warnings, "Say nothing of unused template arguments");
  std::vector<Action> actions = all_actions();
  for (Action& action : actions) flags.add(action.flag, action.chosen, action.help);
  flags.add_examples(
      "  lockstep tblgen -I td td/aarch64/AArch64.td --dump-json\n"
      "  lockstep tblgen -I td td/aarch64/AArch64.td -gen-emitter -o AArch64GenMCCodeEmitter.inc");
  flags.parse();
  const Action& action = chosen_action(actions);
  if (!dependency_file.empty() && output == "-") throw InputError("-d needs -o, which names the target of the rule");

  const Records records = Records::read(input, options);
  if (!no_unused_warnings) std::ranges::for_each(records.warnings(), report);
  tblgen::write_output(output, only_if_changed ? tblgen::Rewrite::IfChanged : tblgen::Rewrite::Always,
                       [&](const Writer& write) { action.run(records, write); });
  if (!dependency_file.empty()) write_file(dependency_file, tblgen::dependency_rule(output, records));
  return 0;
}

}  // namespace lockstep::cli
