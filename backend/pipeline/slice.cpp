#include "backend/pipeline/slice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "backend/ir/text/parser.hpp"
#include "backend/isel/prepare/prepare.hpp"
#include "backend/isel/prepare/tuning/tune.hpp"
#include "backend/mir/text/parser.hpp"
#include "backend/pipeline/passes.hpp"

// A MIR file is the IR just as it was written, then the machine functions. Reading and preparing that text again gives
// every global, block and instruction the number that it had, and keeps every line where it was.

namespace lockstep::pipeline {
namespace {

using mir::Stage;

constexpr std::string_view marker = "--- mir";
constexpr uint64_t format_version = 1;
constexpr std::string_view no_pass = "none";

/// Where the last line that starts with the marker is, if there is one.
size_t find_marker(std::string_view text) {
  const size_t line_end = text.rfind(fmt::format("\n{}", marker));
  if (line_end != std::string_view::npos) return line_end + 1;
  return text.starts_with(marker) ? 0 : std::string_view::npos;
}

const Pass& find_pass(std::string_view name) {
  std::string known;
  for (const Pass& pass : all_passes()) {
    if (pass.name == name) return pass;
    known += fmt::format("{}{}", known.empty() ? "" : ", ", pass.name);
  }
  throw InputError(fmt::format("unknown pass '{}'; the passes are {}", name, known));
}

/// The functions of a module after some pass, or before any.
struct Progress {
  const Pass* last = nullptr;
  IdVector<ir::FunctionId, mir::ParsedFunction> functions;

