#include "backend/pipeline/compile.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "backend/aarch64/data.hpp"
#include "backend/aarch64/emit.hpp"
#include "backend/aarch64/relocations.hpp"
#include "backend/isel/prepare/prepare.hpp"
#include "backend/isel/prepare/tuning/tune.hpp"
#include "backend/mir/text/printer.hpp"
#include "backend/pipeline/code_map.hpp"
#include "backend/pipeline/passes.hpp"
#include "backend/sched/scheduler.hpp"

namespace lockstep::pipeline {
namespace {

std::unique_ptr<mc::Streamer> make_streamer(const tables::TargetTables& tables, FileType type) {
  if (type == FileType::Object) return mc::make_object_streamer(tables, aarch64::object_format());
  return mc::make_text_streamer(tables, aarch64::object_format());
}

}  // namespace

Target::Target(const tables::TargetTables& tables) : parts_(std::make_unique<Parts>(tables)) {}

Target::~Target() = default;

const tables::TargetTables& Target::tables() const { return parts_->machine.tables; }

Compilation::Compilation(const ir::Module& module, const Target& target, const Options& options)
    : module_(module),
      target_(target.parts()),
      options_(options),
      model_(sched::find_model(target.tables(), options.cpu)),
      streamer_(make_streamer(target.tables(), options.file_type)),
      symbols_(module, options.relocation_model == RelocationModel::Pic, *streamer_) {
  if (!module.source_filename.empty()) streamer_->source_file_name(module.source_filename);
}

void Compilation::run(std::span<const Pass* const> passes, const ir::Function& source, mir::Function& function) const {
  MappedFunction* const mapped = options_.code_map != nullptr ? &options_.code_map->functions.emplace_back() : nullptr;
  const isel::Context context{
      target_.selection.target, module_,        source,
      options_.level != 0,      options_.match, mapped != nullptr ? &mapped->rewrites : nullptr};
  const Job job{function, context, target_, options_, symbols_, model_};
  function.name = module_.name(source);
  mir::VerifiedFlow flow;
  for (const Pass* pass : passes) {
    if (options_.pass_observer != nullptr) options_.pass_observer->before(pass->name, function);
    try {
      pass->run(job);
    } catch (const InputError& error) {
      if (!error.diagnostics().front().file.empty()) throw;
      throw InputError(module_.diagnose(module_[source.global].position, error.diagnostics().front().message));
    }
    if (options_.pass_observer != nullptr) options_.pass_observer->after(pass->name, function);
    if (options_.verify) verify(*pass, function, flow);
    if (mapped != nullptr && pass->gives == mir::Stage::Selected) map_silent_rules(function, target_.machine, *mapped);
  }
}

void Compilation::verify(const Pass& pass, const mir::Function& function, mir::VerifiedFlow& flow) const {
  const tables::TargetTables& tables = target_.machine.tables;
  const std::optional<mir::Fault> fault = mir::find_fault(function, pass.gives, tables, target_.rules, &flow);
  if (!fault) return;
  std::string message = fmt::format("bad machine code after {} in '{}'", pass.name, function.name);
  if (fault->block) message += fmt::format(", bb.{}", fault->block.index);
  message += ": " + fault->message;
  if (fault->instruction) message += "\n  " + mir::print_instruction(function, fault->instruction, {module_, tables});
  throw std::logic_error(message);
}

void Compilation::emit(const ir::Function& source, const mir::Function& function) {
  const bool comments = options_.comments && options_.file_type == FileType::Assembly;
  std::vector<mc::Place> places;
  const mc::SymbolId symbol = symbols_.of(source.global);
  aarch64::emit_function(function, source, target_.machine,
                         {module_, symbols_, *streamer_, comments, options_.code_map != nullptr ? &places : nullptr});
  if (options_.code_map == nullptr) return;
  map_code(function, source, *streamer_->layout().place(symbol), places, options_.code_map->functions.back());
}

std::string Compilation::finish() {
  aarch64::emit_data(module_, symbols_, *streamer_);
  std::string output = streamer_->finish();
  if (streamer_->errors().empty()) return output;
  const mc::StreamError& error = streamer_->errors().front();
  throw InputError(module_.diagnose(ir::Position(error.origin), error.message));
}

std::string compile(ir::Module module, const Target& target, const Options& options) {
  isel::prepare(module);
  if (options.level != 0) isel::tune(module);
  const std::vector<const Pass*> passes = choose_passes(all_passes(), mir::Stage::Empty, options);
  Compilation compilation(module, target, options);
  for (const ir::Function& source : module.functions) {
    if (!compilation.defines(source)) continue;
    mir::Function function;
    compilation.run(passes, source, function);
    compilation.emit(source, function);
  }
  return compilation.finish();
}

}  // namespace lockstep::pipeline
