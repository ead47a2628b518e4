#include "fuzz/outside/culprit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "fuzz/outside/batch.hpp"
#include "fuzz/triage/lines.hpp"
#include "fuzz/triage/shape.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

/// More than any combiner has.
constexpr unsigned most_rules = 1024;
/// Until this release the flags' names have "helper" in them.
constexpr unsigned first_release_without_helpers = 17;

Compilation compile(const Compiler& compiler, const Program& program) {
  return run_compiler(compiler, write_alone(program.file, compiler.dialect).value_or(""), compiler.limits.seconds);
}

/// The least number in (low, high] for which `holds`, given that it does for `high` and not for `low`.
unsigned bisect(unsigned low, unsigned high, const std::function<bool(unsigned)>& holds) {
  while (high - low > 1) {
    const unsigned middle = (low + high) / 2;
    (holds(middle) ? high : low) = middle;
  }
  return high;
}

/// From lines such as "BISECT: running pass (7) Type Promotion on function (f)".
std::vector<std::string> list_passes(std::string_view log) {
  constexpr std::string_view marker = "BISECT: running pass (";
  std::vector<std::string> passes;
  for (const std::string_view line : split_lines(log)) {
    if (!line.starts_with(marker)) continue;
    const size_t start = std::min(line.find(") "), line.size() - 2) + 2;
    passes.emplace_back(line.substr(start, line.rfind(" on ") - start));
  }
  return passes;
}

bool is_part_of_selection(std::string_view pass) {
  return has_any(lower_case(pass), {"isel", "instruction selection", "irtranslator", "legalizer"});
}

Compiler without_rules(const Compiler& llc, std::string_view combiner, unsigned first, unsigned last) {
  std::string flag = fmt::format("-aarch64{}combiner{}-disable-rule={}", combiner,
                                 llc.release < first_release_without_helpers ? "helper" : "", first);
  if (last != first) flag += fmt::format("-{}", last);
  return llc.with_flags({lower_case(flag)});
}

std::string find_rule(const Compiler& llc, std::string_view combiner, const Program& program,
                      oracle::Emulator& emulator) {
  const auto is_right_without = [&](unsigned first, unsigned last) {
    return !judge_alone(program, compile(without_rules(llc, combiner, first, last), program), emulator).mismatch;
  };
  if (!is_right_without(0, most_rules - 1)) return "";
  const unsigned rule = bisect(0, most_rules, [&](unsigned count) { return is_right_without(0, count - 1); }) - 1;
  return is_right_without(rule, rule) ? fmt::format("rule {} of LLVM {}'s {}Combiner", rule, llc.release, combiner)
                                      : "";
}

}  // namespace

bool miscompiles(const Compiler& compiler, const Program& program, oracle::Emulator& emulator) {
  const Judgement verdict = judge_alone(program, compile(compiler, program), emulator);
  return verdict.failed() && is_wrong_code(verdict.mismatch->kind);
}

bool behave_alike(const Compiler& one, const Compiler& other, const Program& program, oracle::Emulator& emulator) {
  constexpr size_t compared_inputs = 128;
  Program varied{program.file};
  const std::vector<uint64_t> failing = program.file.inputs.front().registers;
  const ArgumentLayout layout = lay_out_arguments(program.file.module, program.file.entry);
  for (Random random(0); varied.file.inputs.size() < compared_inputs;) {
    varied.file.inputs.push_back({choose_arguments(layout, failing, random)});
  }
  varied.references = interpret_inputs(varied.file);
  const auto results = [&](const Compiler& compiler) {
    std::vector<ir::WideInt> values;
    const bool has_wrong_code = miscompiles(compiler, program, emulator);
    for (size_t index = 0; has_wrong_code && index < compared_inputs; ++index) {
      if (varied.references[index].interpretation.outcome != oracle::Outcome::Value) continue;
      const oracle::CallResult result = emulator.call(prepare_call(varied.file, varied.file.inputs[index], emulator));
      values.push_back(returned_value(varied.file, result.registers));
    }
    return values;
  };
  const std::vector<ir::WideInt> expected = results(other);
  return !expected.empty() && results(one) == expected;
}

std::string find_guilty_pass(const Compiler& llc, const Program& program, oracle::Emulator& emulator) {
  const auto limited = [&](int limit) { return llc.with_flags({fmt::format("-opt-bisect-limit={}", limit)}); };
  const auto fails_within = [&](unsigned limit) {
    return miscompiles(limited(static_cast<int>(limit)), program, emulator);
  };
  const std::vector<std::string> passes = list_passes(compile(limited(-1), program).run.errors);
  const unsigned selected = passes.rend() - std::find_if(passes.rbegin(), passes.rend(), is_part_of_selection);
  if (selected == passes.size() || fails_within(selected)) return "";
  return fmt::format("the pass '{}'", passes[bisect(selected, passes.size(), fails_within) - 1]);
}

std::string find_guilty_rule(const Compiler& llc, const Program& program, oracle::Emulator& emulator) {
  if (llc.mode != LlcMode::GlobalISel) return find_rule(llc, "O0PreLegalizer", program, emulator);
  // The later combiner comes first: an earlier rule that is also needed only prepares the ground. It is tried alone
  // if it can be, since some rules are in both.
  const Compiler later_only = without_rules(llc, "PreLegalizer", 0, most_rules - 1);
  const bool needs_earlier = !miscompiles(later_only, program, emulator);
  const std::string rule = find_rule(needs_earlier ? llc : later_only, "PostLegalizer", program, emulator);
  return rule.empty() && needs_earlier ? find_rule(llc, "PreLegalizer", program, emulator) : rule;
}

std::string find_broken_invariant(const Compiler& llc, const Program& program) {
  constexpr std::string_view pass_marker = "# After ";
  constexpr std::string_view complaint_marker = "*** Bad machine code: ";
  const std::string errors = compile(llc.with_flags({"-verify-machineinstrs"}), program).run.errors;
  std::string_view pass;
  for (std::string_view line : split_lines(errors)) {
    if (line.starts_with(pass_marker)) pass = line.substr(pass_marker.size());
    if (!line.starts_with(complaint_marker)) continue;
    line.remove_prefix(complaint_marker.size());
    return reports::printable(
        fmt::format("bad machine code after '{}': {}", pass, line.substr(0, line.find_last_not_of("*. ") + 1)));
  }
  return "";
}

}  // namespace lockstep::fuzz
