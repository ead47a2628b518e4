// What a compiler is, and what IR it reads. llc says its version; any other is asked to compile a few small modules.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "backend/ir/text/printer.hpp"
#include "backend/support/diagnostic.hpp"
#include "fuzz/outside/compiler.hpp"
#include "oracle/emulator/emulator.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

constexpr size_t shown_error_bytes = 600;
constexpr unsigned first_opaque_release = 15;
constexpr std::string_view least_module = "define i32 @f(i32 %x) {\n  ret i32 %x\n}\n";
constexpr std::string_view opaque_pointer_module = "define ptr @f(ptr %x) {\n  ret ptr %x\n}\n";

/// Something that a release was the first to read. Few compilers will fail on it for another reason.
struct Novelty {
  unsigned release;
  std::string_view instruction;
  std::string_view declaration;
};

constexpr Novelty novelties[] = {
    {22, "%a = alloca i32\n  call void @llvm.lifetime.start.p0(ptr %a)", "declare void @llvm.lifetime.start.p0(ptr)"},
    {20, "%a = icmp samesign eq i32 %x, 0", ""},
    {19, "%a = trunc nuw i32 %x to i8", ""},
    {18, "%a = zext nneg i32 %x to i64", ""},
    {17, "call nofpclass(nan) float @llvm.fabs.f32(float 0.0)", "declare float @llvm.fabs.f32(float)"},
    {16, "call void @llvm.donothing() memory(none)", "declare void @llvm.donothing()"},
};

[[noreturn]] void refuse(std::string_view flag, std::string_view given, std::string_view problem) {
  throw InputError(reports::printable(fmt::format("{} '{}': {}", flag, given, problem)));
}

Compilation compile(const Compiler& compiler, std::string_view module) {
  return run_compiler(compiler, ir::print_target(target_triple).append(module), compiler.limits.seconds);
}

/// Empty if it gives an object that defines `f`.
std::string find_problem(const Compilation& result) {
  const std::string errors = result.run.errors.empty() ? "" : ":\n" + result.run.errors.substr(0, shown_error_bytes);
  switch (result.run.ending) {
    case oracle::LimitedRun::Ending::OutOfTime: return "it runs for longer than --compiler-timeout";
    case oracle::LimitedRun::Ending::OutOfMemory: return "it takes more than --compiler-memory";
    case oracle::LimitedRun::Ending::Signalled:
      return "it ends with " + oracle::signal_name(result.run.status) + errors;
    case oracle::LimitedRun::Ending::Exited: break;
  }
  if (result.run.status != 0) return fmt::format("it exits with status {}{}", result.run.status, errors);
  if (result.object.empty()) return "it writes nothing to {out}" + errors;
  try {
    oracle::Emulator emulator;
    emulator.load(result.object);
    return emulator.find_symbol("f") == nullptr ? "its object does not define the function" : "";
  } catch (const oracle::LoadError& error) {
    return fmt::format("its output is of no use: {}", error.what());
  }
}

void require_working(std::string_view flag, std::string_view given, Compiler& compiler) {
  const Compilation result = compile(compiler, least_module);
  compiler.start_seconds = result.run.seconds;
  const std::string problem = find_problem(result);
  if (!problem.empty()) refuse(flag, given, "it cannot compile a function that only returns its argument: " + problem);
}

ir::Dialect find_dialect(const Compiler& compiler) {
  if (!find_problem(compile(compiler, opaque_pointer_module)).empty()) return {ir::Dialect::oldest, true};
  for (const Novelty& novelty : novelties) {
    const std::string module =
        fmt::format("define i32 @f(i32 %x) {{\n  {}\n  ret i32 %x\n}}\n{}\n", novelty.instruction, novelty.declaration);
    if (find_problem(compile(compiler, module)).empty()) return {novelty.release};
  }
  // LLVM 14 can be told to read `ptr`, and then looks like 15.
  return {ir::Dialect::oldest};
}

/// The line of `--version` that has the number, or nothing.
std::string ask_version(std::vector<std::string> words, oracle::ProcessLimits limits) {
  words.emplace_back("--version");
  const std::string banner = oracle::run_limited(words, "", limits).output;
  const size_t word = banner.find(" version ");
  if (word == std::string::npos) return "";
  const size_t start = banner.find_first_not_of(' ', banner.rfind('\n', word) + 1);
  return reports::printable(banner.substr(start, banner.find('\n', word) - start));
}

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

