#include "fuzz/outside/diagnosis.hpp"

#include <cxxabi.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "fuzz/triage/lines.hpp"
#include "fuzz/triage/shape.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

using Ending = oracle::LimitedRun::Ending;
constexpr size_t npos = std::string_view::npos;
constexpr size_t longest_message = 160;
/// Only the end of a flood is read.
constexpr size_t most_read_bytes = 1 << 20;

/// What follows the last `before`, up to one of `enders`.
std::string_view text_after(std::string_view text, std::string_view before, std::string_view enders) {
  const size_t start = text.rfind(before);
  if (start == npos) return {};
  text.remove_prefix(start + before.size());
  return text.substr(0, text.find_first_of(enders));
}

/// The first line that reads as a complaint.
std::string_view find_message(std::string_view errors) {
  for (const std::string_view line : split_lines(errors)) {
    const std::string lower = lower_case(line);
    if (lower.starts_with("please submit") || lower.starts_with("stack dump")) break;
    if (lower.starts_with(' ') || has_any(lower, {"warning:", "remark:"})) continue;
    // Rust gives the place on one line, and the message on the next.
    if (has_any(line, {"panicked at"}) && line.ends_with(':')) {
      const std::string_view rest = errors.substr(line.data() - errors.data());
      return rest.substr(0, rest.find('\n', line.size() + 1));
    }
    if (has_any(lower, {"error", "assert", "unreachable", "panic", "fatal", "exception"})) return line;
  }
  return {};
}

/// Without what differs between the cases of one bug: values, types, paths, names, and the operands of a node.
std::string generalise(std::string_view message) {
  if (const size_t equals = message.find(" = "); equals != npos && has_any(message, {"Cannot select"})) {
    message = message.substr(0, message.find_first_of(" <", equals + 3));
  }
  std::string result;
  while (!message.empty() && result.size() < longest_message) {
    const std::string_view word = message.substr(0, message.find_first_of(" \t\r\n"));
    message.remove_prefix(std::min(message.size(), word.size() + 1));
    const auto varies = [](unsigned char letter) {
      return letter < ' ' || letter > '~' || std::strchr("0123456789/%@|=", letter) != nullptr;
    };
    const size_t name_start = word.find_first_not_of("'\"`(");
    const bool is_entry =
        name_start != npos && word.substr(name_start, word.find_first_of("'\"`):,", name_start) - name_start) == "f";
    if (word.empty() || is_entry || std::ranges::any_of(word, varies)) continue;
    result.append(result.empty() ? "" : " ").append(word);
  }
  return result.substr(0, longest_message);
}

/// The innermost frame of LLVM's stack dump that has a name and is not the runtime's, unless it is only the pass's
/// entry.
std::string find_top_frame(std::string_view errors) {
  for (const std::string_view line : split_lines(errors)) {
    const size_t start = line.find("_Z");
    if (start == npos || !has_any(line, {"0x"})) continue;
    const std::string symbol(line.substr(start, line.find_first_of("+ )", start) - start));
    const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                      std::free);
    if (!name) continue;
    const std::string_view text(name.get(), std::strcspn(name.get(), "(<"));
    if (has_any(text, {"::runOn", "PassManager"})) break;
    if (!has_any(text,
                 {"llvm::sys::", "std::", "llvm::report_", "operator new", "llvm::SmallVectorBase", "CrashRecovery"})) {
      return std::string(text);
    }
  }
  return "";
}

std::string describe_ending(const oracle::LimitedRun& run) {
  switch (run.ending) {
    case Ending::OutOfTime: return "it does not finish";
    case Ending::OutOfMemory: return "it passes its memory limit";
    case Ending::Signalled: return "it ends with " + oracle::signal_name(run.status);
    case Ending::Exited: break;
  }
  return fmt::format("it exits with status {}", run.status);
}

}  // namespace

Breakdown diagnose_breakdown(const Compilation& compilation) {
  const oracle::LimitedRun& run = compilation.run;
  const std::string_view errors =
      std::string_view(run.errors).substr(run.errors.size() - std::min(run.errors.size(), most_read_bytes));
  const bool was_stopped = run.ending == Ending::OutOfTime || run.ending == Ending::OutOfMemory;
  const std::string_view message = was_stopped ? "" : find_message(errors);
  Breakdown breakdown{.function = std::string(text_after(errors, "' on function '@", "'\n"))};

  if (run.ending == Ending::Exited && !has_any(errors, {"Stack dump"})) {
    breakdown.line =
        std::strtoul(std::string(text_after(message, compilation.input_path + ':', ":")).c_str(), nullptr, 10);
  }
  if (breakdown.line != 0) {
    breakdown.mismatch = {.cause = "refused_by_compiler", .summary = reports::printable(message)};
    return breakdown;
  }
  if (has_any(message, {": unable to legalize", ": unable to translate", ": unable to lower", ": unable to map",
                        ": cannot select:"})) {
    breakdown.mismatch = {.cause = std::string(gave_up_counter), .summary = reports::printable(message)};
    return breakdown;
  }

  const std::string ending = describe_ending(run);
  const std::string pass = reports::printable(text_after(errors, "Running pass '", "'\n").substr(0, longest_message));
  std::string cause = generalise(message);
  if (cause.empty()) {
    // Where a loop is interrupted is chance, and so is the signal that a wild pointer draws.
    const std::string frame = was_stopped ? "" : find_top_frame(errors);
    cause = was_stopped || (pass.empty() && frame.empty()) ? ending : "it crashes";
    if (!pass.empty()) cause += fmt::format(" in pass '{}'", pass);
    if (!frame.empty()) cause += ", under " + frame;
    if (pass.empty() && frame.empty()) cause += without_message;
  }
  breakdown.mismatch = {.kind = run.ending == Ending::OutOfTime ? "hang" : "crash", .cause = cause, .summary = cause};
  if (!message.empty())
    breakdown.mismatch.summary = fmt::format("{}: {}", ending, reports::printable(message.substr(0, longest_message)));
  std::ranges::replace(breakdown.mismatch.summary, '\n', ' ');
  return breakdown;
}

std::vector<std::string_view> find_fallbacks(std::string_view errors) {
  std::vector<std::string_view> functions;
  for (const std::string_view line : split_lines(errors)) {
    const std::string_view function = text_after(line, "Instruction selection used fallback path for ", " \r");
    if (!function.empty()) functions.push_back(function);
  }
  return functions;
}

}  // namespace lockstep::fuzz
