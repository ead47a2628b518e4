#include <unordered_map>

#include "backend/ir/passes/pass.hpp"

// A selector sees one block at a time, and builds a constant again wherever it is used. A bitcast of the constant to
// its own type, placed before the loop, is a value like any other.

namespace lockstep::ir {
namespace {

/// A constant that one instruction builds is not worth a register throughout a loop.
constexpr unsigned tolerated_cost = 1;

bool takes_any_value(Opcode opcode) {
  return is_integer_binary(opcode) || opcode == Opcode::ICmp || opcode == Opcode::Select || opcode == Opcode::Store;
}

}  // namespace

Changed hoist_constants(Module& module, Function& function, Analyses& analyses) {
  const LoopForest& loops = analyses.loops();
  const DominatorTree& dominators = analyses.dominators();
  std::unordered_map<uint64_t, InstructionId> hoisted;
  for (const BlockId block : dominators.preorder()) {
    if (!loops.loop_of(block)) continue;
    const BlockId before = dominators.parent(loops[loops[loops.loop_of(block)].outermost].header);
    for (const InstructionId id : function[block].instructions) {
      if (!takes_any_value(function[id].opcode)) continue;
      for (size_t index = 0; index < function.operands(id).size(); ++index) {
        const Value operand = function.operands(id)[index];
        if (!module.signed_value(operand)) continue;
        const ConstantId constant = operand.constant();
        if (analyses.costs().constant_cost(function[id], index, module.bits(constant)) <= tolerated_cost) continue;
        InstructionId& copy = hoisted[uint64_t{before.index} << 32 | constant.index];
        if (!copy) {
          copy = function.create(
              {.opcode = Opcode::Bitcast, .type = module[constant].type, .position = function[id].position},
              {&operand, 1});
          std::vector<InstructionId>& list = function[before].instructions;
          list.insert(list.end() - 1, copy);
        }
        function.operands(id)[index] = copy;
      }
    }
  }
  return hoisted.empty() ? Changed::Nothing : Changed::Instructions;
}

}  // namespace lockstep::ir
