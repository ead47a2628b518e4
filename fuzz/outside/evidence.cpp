#include "fuzz/outside/evidence.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "backend/pipeline/builtin_tables.hpp"
#include "backend/pipeline/compile.hpp"
#include "backend/support/source.hpp"
#include "fuzz/outside/diagnosis.hpp"
#include "fuzz/triage/lines.hpp"
#include "fuzz/triage/shape.hpp"
#include "oracle/decoders/decoder.hpp"
#include "oracle/emulator/qemu.hpp"
#include "oracle/tools/elf_code.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

constexpr size_t most_disassembled_words = 2000;

std::string disassemble(const std::string& object) try {
  const std::unique_ptr<oracle::Decoder> decoder = oracle::open_capstone();
  std::string text;
  for (const oracle::CodeRun& run : oracle::read_code("case.o", object)) {
    decoder->start(run.words);
    for (size_t index = 0; index < std::min(run.words.size(), most_disassembled_words); ++index) {
      const std::string_view instruction = decoder->read(index);
      text += fmt::format("\t{:<40}// {:#x}: {:08x}{}\n",
                          instruction.empty() ? fmt::format(".inst {:#x}", run.words[index]) : instruction,
                          run.address + 4 * index, run.words[index],
                          std::ranges::count(run.relocated, index) != 0 ? ", relocated" : "");
    }
  }
  return text;
} catch (const InputError&) {
  return "";
}

/// The instructions, labels and data, without the directives and comments around them.
std::string essentials(std::string_view assembly) {
  std::string text;
  for (const std::string_view whole : split_lines(assembly)) {
    std::string_view line = whole.substr(0, whole.find("//"));
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    const bool is_data = has_any(line, {"word\t", "\t.byte", "\t.inst"});
    if (line.empty() || line.starts_with(".Lfunc_") || (line.starts_with("\t.") && !is_data)) continue;
    text.append(line) += '\n';
  }
  return text;
}

/// Whether both of our selectors give the value that the compiler did. They share nothing with it but the emulator.
bool is_seconded(const Program& program, const Mismatch& mismatch, oracle::Emulator& emulator) try {
  static const pipeline::Target target(pipeline::builtin_tables());
  return std::ranges::all_of(
      std::array{pipeline::Selector::GlobalISel, pipeline::Selector::SelectionDag}, [&](auto selector) {
        emulator.load(pipeline::compile(program.file.module, target, {.selector = selector, .level = 0}));
        const std::optional<Mismatch> own = compare_loaded(program.file, program.references, emulator, false);
        return own && own->kind == mismatch.kind && own->input == mismatch.input && own->actual == mismatch.actual;
      });
} catch (const std::exception&) {
  return false;
}

void add_opinion(const oracle::SecondOpinion& opinion, Finding& finding) {
  finding.confirmed = opinion.standing == oracle::SecondOpinion::Standing::Agrees;
  finding.confirmation = opinion.remark;
}

std::string name_files(std::string command) {
  for (const auto& [place, name] : {std::pair{std::string_view("{in}"), "case.ll"}, {"{out}", "case.o"}}) {
    for (size_t at = 0; (at = command.find(place)) != std::string::npos;) command.replace(at, place.size(), name);
  }
  return command;
}

void add_command(const Compiler& compiler, Finding& finding) {
  finding.details.push_back({"command", name_files(compiler.command)});
  finding.details.push_back(
      {"versions",
       fmt::format("{}; Unicorn {}", compiler.version.empty() ? compiler.name + ", version unknown" : compiler.version,
                   oracle::unicorn_version())});
}

std::string_view detail(const Finding& finding, std::string_view label) {
  const auto found = std::ranges::find(finding.details, label, &reports::Detail::label);
  return found == finding.details.end() ? std::string_view() : found->text;
}

std::string fenced(std::string_view language, std::string_view text) {
  std::string fence = "```";
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fmt::format("\n{0}{1}\n{2}{3}{0}\n", fence, language, text, text.ends_with('\n') ? "" : "\n");
}

/// A compiler's words must not become Markdown or HTML.
std::string quoted_code(std::string text) {
  std::ranges::replace(text, '`', '\'');
  std::ranges::replace(text, '\n', ' ');
  return '`' + text + '`';
}

}  // namespace

oracle::SecondOpinion ask_qemu(const Program& program, const Mismatch& mismatch, oracle::Emulator& emulator) {
  return oracle::repeat_under_qemu(
      emulator.record(prepare_call(program.file, program.file.inputs[mismatch.input], emulator)));
}

