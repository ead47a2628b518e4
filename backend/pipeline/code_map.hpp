#pragma once

// The way back from an address in an object to the rules and rewrites that made the code there.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "backend/ir/function.hpp"
#include "backend/isel/abi/rewrites.hpp"
#include "backend/mir/function.hpp"

namespace lockstep::aarch64 {
struct Machine;
}
namespace lockstep::mc {
struct Place;
}

namespace lockstep::pipeline {

struct RuleUse {
  /// False for an instruction that no rule made, such as a spill.
  tables::RuleId rule;
  mir::IrInstruction origin;
  /// In the function's section. A silent rule has none.
  uint32_t offset = 0;
};

struct MappedFunction {
  std::string name;
  uint32_t section = 0;
  uint32_t offset = 0;
  std::vector<RuleUse> instructions;
  /// The uses of the rules that emit only copies and compiler barriers, which need leave no instruction.
  std::vector<RuleUse> silent_rules;
  std::vector<isel::RewriteEvent> rewrites;
  /// Of the IR after preparation, which is what an origin refers to.
  IdVector<mir::IrInstruction, mir::IrBlock> block_of;
  size_t block_count = 0;
};

struct CodeMap {
  std::vector<MappedFunction> functions;
};

/// Of a function that has just been selected.
void map_silent_rules(const mir::Function& function, const aarch64::Machine& machine, MappedFunction& mapped);
/// Of a function that has been emitted at `start`, with its instructions at `places`.
void map_code(const mir::Function& function, const ir::Function& source, const mc::Place& start,
              std::span<const mc::Place> places, MappedFunction& mapped);

}  // namespace lockstep::pipeline