Compiler open_command(const std::string& command, oracle::ProcessLimits limits) {
  constexpr std::string_view flag = "--compiler";
  Compiler compiler{.command = command, .words = oracle::split_command(command), .limits = limits};
  if (command.find("{in}") == std::string::npos || command.find("{out}") == std::string::npos) {
    refuse(flag, command, "the command needs {in} for the IR file and {out} for the object");
  }
  const std::string& program = compiler.words.front();
  if (oracle::find_program(program).empty()) refuse(flag, command, fmt::format("there is no program '{}'", program));
  for (const std::string& word : compiler.words) {
    if (word.starts_with('-') || word.find_first_of("{\n") != std::string::npos) continue;
    compiler.name.append(compiler.name.empty() ? "" : " ").append(base_name(word));
  }
  require_working(flag, command, compiler);
  compiler.dialect = find_dialect(compiler);
  // A stranger may take the flag for the name of a file.
  if (base_name(program).starts_with("llc") || base_name(program).starts_with("clang")) {
    compiler.version = ask_version({program}, limits);
  }
  return compiler;
}

void open_llc(const std::string& given, oracle::ProcessLimits limits, std::vector<Compiler>& compilers) {
  constexpr std::string_view flag = "--llc";
  constexpr std::string_view marker = "LLVM version ";
  Compiler llc{.name = "llc", .limits = limits};
  llc.words = oracle::find_program(given).empty() ? oracle::split_command(given) : std::vector{given};
  if (oracle::find_program(llc.words.front()).empty()) refuse(flag, given, "there is no such program");
  llc.version = ask_version(llc.words, limits);
  const size_t number = llc.version.find(marker);
  if (number == std::string::npos) refuse(flag, given, "its --version names no LLVM version; use --compiler for it");
  llc.release = std::strtoul(llc.version.c_str() + number + marker.size(), nullptr, 10);
  llc.dialect = {std::clamp(llc.release, ir::Dialect::oldest, ir::Dialect::newest), llc.release < first_opaque_release};
  llc.words.insert(llc.words.end(), {"{in}", "-o", "{out}"});

  // With -global-isel-abort=2 it says which functions it left to SelectionDAG, and goes on.
  const std::pair<LlcMode, std::vector<std::string>> modes[] = {
      {LlcMode::SelectionDag, {"-O2"}},
      {LlcMode::GlobalISel, {"-O2", "-global-isel", "-global-isel-abort=2"}},
      {LlcMode::GlobalISelUnoptimised, {"-O0", "-global-isel", "-global-isel-abort=2"}},
      {LlcMode::FastISel, {"-O0", "-fast-isel", "-global-isel=0"}}};
  for (const auto& [mode, flags] : modes) {
    llc.mode = mode;
    compilers.push_back(llc.with_flags(flags).with_flags({fmt::format("-mtriple={}", target_triple), "-filetype=obj"}));
    require_working(flag, given, compilers.back());
  }
}

}  // namespace

std::vector<Compiler> open_compilers(const CompilerChoice& choice) {
  constexpr uint64_t most_seconds = 3600;
  constexpr uint64_t most_mebibytes = uint64_t{1} << 20;
  if (choice.limit_seconds == 0 || choice.limit_seconds > most_seconds) {
    throw InputError(fmt::format("--compiler-timeout takes from 1 to {} seconds", most_seconds));
  }
  if (choice.limit_mebibytes == 0 || choice.limit_mebibytes > most_mebibytes) {
    throw InputError(fmt::format("--compiler-memory takes from 1 to {} MiB", most_mebibytes));
  }
  const oracle::ProcessLimits limits{static_cast<double>(choice.limit_seconds), choice.limit_mebibytes << 20};
  if (!choice.commands.empty()) remove_abandoned_scratch();
  std::vector<Compiler> compilers;
  for (const std::string& program : choice.llc_programs) open_llc(program, limits, compilers);
  for (const std::string& command : choice.commands) compilers.push_back(open_command(command, limits));
  return compilers;
}

}  // namespace lockstep::fuzz
