#include "backend/pipeline/pass_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::pipeline {

void PassReport::before(std::string_view /*pass*/, const mir::Function& /*function*/) { start_ = Clock::now(); }

void PassReport::after(std::string_view pass, const mir::Function& function) {
  const Clock::duration time = Clock::now() - start_;
  const auto found = std::ranges::find(rows_, pass, &Row::pass);
  Row& row = found == rows_.end() ? rows_.emplace_back(Row{pass}) : *found;
  row.time += time;
  row.blocks += function.blocks.size();
  for (const mir::Block& block : function.blocks) row.instructions += block.instructions.size();
  if (pass == allocation_pass) count_moves(function);

  if (!prints_functions_) return;
  std::string text;
  mir::print_function(function, names_, simplify_mir_, text);
  fmt::print(stderr, "; *** IR Dump After {} ***\n{}\n", pass, text);
}

void PassReport::count_moves(const mir::Function& function) {
  for (const mir::Block& block : function.blocks) {
    for (const mir::InstructionId id : block.instructions) {
      if (function.instructions[id].opcode != tables::Generic::Copy) continue;
      spills_ += function.operands(id)[0].kind == mir::Operand::Kind::Slot ? 1 : 0;
      reloads_ += function.operands(id)[1].kind == mir::Operand::Kind::Slot ? 1 : 0;
    }
  }
}

std::string PassReport::times() const {
  using Seconds = std::chrono::duration<double>;
  Seconds total = {};
  for (const Row& row : rows_) total += row.time;
  std::string text = "Pass execution timing report\n   seconds   share  pass\n";
  for (const Row& row : rows_) {
    text += fmt::format("{:10.6f}  {:5.1f}%  {}\n", Seconds(row.time).count(), 100 * (row.time / total), row.pass);
  }
  return text + fmt::format("{:10.6f}  100.0%  total\n", total.count());
}

std::string PassReport::statistics() const {
  std::string text = "Statistics Collected\n";
  const auto add = [&](uint64_t count, std::string_view pass, std::string_view what) {
    text += fmt::format("{:10} {:<22} - {}\n", count, pass, what);
  };
  for (const Row& row : rows_) {
    add(row.instructions, row.pass, "instructions afterwards");
    add(row.blocks, row.pass, "blocks afterwards");
    if (row.pass != allocation_pass) continue;
    add(spills_, row.pass, "spills");
    add(reloads_, row.pass, "reloads");
  }
  return text;
}

}  // namespace lockstep::pipeline
