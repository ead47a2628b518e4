#include "backend/ir/analysis/def_use.hpp"

namespace lockstep::ir {

DefUse::DefUse(const Function& function) : blocks_(function.instructions.size()) {
  const auto enumerate = [&](const auto& add) {
    for (const BlockId block : function.layout) {
      for (const InstructionId user : function[block].instructions) {
        blocks_[user] = block;
        const std::span<const Value> operands = function.operands(user);
        for (uint32_t index = 0; index < operands.size(); ++index) {
          if (const InstructionId used = operands[index].instruction()) add(used, Use{user, index});
        }
      }
    }
  };
  uses_ = {function.instructions.size(), enumerate};
}

}  // namespace lockstep::ir