Finding make_failure(const Compiler& compiler, const Program& program, const Judgement& verdict) {
  const Mismatch& mismatch = *verdict.mismatch;
  Finding finding{.kind = mismatch.kind,
                  .compiler = compiler.command,
                  .cause = mismatch.cause,
                  .summary = mismatch.summary,
                  .family = compiler.family(),
                  .modes = {compiler.command}};
  if (is_wrong_code(mismatch.kind) && verdict.joint_case.empty()) {
    finding.summary.insert(0, fmt::format("f({}): ", fmt::join(program.file.inputs[mismatch.input].registers, ", ")));
  }
  if (!mismatch.expected.empty()) finding.details = {{"expected", mismatch.expected}, {"actual", mismatch.actual}};
  if (!verdict.joint_case.empty()) finding.example = {"case.ll", verdict.joint_case};
  if (!verdict.output.empty()) finding.details.push_back({"output", verdict.output});
  if (verdict.opinion) {
    add_opinion(*verdict.opinion, finding);
    finding.details.push_back(
        {"not repeated", fmt::format("The compiler got the module right when it was asked again. wrong.o is its first "
                                     "object, in which f is {}.",
                                     verdict.wrong_symbol)});
    finding.files.push_back({"wrong.o", verdict.company->object});
    add_command(compiler, finding);
  }
  return finding;
}

Examination examine_case(const Compiler& compiler, const Case& input, const Program& program,
                         oracle::Emulator& emulator) {
  const ir::Module& module = program.file.module;
  const double seconds = compiler.seconds_for(input.text);
  std::string text(module.source->text());
  // Without a target, a command such as plain `llc` would compile for the host.
  if (module.triple.empty() && compiler.mode == LlcMode::None) text.insert(0, ir::print_target(target_triple));
  Compilation compilation;
  const bool is_readable = !ir::is_beyond(module, compiler.dialect);
  if (is_readable) compilation = run_compiler(compiler, text, seconds);
  const bool exited = compilation.run.ending == oracle::LimitedRun::Ending::Exited;
  const bool is_refused = exited && !compilation.run.succeeded() && diagnose_breakdown(compilation).line != 0;
  if (!is_readable || is_refused) {
    const std::optional<std::string> rewritten = write_alone(program.file, compiler.dialect);
    if (!rewritten) return {{Mismatch{.cause = "too_new_for_compiler"}}};
    text = *rewritten;
    compilation = run_compiler(compiler, text, seconds);
  }
  const Judgement verdict = judge_alone(program, compilation, emulator);
  if (!verdict.failed()) return {verdict};

  Finding finding = make_failure(compiler, program, verdict);
  finding.example = input;
  if (input.text.find(joint_mark) != std::string::npos) finding.cause += only_jointly;
  const bool has_wrong_code = is_wrong_code(finding.kind);
  if (has_wrong_code) {
    const oracle::SecondOpinion opinion = ask_qemu(program, *verdict.mismatch, emulator);
    if (opinion.standing == oracle::SecondOpinion::Standing::Differs)
      return {{Mismatch{.cause = "contradicted_by_qemu", .summary = opinion.remark}}};
    add_opinion(opinion, finding);
  }
  if (has_wrong_code && is_seconded(program, *verdict.mismatch, emulator)) {
    finding.details.push_back(
        {"seconded", fmt::format("Lockstep's own code does the same as that of {}", compiler.command)});
    finding.compiler = finding.family = interpreter_name;
  }
  const std::string assembly = !compilation.run.succeeded() ? ""
                               : compiler.mode == LlcMode::None
                                   ? disassemble(compilation.object)
                                   : run_compiler(compiler.with_flags({"-filetype=asm"}), text, seconds).object;
  if (!assembly.empty()) {
    finding.details.push_back({"assembly", essentials(assembly)});
    finding.files.push_back({"case.s", assembly});
  }
  add_command(compiler, finding);
  return {verdict, std::move(finding)};
}

std::string write_bug_report(const Finding& finding) {
  std::string text = fmt::format("# [AArch64] {}: {}: {}\n\n`case.ll`:\n", quoted_code(finding.family),
                                 is_wrong_code(finding.kind) ? "wrong code" : finding.kind, quoted_code(finding.cause));
  text += fenced("llvm", finding.example.text) + fenced("sh", detail(finding, "command"));
  text += fenced("", finding.summary);
  if (is_wrong_code(finding.kind)) {
    text += fmt::format(
        "\nThe arguments are the whole of x0 onwards, where bits that the ABI leaves open may be set. The "
        "program has no undefined behaviour on them. {}.\n",
        finding.confirmation);
  }
  if (!detail(finding, "assembly").empty()) text += fenced("asm", detail(finding, "assembly"));
  if (!detail(finding, "output").empty()) text += fenced("", detail(finding, "output"));
  return text + fmt::format("\nVersions: {}. Found and reduced by Lockstep.\n",
                            quoted_code(std::string(detail(finding, "versions"))));
}

}  // namespace lockstep::fuzz
