#include <algorithm>

#include "backend/ir/analysis/frontiers.hpp"
#include "backend/ir/edit.hpp"
#include "backend/ir/passes/pass.hpp"

// Cytron's construction: phis go on the iterated dominance frontier of a variable's stores, and one walk down the
// dominator tree gives each load its value. The phis that nothing came to need are then dropped.

namespace lockstep::ir {
namespace {

/// A promotion can free another alloca, whose address the first one held. This bounds the time that such chains take.
constexpr int max_rounds = 8;

using VariableId = Id<struct VariableTag>;

bool is_promotable(const Module& module, const Function& function, const DefUse& def_use, InstructionId id) {
  if (function[id].opcode != Opcode::Alloca || module.signed_value(function.operands(id)[0]) != 1) return false;
  return std::ranges::all_of(def_use.uses(id), [&](const Use& use) {
    const Instruction& user = function[use.user];
    if (user.intrinsic() == Intrinsic::LifetimeStart || user.intrinsic() == Intrinsic::LifetimeEnd) return true;
    if (user.opcode != Opcode::Load && (user.opcode != Opcode::Store || use.operand != 1)) return false;
    const TypeId accessed =
        user.opcode == Opcode::Load ? user.type : module.type_of(function, function.operands(user)[0]);
    return accessed == function[id].element_type() && !user.has(flag::is_volatile);
  });
}

class Promoter {
 public:
  Promoter(Module& module, Function& function, Analyses& analyses)
      : module_(module),
        function_(function),
        analyses_(analyses),
        def_use_(analyses.def_use()),
        first_new_(function.instructions.size()),
        variable_of_(function.instructions.size()) {}

  bool run() {
    for (const InstructionId id : function_[function_.entry()].instructions) {
      if (is_promotable(module_, function_, def_use_, id)) add_variable(id);
    }
    if (allocas_.empty()) return false;
    place_phis();
    rename();
    clean_up();
    return true;
  }

 private:
  struct Overwritten {
    VariableId variable;
    Value value;
  };

  void add_variable(InstructionId id) {
    variable_of_[id] = allocas_.add(id);
    for (const Use& use : def_use_.uses(id)) variable_of_[use.user] = variable_of_[id];
    values_.add(module_.constants.undef(function_[id].element_type()));
  }

  /// The blocks that store to it; none if each load follows a store in its own block, as then no phi is needed.
  std::vector<BlockId> defining_blocks(InstructionId id, const ControlFlow& flow) const {
    std::vector<BlockId> blocks;
    bool crosses_blocks = false;
    for (const Use& use : def_use_.uses(id)) {
      const BlockId block = def_use_.block_of(use.user);
      if (!flow.is_reachable(block) || (!blocks.empty() && blocks.back() == block)) continue;
      if (function_[use.user].opcode == Opcode::Store) blocks.push_back(block);
      if (function_[use.user].opcode == Opcode::Load) crosses_blocks = true;
    }
    if (!crosses_blocks) blocks.clear();
    return blocks;
  }

  void place_phis() {
    const ControlFlow& flow = analyses_.control_flow();
    FrontierFinder finder(flow, analyses_.dominators());
    phis_.resize(function_.blocks.size());
    std::vector<Value> inputs;
    for (const InstructionId id : allocas_) {
      const Instruction phi{
          .opcode = Opcode::Phi, .type = function_[id].element_type(), .position = function_[id].position};
      for (const BlockId block : finder.iterated_frontier(defining_blocks(id, flow))) {
        inputs.clear();
        for (const BlockId predecessor : flow.predecessors(block))
          inputs.insert(inputs.end(), {module_.constants.poison(phi.type), predecessor});
        phis_[block].push_back(function_.create(phi, inputs));
        variable_of_.add(variable_of_[id]);
      }
    }
  }

  void rename() {
    const ControlFlow& flow = analyses_.control_flow();
    const DominatorTree& dominators = analyses_.dominators();
    // For each block, its edges: their targets, and their places among the targets' predecessors.
    const Grouped<BlockId, std::pair<BlockId, uint32_t>> edges(function_.blocks.size(), [&](const auto& add) {
      for (const BlockId target : function_.layout) {
        for (uint32_t at = 0; at < flow.predecessors(target).size(); ++at)
          add(flow.predecessors(target)[at], std::pair(target, at));
      }
    });
    replacements_.resize(function_.instructions.size());
    std::vector<size_t> undo_marks;
    for (const BlockId block : dominators.preorder()) {
      if (dominators.depth(block) < undo_marks.size()) undo_to(undo_marks[dominators.depth(block)]);
      undo_marks.resize(dominators.depth(block));
      undo_marks.push_back(undo_.size());
      rename_in(block);
      for (const auto& [target, place] : edges[block]) {
        for (const InstructionId phi : phis_[target]) function_.operands(phi)[2 * place] = values_[variable_of_[phi]];
      }
    }
  }

  void rename_in(BlockId block) {
    for (const InstructionId phi : phis_[block]) define(variable_of_[phi], phi);
    for (const InstructionId id : function_[block].instructions) {
      if (!variable_of_[id]) continue;
      if (function_[id].opcode == Opcode::Load) replacements_[id] = values_[variable_of_[id]];
      if (function_[id].opcode == Opcode::Store) define(variable_of_[id], function_.operands(id)[0]);
    }
  }

  void define(VariableId variable, Value value) {
    undo_.push_back({variable, std::exchange(values_[variable], value)});
  }

  void undo_to(size_t size) {
    for (; undo_.size() > size; undo_.pop_back()) values_[undo_.back().variable] = undo_.back().value;
  }

  void clean_up() {
    for (const BlockId block : function_.layout) {
      std::vector<InstructionId>& list = function_[block].instructions;
      for (const InstructionId id : list) {
        const bool is_unreached_load = variable_of_[id] && function_[id].opcode == Opcode::Load && !replacements_[id];
        if (is_unreached_load) replacements_[id] = module_.constants.poison(function_[id].type);
      }
      std::erase_if(list, [&](InstructionId id) { return static_cast<bool>(variable_of_[id]); });
      list.insert(list.begin(), phis_[block].begin(), phis_[block].end());
    }
    replace_instructions(function_, replacements_);
    erase_unneeded(function_, [&](InstructionId id) { return id.index < first_new_; });
  }

  Module& module_;
  Function& function_;
  Analyses& analyses_;
  const DefUse& def_use_;
  size_t first_new_;
  IdVector<VariableId, InstructionId> allocas_;
  /// Of each promoted alloca, each of its users and each new phi.
  IdVector<InstructionId, VariableId> variable_of_;
  IdVector<BlockId, std::vector<InstructionId>> phis_;
  /// What each variable holds at this point of the walk, and what it held further up the tree.
  IdVector<VariableId, Value> values_;
  std::vector<Overwritten> undo_;
  IdVector<InstructionId, Value> replacements_;
};

}  // namespace

Changed promote_allocas(Module& module, Function& function, Analyses& analyses) {
  int rounds = 0;
  for (; rounds < max_rounds && Promoter(module, function, analyses).run(); ++rounds)
    analyses.invalidate(Changed::Instructions);
  return rounds == 0 ? Changed::Nothing : Changed::Instructions;
}

}  // namespace lockstep::ir
