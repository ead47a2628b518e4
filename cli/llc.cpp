#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "backend/ir/text/parser.hpp"
#include "backend/pipeline/pass_report.hpp"
#include "backend/pipeline/slice.hpp"
#include "backend/sched/processor.hpp"
#include "backend/support/file.hpp"
#include "cli/commands.hpp"
#include "cli/scheduling_flags.hpp"
#include "cli/target.hpp"
#include "fuzz/checks/schedule.hpp"

namespace lockstep::cli {
namespace {

struct CompileSettings {
  std::string input = "-";
  std::string output;
  std::string language;
  std::string level = "2";
  std::string triple;
  std::string features;
  std::string architecture;
  bool global_isel = false;
  std::string global_isel_abort;
  std::string file_type = "asm";
  std::string relocation_model;
  std::string match_table = "nested";
  uint64_t register_limit = 0;
  bool verify_schedules = false;
  bool time_passes = false;
  bool statistics = false;
  bool print_after_all = false;
  pipeline::Slice slice;
  pipeline::Options options;
};

void add_flags(Flags& flags, CompileSettings& settings) {
  flags.add("input", settings.input, "IR text, bitcode or MIR");
  flags.add("-o", settings.output, "Output file; by default the input's name with .s, .o or .mir");
  flags.add_choice("-x", settings.language, {"ir", "mir"}, "Input language; by default mir for a .mir file");
  flags.add_choice("-O", settings.level, {"0", "1", "2", "3"}, "Optimisation level");
  flags.add("--mtriple", settings.triple, "An AArch64 Linux or ELF triple");
  flags.add_choice("--march", settings.architecture, {"aarch64", "arm64"}, "No effect: there is one architecture");
  flags.add("--mcpu", settings.options.cpu, "Processor to schedule for");
  flags.add("--mattr", settings.features, "Features to turn on or off, such as +crc");
  flags.add("--global-isel", settings.global_isel, "Select with GlobalISel, as -O0 does; =0 for SelectionDAG");
  flags.add_choice("--global-isel-abort", settings.global_isel_abort, {"0", "1", "2"},
                   "No effect: a selector never falls back to the other");
  flags.add_choice("--filetype", settings.file_type, {"asm", "obj", "null"}, "Assembly text, an ELF object or nothing");
  flags.add_choice("--relocation-model", settings.relocation_model, {"static", "pic"},
                   "pic for a shared library; the default for IR made with -fPIC");
  flags.add_choice("--match-table", settings.match_table,
                   {tables::match_layout_names.begin(), tables::match_layout_names.end()},
                   "Layout of the selector's table");
  flags.add("--register-limit", settings.register_limit, "Allocate only this many registers of each bank");
  flags.add("--asm-verbose", settings.options.comments, "Note each instruction's IR line, metadata and rule");
  flags.add("--verify-machineinstrs", settings.options.verify, "Run the machine verifier after each pass");
  flags.add("--verify-misched", settings.verify_schedules, "Check that scheduling keeps every dependence");
  flags.add("--time-passes", settings.time_passes, "Print the time of each pass");
  flags.add("--stats", settings.statistics, "Print counts of instructions, blocks and spills");
  flags.add("--print-after-all", settings.print_after_all, "Print each function after each pass");
  flags.add("--start-before", settings.slice.start_before, "Resume MIR at this pass");
  flags.add("--start-after", settings.slice.start_after, "Resume MIR after this pass");
  flags.add("--stop-before", settings.slice.stop_before, "Write the MIR that this pass would get");
  flags.add("--stop-after", settings.slice.stop_after, "Write the MIR that this pass gives");
  flags.add_list("--run-pass", settings.slice.run_passes, "Run just these passes, and write MIR");
  flags.add("--simplify-mir", settings.slice.simplify_mir, "Leave out of MIR what can be inferred");
  flags.add_examples(
      "  lockstep llc -O2 -filetype=obj program.ll -o program.o\n"
      "  lockstep llc -global-isel -stop-after=legalizer program.ll -o -");
}

pipeline::Options make_options(const CompileSettings& settings, const Flags& flags,
                               const tables::TargetTables& tables) {
  pipeline::Options options = settings.options;
  options.level = settings.level[0] - '0';
  const bool global_isel = flags.given("--global-isel") ? settings.global_isel : options.level == 0;
  options.selector = global_isel ? pipeline::Selector::GlobalISel : pipeline::Selector::SelectionDag;
  options.file_type = settings.file_type == "asm" ? pipeline::FileType::Assembly : pipeline::FileType::Object;
  options.register_limit = std::min<uint64_t>(settings.register_limit, UINT8_MAX);
  const auto& layouts = tables::match_layout_names;
  options.match.layout =
      static_cast<tables::MatchLayout>(std::ranges::find(layouts, settings.match_table) - layouts.begin());
  const std::string_view cpu = tables[sched::find_processor(tables, options.cpu).name];
  options.match.features = tables::select_features(tables, cpu, settings.features);
  options.scheduling.features = options.match.features;
  return options;
}

/// Clang records -fPIC in one module flag, and -fPIE in that and another.
bool is_for_shared_library(const ir::Module& module) {
  const auto has_flag = [&](std::string_view name) {
    return std::ranges::any_of(module.metadata, [&](const ir::MetadataNode& node) {
      return module.text(node.text).find(name) != std::string_view::npos;
    });
  };
  return has_flag(R"(!"PIC Level")") && !has_flag(R"(!"PIE Level")");
}

bool may_be_mir(const CompileSettings& settings) {
  if (!settings.language.empty()) return settings.language == "mir";
  const pipeline::Slice& slice = settings.slice;
  return settings.input.ends_with(".mir") || !slice.start_before.empty() || !slice.start_after.empty() ||
         !slice.run_passes.empty();
}

std::string output_path(const CompileSettings& settings) {
  if (!settings.output.empty()) return settings.output;
  std::string_view stem = settings.input;
  const bool is_mir = stem.ends_with(".mir");
  // A default name must never be that of the input.
  if (stem == "-" || (is_mir && settings.slice.stops())) return "-";
  if (is_mir || stem.ends_with(".ll") || stem.ends_with(".bc")) stem = stem.substr(0, stem.rfind('.'));
  return fmt::format("{}.{}", stem, settings.slice.stops() ? "mir" : settings.file_type == "asm" ? "s" : "o");
}

}  // namespace

int llc_command(Flags& flags) {
  CompileSettings settings;
  add_flags(flags, settings);
  SchedulingFlags scheduling_flags(flags);
  TargetFlags target_flags(flags);
  flags.parse();
  if (!ir::is_supported_triple(settings.triple)) {
    throw InputError(fmt::format("the triple '{}' is not supported; use aarch64-linux-gnu", settings.triple));
  }

  settings.options.scheduling = scheduling_flags.options();
  const pipeline::Target target(target_flags.tables());
  pipeline::Options options = make_options(settings, flags, target.tables());
  pipeline::Input input = pipeline::read_input(settings.input, may_be_mir(settings));
  if (settings.relocation_model.empty() ? is_for_shared_library(input.module) : settings.relocation_model == "pic") {
    options.relocation_model = pipeline::RelocationModel::Pic;
  }
  pipeline::PassReport report({input.module, target.tables()}, settings.print_after_all, settings.slice.simplify_mir);
  if (settings.time_passes || settings.statistics || settings.print_after_all) options.pass_observer = &report;
  fuzz::ScheduleVerifier verifier(target.tables(), options.pass_observer);
  if (settings.verify_schedules) options.pass_observer = &verifier;

  const std::string output = pipeline::compile_slice(input, settings.slice, target, options);
  if (verifier.fault) throw std::logic_error("bad schedule " + verifier.fault->message);
  if (settings.file_type != "null") write_file(output_path(settings), output);
  if (settings.time_passes) fmt::print(stderr, "{}", report.times());
  if (settings.statistics) fmt::print(stderr, "{}", report.statistics());
  return 0;
}

}  // namespace lockstep::cli
