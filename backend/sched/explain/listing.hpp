#pragma once

#include <string>
#include <vector>

#include "backend/mc/inst.hpp"
#include "backend/mir/function.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::sched {

/// Assembly, in the form that the scheduler takes: one allocated function. A block ends at a label or a branch, and its
/// only successor is itself, if it is a loop.
struct Listing {
  mir::Function function;
  IdVector<mir::InstructionId, std::string> lines;
  /// The last label before each block.
  IdVector<mir::BlockId, std::string> labels;

  /// Appends to the last block.
  mir::InstructionId add(const tables::TargetTables& tables, const mc::Inst& inst, std::string line);
  void start_block(std::string label);
};

/// Reads what the assembler's text streamer wrote, which has one statement to a line, and no macro or comment to speak
/// of.
Listing read_listing(std::string_view text, const tables::TargetTables& tables);

}  // namespace lockstep::sched
