#include "fuzz/outside/culprit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "fuzz/outside/batch.hpp"
#include "fuzz/triage/shape.hpp"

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
  for (size_t at = 0; (at = log.find(marker, at)) != std::string_view::npos; ++at) {
    const std::string_view line = log.substr(at, log.find('\n', at) - at);
    const size_t start = std::min(line.find(") "), line.size() - 2) + 2;
    passes.emplace_back(line.substr(start, line.rfind(" on ") - start));
  }
  return passes;
}

bool is_part_of_selection(std::string pass) {
  for (char& letter : pass) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return std::ranges::any_of(std::array{"isel", "instruction selection", "irtranslator", "legalizer"},
                             [&](const char* word) { return pass.find(word) != std::string::npos; });
}

}  // namespace

bool miscompiles(const Compiler& compiler, const Program& program, oracle::Emulator& emulator) {
  const Verdict verdict = judge_alone(program, compile(compiler, program), emulator);
  return verdict.failed() && is_wrong_code(verdict.mismatch->kind);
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
  // The latest comes first: an earlier rule that is also needed only prepares the ground.
  const std::vector<std::string_view> combiners = llc.mode == LlcMode::GlobalISel
                                                      ? std::vector<std::string_view>{"PostLegalizer", "PreLegalizer"}
                                                      : std::vector<std::string_view>{"O0PreLegalizer"};
  for (const std::string_view combiner : combiners) {
    std::string flag = fmt::format("-aarch64{}combiner{}-disable-rule", combiner,
                                   llc.release < first_release_without_helpers ? "helper" : "");
    for (char& letter : flag) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    const auto is_right_without = [&](unsigned first, unsigned last) {
      const std::string rules = first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
      return !judge_alone(program, compile(llc.with_flags({fmt::format("{}={}", flag, rules)}), program), emulator)
                  .mismatch;
    };
    if (!is_right_without(0, most_rules - 1)) continue;
    const unsigned rule = bisect(0, most_rules, [&](unsigned count) { return is_right_without(0, count - 1); }) - 1;
    if (is_right_without(rule, rule))
      return fmt::format("rule {} of LLVM {}'s {}Combiner", rule, llc.release, combiner);
  }
  return "";
}

}  // namespace lockstep::fuzz
