#include "fuzz/checks/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "backend/ir/text/printer.hpp"
#include "backend/mc/decode.hpp"
#include "backend/mc/print.hpp"

namespace lockstep::fuzz {
namespace {

std::string describe_changes(const oracle::Registers& before, const oracle::Registers& after) {
  // After a library call, most registers hold new noise. Only its result means anything.
  constexpr size_t most_shown = 3;
  std::vector<std::string> changes;
  for (size_t number = 0; number < after.v.size(); ++number) {
    if (number < after.x.size() && after.x[number] != before.x[number]) {
      changes.push_back(fmt::format("x{}={:#x}", number, after.x[number]));
    }
    if (after.v[number] != before.v[number]) changes.push_back(fmt::format("v{}={:#x}", number, after.v[number]));
  }
  changes.resize(std::min(changes.size(), most_shown));
  if (after.sp != before.sp) changes.push_back(fmt::format("sp={:#x}", after.sp));
  if (after.flags != before.flags) changes.push_back(fmt::format("nzcv={:04b}", after.flags >> 28));
  std::string text;
  for (const std::string& change : changes) text += (text.empty() ? "  // " : " ") + change;
  return text;
}

std::string disassemble(const mc::InstructionSet& set, uint32_t word) {
  mc::Inst inst;
  if (mc::decode(set, word, inst) == mc::DecodeStatus::Invalid) return fmt::format(".inst {:#010x}", word);
  std::string text = mc::to_text(set, inst);
  std::ranges::replace(text, '\t', ' ');
  return text;
}

}  // namespace

std::function<void(const oracle::TraceStep&)> print_interpreter_steps(const ir::Module& module) {
  std::map<ir::FunctionId, IdVector<ir::InstructionId, std::string>> texts;
  return [&module, texts](const oracle::TraceStep& step) mutable {
    const auto [function, is_new] = texts.try_emplace(step.function);
    if (is_new) function->second = ir::print_instructions(module, module[step.function]);
    fmt::print("{:{}}{}{}{}\n", "", 2 * (step.depth + 1), function->second[step.instruction],
               step.result.empty() ? "" : "  ; ", step.result);
  };
}

oracle::CallResult call_with_trace(oracle::Emulator& emulator, oracle::CallRequest request,
                                   const mc::InstructionSet& set) {
  // An instruction's line waits for the next step, which shows its effect.
  std::string line;
  oracle::Registers before;
  const auto finish_line = [&](const oracle::Registers& after) {
    if (!line.empty()) fmt::print("{}{}\n", line, describe_changes(before, after));
    before = after;
  };
  request.trace = [&](uint64_t pc, uint32_t word, const oracle::Registers& registers) {
    finish_line(registers);
    line = fmt::format("  {:<12} {}", emulator.describe_address(pc), disassemble(set, word));
  };
  oracle::CallResult result = emulator.call(request);
  finish_line(result.registers);
  return result;
}

}  // namespace lockstep::fuzz
