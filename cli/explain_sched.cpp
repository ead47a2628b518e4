#include <fmt/core.h>

#include <algorithm>

#include "backend/aarch64/dialect.hpp"
#include "backend/aarch64/relocations.hpp"
#include "backend/aarch64/scheduling.hpp"
#include "backend/ir/text/parser.hpp"
#include "backend/mc/assembler/assembler.hpp"
#include "backend/mc/encode.hpp"
#include "backend/mc/print.hpp"
#include "backend/mir/text/printer.hpp"
#include "backend/pipeline/slice.hpp"
#include "backend/sched/explain/account.hpp"
#include "backend/sched/explain/listing.hpp"
#include "backend/sched/scheduler.hpp"
#include "backend/support/file.hpp"
#include "cli/commands.hpp"
#include "cli/scheduling_flags.hpp"
#include "cli/target.hpp"
#include "fuzz/checks/words/samples.hpp"

namespace lockstep::cli {
namespace {

using tables::TargetTables;

struct ScheduleSettings {
  std::string input = "-";
  std::string output = "-";
  std::string language;
  std::string format;
  std::string function;
  std::string block;
  std::string stage = "both";
  std::string features;
  bool global_isel = false;
  bool as_written = false;
  bool instruction_info = false;
  bool all_forms = false;
  pipeline::Options options;
};

void add_flags(Flags& flags, ScheduleSettings& settings) {
  flags.add("file", settings.input, "IR, MIR or assembly; standard input by default");
  flags.add("-o", settings.output, "Output file; standard output by default");
  flags.add_choice("-x", settings.language, {"ir", "mir", "asm"},
                   "Input language; by default from the name or the text");
  flags.add_choice("--format", settings.format, {"text", "html", "dot"},
                   "Text, a timeline or a Graphviz graph; by default from the output's name");
  flags.add("--mcpu", settings.options.cpu, "Processor to schedule for");
  flags.add("--mattr", settings.features, "Features to turn on or off, such as -fuse-aes");
  flags.add("--function", settings.function, "Only this function, of IR");
  flags.add("--block", settings.block, "Only this block: bb.N of IR, or a label of assembly");
  flags.add_choice("--stage", settings.stage, {"before", "after", "both"}, "Of IR: before allocation, or after it");
  flags.add("--global-isel", settings.global_isel, "Select with GlobalISel");
  flags.add("--as-written", settings.as_written, "Show the timeline of the source order, and no decisions");
  flags.add("--instruction-info", settings.instruction_info, "Of assembly: only list each instruction's timing");
  flags.add("--all-forms", settings.all_forms, "The same for a sample of every instruction form, with no input");
  flags.add_examples(
      "  lockstep explain sched -mcpu=cortex-a53 loop.s\n"
      "  lockstep explain sched -mcpu=cyclone program.ll --function f -o timeline.html\n"
      "  lockstep explain sched loop.s --format dot | dot -Tsvg > graph.svg");
}

/// Collects the regions that were asked for, in one of the three formats.
class ScheduleExplainer final : public sched::Observer {
 public:
  using Describe = std::function<std::string(const mir::Function&, mir::InstructionId)>;

  /// `listing` is null for IR.
  ScheduleExplainer(const ScheduleSettings& settings, const sched::Listing* listing, Describe describe)
      : settings_(settings), listing_(listing), describe_(std::move(describe)) {}

  void scheduled(const sched::RegionReport& report) override {
    const mir::BlockId id = report.region.block;
    const std::string block = listing_ != nullptr ? listing_->labels[id] : fmt::format("bb.{}", id.index);
    const std::string_view stage = report.is_allocated ? "after" : "before";
    if (!settings_.block.empty() && block != settings_.block) return;
    std::string place = block.empty() ? "" : block + ": ";
    if (listing_ == nullptr) {
      if (!settings_.function.empty() && report.function.name != settings_.function) return;
      if (settings_.stage != "both" && settings_.stage != stage) return;
      place = fmt::format("{}, {}, {} allocation: ", report.function.name, block, stage);
    }

    std::vector<std::string> lines;
    for (const mir::InstructionId each : report.region.instructions) lines.push_back(describe_(report.function, each));
    const std::string title = fmt::format("{}{} instructions on {}", place, lines.size(), settings_.options.cpu);
    const sched::Account account(report, title, std::move(lines), settings_.as_written);
    if (settings_.format == "text") append_text(account, out_);
    if (settings_.format == "html") append_page(account, out_);
    if (settings_.format == "dot") append_graph(account, count_, out_);
    ++count_;
  }

