#pragma once

#include <array>
#include <string>
#include <string_view>

#include "backend/ir/module.hpp"
#include "backend/mir/function.hpp"
#include "backend/tables/target_tables.hpp"

namespace lockstep::mir {

inline constexpr std::array<std::string_view, 4> slot_kind_names = {"local", "spill", "incoming", "outgoing"};

/// What the numbers in a function refer to.
struct Names {
  const ir::Module& module;
  const tables::TargetTables& tables;
};

/// Appends all that there is to the function. With `simplify`, it leaves out what the reader would infer.
void print_function(const Function& function, const Names& names, bool simplify, std::string& out);

std::string print_instruction(const Function& function, InstructionId id, const Names& names);

/// The blocks that a block's branches name, each once, in order. The reader takes these where no successors are listed.
std::vector<BlockId> named_successors(const Function& function, BlockId block);

}  // namespace lockstep::mir
