#include "fuzz/checks/program_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "fuzz/reduce/reducer.hpp"

namespace lockstep::fuzz {

ProgramCheck::ProgramCheck(const CheckContext& context) : programs_(context.corpus), target_(context.tables) {}

Case ProgramCheck::shrink(const Case& failing, const StillFails& still_fails) {
  return reduce_program(failing, still_fails);
}

std::optional<std::string> ProgramCheck::compile(const ir::Module& module, const pipeline::Options& options,
                                                 std::vector<Finding>& findings) const {
  const auto fail = [&](const char* kind, std::string_view message, const char* whole) {
    findings.push_back({.kind = kind,
                        .compiler = describe_compiler(options),
                        .cause = cause_of(message),
                        .summary = std::string(message.substr(0, message.find('\n'))),
                        .details = {{"message", whole}}});
    return std::nullopt;
  };
  try {
    return pipeline::compile(module, target_, options);
  } catch (const InputError& error) {
    return fail("refusal", error.diagnostics().front().message, error.what());
  } catch (const std::logic_error& error) {
    return fail("crash", error.what(), error.what());
  }
}

std::string describe_compiler(const pipeline::Options& options) {
  std::string command = fmt::format("lockstep llc -O{} -global-isel={:d}", options.level,
                                    options.selector == pipeline::Selector::GlobalISel);
  if (options.relocation_model == pipeline::RelocationModel::Pic) command += " -relocation-model=pic";
  if (options.register_limit != 0) command += fmt::format(" -register-limit={}", options.register_limit);
  return command;
}

std::string cause_of(std::string_view message) {
  std::string cause(message.substr(0, message.find('\n')));
  if (const size_t function = cause.find(" in '"); function != std::string::npos) {
    cause.erase(function, cause.find(':', function) - function);
  }
  std::erase_if(cause, [](unsigned char character) { return std::isdigit(character) != 0; });
  return cause;
}

void conclude_case(std::vector<Finding> findings, Outcome otherwise, Tally& tally) {
  const bool crashed = std::ranges::count(findings, "crash", &Finding::kind) != 0;
  const Outcome failure = crashed ? Outcome::Crash : Outcome::Disagree;
  tally.record(findings.empty() ? otherwise : failure);
  for (Finding& finding : findings) tally.add(std::move(finding));
}

}  // namespace lockstep::fuzz