  std::string finish() const {
    if (count_ == 0) {
      const bool is_narrowed = !settings_.function.empty() || !settings_.block.empty() || settings_.stage != "both";
      throw InputError(
          fmt::format("no region of two or more instructions was scheduled{}",
                      is_narrowed ? " there; leave out --function, --block and --stage to see them all" : ""));
    }
    if (settings_.format == "dot") return fmt::format("{}{}{}", sched::graph_start, out_, sched::graph_end);
    if (settings_.format == "text") return out_;
    const std::string title = "Schedule of " + (settings_.input == "-" ? "standard input" : settings_.input);
    return fmt::format("{}{}{}", sched::page_start(title), out_, sched::page_end);
  }

 private:
  const ScheduleSettings& settings_;
  const sched::Listing* listing_;
  Describe describe_;
  std::string out_;
  size_t count_ = 0;
};

/// As assembly if it has become that, and otherwise as MIR without its notes.
std::string describe_instruction(const mir::Names& names, const mir::Function& function, mir::InstructionId id) {
  const std::span<const mir::Operand> operands = function.operands(id);
  mc::Inst inst{function.instructions[id].opcode};
  bool is_final = names.tables[inst.opcode].size != 0;
  for (size_t index = 0; is_final && index < operands.size(); ++index) {
    const bool is_register = operands[index].kind == mir::Operand::Kind::Physical;
    is_final = is_register || operands[index].kind == mir::Operand::Kind::Immediate;
    inst.operands[index] = is_register ? operands[index].index : operands[index].value;
  }
  std::string text = is_final ? mc::to_text(names.tables, inst) : mir::print_instruction(function, id, names);
  std::ranges::replace(text, '\t', ' ');
  return text.substr(0, text.rfind(" :: "));
}

std::string explain_ir(const ScheduleSettings& settings, SourceFile source, const TargetTables& tables) {
  pipeline::Input input = settings.input.ends_with(".bc") ? pipeline::read_input(settings.input, false)
                                                          : pipeline::parse_input(std::move(source));
  const auto is_wanted = [&](const ir::Function& each) { return input.module.name(each) == settings.function; };
  if (!settings.function.empty() && std::ranges::none_of(input.module.functions, is_wanted))
    throw InputError(fmt::format("the file defines no function '{}'", settings.function));
  ScheduleExplainer explainer(settings, nullptr, [&](const mir::Function& function, mir::InstructionId id) {
    return describe_instruction({input.module, tables}, function, id);
  });
  pipeline::Options options = settings.options;
  options.scheduling.observer = &explainer;
  compile_slice(input, {}, pipeline::Target(tables), options);
  return explainer.finish();
}

std::string explain_listing(const ScheduleSettings& settings, sched::Listing listing,
                            const sched::Processor& processor) {
  if (!settings.function.empty()) throw InputError("assembly has no functions; choose a label with --block");
  ScheduleExplainer explainer(settings, &listing,
                              [&](const mir::Function&, mir::InstructionId id) { return listing.lines[id]; });
  sched::Options options = settings.options.scheduling;
  options.after_allocation = true;
  options.observer = &explainer;
  // There is only one pass here, so either flag gives its direction.
  if (!options.direction_after) options.direction_after = options.direction_before;
  schedule_after_allocation(listing.function, processor,
                            aarch64::scheduling_conventions(aarch64::Machine(processor.tables)), options);
  return explainer.finish();
}

sched::Listing assemble(const SourceFile& source, const TargetTables& tables, const TargetFlags& target) {
  const mc::Assembled result = mc::assemble(source, tables, aarch64::dialect(),
                                            [&] { return mc::make_text_streamer(tables, aarch64::object_format()); },
                                            {.include_dirs = target.include_dirs()});
  if (result.failed) throw InputError(result.diagnostics);
  return sched::read_listing(result.output, tables);
}

sched::Listing sample_every_form(const TargetTables& tables) {
  constexpr int max_tries = 100;
  const fuzz::Sampler sampler(tables);
  sched::Listing listing;
  listing.start_block("");
  for (const tables::Opcode form : sampler.forms()) {
    Random random(form.index);
    for (int tries = 0; tries < max_tries; ++tries) {
      const mc::Inst inst = sampler.random_inst(form, random);
      const std::optional<uint32_t> word = mc::try_encode(tables, inst);
      if (!word || mc::find_unpredictable(tables, form, *word) != nullptr) continue;
      listing.add(tables, inst, mc::to_text(tables, inst));
      break;
    }
  }
  return listing;
}

std::string list_timings(const sched::Listing& listing, const sched::Processor& processor) {
  std::string text = fmt::format("uops  latency  throughput  {:<20} instruction\n", "record");
  for (const mir::InstructionId id : listing.lines.ids()) {
    const tables::Opcode opcode = listing.function.instructions[id].opcode;
    const tables::TimingRow& timing = processor.timing(opcode, listing.function.operands(id));
    const std::string_view writes = processor.tables[timing.source];
    text += fmt::format("{:4} {:8} {:11.2f}  {:<20} {:<32}  // {}\n", timing.micro_operations,
                        std::ranges::max(processor.writes(timing), {}, &tables::WriteRow::latency).latency,
                        processor.reciprocal_throughput(timing), processor.tables.name(opcode), listing.lines[id],
                        writes.empty() ? "(default)" : writes);
  }
  return text;
}

bool is_assembly(const ScheduleSettings& settings, const SourceFile& source) {
  if (!settings.language.empty()) return settings.language == "asm";
  const auto is_named = [&](std::string_view ending) { return settings.input.ends_with(ending); };
  if (is_named(".ll") || is_named(".bc") || is_named(".mir")) return false;
  const std::string_view text = source.text();
  return is_named(".s") || is_named(".S") || (!text.starts_with("define ") && text.find("\ndefine ") == text.npos);
}

std::string explain(const ScheduleSettings& settings, TargetFlags& target) {
  const TargetTables& tables = target.tables();
  const tables::MachineModelRow* model = sched::find_model(tables, settings.options.cpu);
  if (model == nullptr) {
    throw InputError(
        fmt::format("the processor '{}' has no scheduling model; define it with ProcessorModel", settings.options.cpu));
  }
  const sched::Processor processor(tables, *model, settings.options.match.features);
  if (settings.all_forms) return list_timings(sample_every_form(tables), processor);

  SourceFile source = SourceFile::read(settings.input);
  if (!is_assembly(settings, source)) {
    if (settings.instruction_info) throw InputError("--instruction-info reads assembly; compile the IR with llc first");
    return explain_ir(settings, std::move(source), tables);
  }
  sched::Listing listing = assemble(source, tables, target);
  return settings.instruction_info ? list_timings(listing, processor)
                                   : explain_listing(settings, std::move(listing), processor);
}

}  // namespace

int explain_sched_command(Flags& flags) {
  ScheduleSettings settings;
  add_flags(flags, settings);
  SchedulingFlags scheduling(flags);
  TargetFlags target(flags);
  flags.parse();
  if (settings.format.empty())
    settings.format = settings.output.ends_with(".html") ? "html" : settings.output.ends_with(".dot") ? "dot" : "text";
  if (settings.format != "text" && (settings.instruction_info || settings.all_forms))
    throw InputError("--instruction-info and --all-forms write only text");

  pipeline::Options& options = settings.options;
  if (settings.global_isel) options.selector = pipeline::Selector::GlobalISel;
  options.scheduling = scheduling.options();
  options.cpu = target.tables()[sched::find_processor(target.tables(), options.cpu).name];
  options.match.features = tables::select_features(target.tables(), options.cpu, settings.features);
  options.scheduling.features = options.match.features;
  write_file(settings.output, explain(settings, target));
  return 0;
}

}  // namespace lockstep::cli
