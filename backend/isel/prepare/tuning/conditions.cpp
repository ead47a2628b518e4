#include <array>

#include "backend/isel/prepare/phis.hpp"
#include "backend/isel/prepare/tuning/steps.hpp"

namespace lockstep::isel {
namespace {

using enum ir::Opcode;

/// Keeps the recursion shallow; what is left is computed as a value.
constexpr unsigned deepest_split = 8;

/// `select a, b, false` and `select a, true, b` differ from `and` and `or` only in their poison.
void simplify_logical_select(const ir::Module& module, ir::Function& function, ir::InstructionId id) {
  if (function[id].opcode != Select || function[id].type != ir::type::i1) return;
  const std::span<const ir::Value> operands = function.operands(id);
  const bool is_and = module.signed_value(operands[2]) == 0;
  if (!is_and && module.signed_value(operands[1]) != -1) return;
  function[id].opcode = is_and ? And : Or;
  function.set_operands(id, std::array{operands[0], operands[is_and ? 1 : 2]});
}

class Splitter {
 public:
  explicit Splitter(ir::Function& function) : function_(function), uses_(count_uses(function)) {}

  void run() {
    for (const ir::BlockId block : function_.blocks.ids()) owners_.add(block);
    const size_t old_count = owners_.size();
    // New blocks go to the end of the layout, so rebuilding it puts each after the block that it came from.
    for (const ir::BlockId block : std::exchange(function_.layout, {})) {
      function_.layout.push_back(block);
      if (function_[function_.terminator(block)].opcode == CondBr) split(block, 0);
    }
    if (owners_.size() != old_count) rebuild_phis(function_, owners_);
  }

 private:
  /// The opcode of an instruction that nothing else uses.
  std::optional<ir::Opcode> sole_use_of(ir::Value value) const {
    const ir::InstructionId id = value.instruction();
    return id && uses_[id] == 1 ? std::optional(function_[id].opcode) : std::nullopt;
  }

  /// Two values that are in registers anyway are cheaper to combine than to test apart.
  bool is_test(ir::Value value) const {
    if (!value.instruction()) return false;
    const ir::Opcode opcode = function_[value.instruction()].opcode;
    return opcode == ICmp || opcode == FCmp || sole_use_of(value) == And || sole_use_of(value) == Or;
  }

  void split(ir::BlockId block, unsigned depth) {
    const ir::InstructionId branch = function_.terminator(block);
    const ir::Value condition = function_.operands(branch)[0];
    const bool is_and = sole_use_of(condition) == And;
    if ((!is_and && sole_use_of(condition) != Or) || depth == deepest_split) return;
    const ir::Value first = function_.operands(condition.instruction())[0];
    const ir::Value second = function_.operands(condition.instruction())[1];
    if (!is_test(first) && !is_test(second)) return;

    const std::array rest = {second, function_.operands(branch)[1], function_.operands(branch)[2]};
    const ir::BlockId next = function_.add_block();
    owners_.add(ir::BlockId(owners_[block]));
    const ir::InstructionId second_branch = function_.create(function_[branch], rest);
    function_[next].instructions.push_back(second_branch);
    function_.operands(branch)[0] = first;
    function_.operands(branch)[is_and ? 1 : 2] = next;
    function_.layout.pop_back();
    split(block, depth + 1);
    function_.layout.push_back(next);
    split(next, depth + 1);
  }

  ir::Function& function_;
  const IdVector<ir::InstructionId, uint32_t> uses_;
  IdVector<ir::BlockId, ir::BlockId> owners_;
};

}  // namespace

void split_branch_conditions(ir::Module& module, ir::FunctionId id) {
  ir::Function& function = module[id];
  for (const ir::BlockId block : function.layout) {
    for (const ir::InstructionId each : function[block].instructions) simplify_logical_select(module, function, each);
  }
  Splitter(function).run();
}

}  // namespace lockstep::isel