  Stage stage() const { return last == nullptr ? Stage::Empty : last->gives; }
  std::string_view last_name() const { return last == nullptr ? no_pass : last->name; }
};

const Pass* read_header(mir::Cursor& cursor) {
  cursor.expect(marker);
  const size_t offset = cursor.offset();
  if (cursor.number(UINT32_MAX) != format_version) {
    cursor.fail_at(offset,
                   fmt::format("only version {} of MIR can be read; make the file again from its IR", format_version));
  }
  cursor.end_line();
  cursor.start_line();
  cursor.expect("after:");
  if (cursor.take(no_pass)) return nullptr;
  for (const Pass& pass : all_passes()) {
    if (cursor.take(pass.name)) return &pass;
  }
  cursor.fail(fmt::format("expected the name of a pass, or '{}'", no_pass));
}

bool has_machine_functions(const Input& input) {
  if (!input.machine_text) return false;
  mir::Cursor cursor(*input.machine_text, input.machine_offset);
  return read_header(cursor) != nullptr;
}

Progress read_progress(const Input& input, const Compilation& compilation, const Target& target) {
  Progress progress;
  progress.functions.resize(input.module.functions.size());
  if (!input.machine_text) return progress;

  mir::Cursor cursor(*input.machine_text, input.machine_offset);
  progress.last = read_header(cursor);
  cursor.end_line();
  for (mir::ParsedFunction& parsed :
       parse_functions(cursor, {input.module, target.tables()}, progress.stage(), target.parts().rules)) {
    if (progress.functions[parsed.source].source) cursor.fail_at(parsed.offset, "the function is here twice");
    progress.functions[parsed.source] = std::move(parsed);
  }
  for (const ir::FunctionId id : input.module.functions.ids()) {
    if (progress.stage() == Stage::Empty || progress.functions[id].source || !compilation.defines(input.module[id]))
      continue;
    cursor.fail_at(input.machine_offset, fmt::format("the IR defines '{}', and no machine function has that name",
                                                     input.module.name(input.module[id])));
  }
  return progress;
}

void require_stage(const Pass& pass, Stage needed, const Pass* last) {
  if (needed == (last == nullptr ? Stage::Empty : last->gives)) return;
  const std::string state =
      last == nullptr ? "IR that no pass has run on" : fmt::format("MIR from after '{}'", last->name);
  throw InputError(fmt::format(
      "cannot start at '{}' with {}; make the input with -stop-before or -stop-after at that pass", pass.name, state));
}

/// The place in the pass list that a pair of flags names, or null.
const Pass* find_bound(const std::string& before, const std::string& after, std::string_view verb) {
  if (!before.empty() && !after.empty())
    throw InputError(fmt::format("give -{0}-before or -{0}-after, not both", verb));
  if (before.empty() && after.empty()) return nullptr;
  return &find_pass(before.empty() ? after : before);
}

std::vector<const Pass*> plan_named(const std::vector<std::string>& names, const Pass* last) {
  std::vector<const Pass*> passes;
  for (const std::string& name : names) {
    if (name == no_pass) continue;
    passes.push_back(&find_pass(name));
    require_stage(*passes.back(), passes.back()->needs, std::exchange(last, passes.back()));
  }
  return passes;
}

std::vector<const Pass*> plan(const Slice& slice, const Progress& progress, Options options) {
  const Pass* start = find_bound(slice.start_before, slice.start_after, "start");
  const Pass* stop = find_bound(slice.stop_before, slice.stop_after, "stop");
  if (!slice.run_passes.empty()) {
    if (start != nullptr || stop != nullptr) throw InputError("-run-pass cannot be given with a -start or -stop flag");
    return plan_named(slice.run_passes, progress.last);
  }

  const std::span<const Pass> all = all_passes();
  const Pass* first = progress.last == nullptr ? all.data() : progress.last + 1;
  if (start != nullptr) {
    const bool is_after = slice.start_before.empty();
    require_stage(*start, is_after ? start->gives : start->needs, progress.last);
    first = is_after ? start + 1 : start;
    options.selector = start == all.data() ? Selector::GlobalISel : Selector::SelectionDag;
  }
  std::vector<const Pass*> passes = choose_passes({first, all.data() + all.size()}, progress.stage(), options);
  if (stop == nullptr) return passes;
  auto last = std::ranges::find(passes, stop);
  if (last == passes.end()) {
    throw InputError(fmt::format(
        "cannot stop at '{}', which would not run; check -global-isel, the level and where it starts", stop->name));
  }
  passes.erase(slice.stop_before.empty() ? last + 1 : last, passes.end());
  return passes;
}

std::string print_header(const ir::Module& module, std::string_view last_pass) {
  const std::string_view text = module.source->text();
  return fmt::format("{}{}{} {}\nafter: {}\n", text, text.empty() || text.ends_with('\n') ? "" : "\n", marker,
                     format_version, last_pass);
}

}  // namespace

Input parse_input(SourceFile source) {
  Input input;
  if (const size_t offset = find_marker(source.text()); offset == std::string_view::npos) {
    input.module = ir::parse_module(std::move(source));
  } else {
    input.module = ir::parse_module(SourceFile(source.name(), std::string(source.text().substr(0, offset))));
    input.machine_text = std::make_shared<SourceFile>(std::move(source));
    input.machine_offset = offset;
  }
  isel::prepare(input.module);
  return input;
}

Input read_input(const std::string& path, bool may_be_mir) {
  if (may_be_mir) return parse_input(SourceFile::read(path));
  Input input{ir::read_module(path)};
  isel::prepare(input.module);
  return input;
}

std::string compile_slice(Input& input, const Slice& slice, const Target& target, const Options& options) {
  // Machine functions may have been made at any level, and so may refer to what tuning adds.
  if (options.level != 0 || has_machine_functions(input)) isel::tune(input.module);
  Compilation compilation(input.module, target, options);
  Progress progress = read_progress(input, compilation, target);
  const std::vector<const Pass*> passes = plan(slice, progress, options);
  const bool stops = slice.stops();
  std::string text =
      stops ? print_header(input.module, passes.empty() ? progress.last_name() : passes.back()->name) : "";

  for (const ir::FunctionId id : input.module.functions.ids()) {
    const ir::Function& source = input.module[id];
    if (!compilation.defines(source)) continue;
    mir::Function function = std::move(progress.functions[id].function);
    try {
      compilation.run(passes, source, function);
      if (!stops) compilation.emit(source, function);
    } catch (const std::logic_error& error) {
      // The verifier cannot know all that a pass assumes, such as which generic instructions are legal.
      if (progress.stage() == Stage::Empty) throw;
      const std::string message = fmt::format("the passes cannot take this function: {}", error.what());
      throw InputError(input.machine_text->diagnose(progress.functions[id].offset, message));
    }
    if (stops) mir::print_function(function, {input.module, target.tables()}, slice.simplify_mir, text += '\n');
    // The output grows into the memory that this frees. Any later function may name a block whose address is taken.
    if (!compilation.has_addressed_blocks(source)) input.module[id].release_code();
  }
  return stops ? text : compilation.finish();
}

}  // namespace lockstep::pipeline
