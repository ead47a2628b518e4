#include "backend/isel/prepare/prepare.hpp"

#include <utility>

#include "backend/ir/edit.hpp"
#include "backend/isel/prepare/phis.hpp"
#include "backend/isel/prepare/rewriter.hpp"
#include "backend/isel/prepare/unsupported.hpp"
#include "backend/isel/prepare/vectors/shape.hpp"

namespace lockstep::isel {
namespace {

bool may_expand(const ir::Instruction& instruction) {
  using enum ir::Opcode;
  const ir::Opcode opcode = instruction.opcode;
  if (opcode == Load || opcode == Store || opcode == AtomicRmw)
    return instruction.atomicity().ordering != ir::Ordering::NotAtomic;
  return opcode == Call || opcode == Switch || opcode == IndirectBr;
}

class FunctionPreparer {
 public:
  FunctionPreparer(ir::Module& module, ir::FunctionId id)
      : rewriter_(module, id), old_block_count_(function().blocks.size()) {}

  void run() {
    owners_.reserve(old_block_count_);
    for (const ir::BlockId block : function().blocks.ids()) owners_.add(block);
    // New blocks go to the end of the layout, so rebuilding it puts each after the block that it came from.
    for (const ir::BlockId block : std::exchange(function().layout, {})) {
      function().layout.push_back(block);
      rewriter_.set_block(block);
      pending_ = function()[block].instructions;
      function()[block].instructions.clear();
      for (const ir::InstructionId id : pending_) rewrite(id);
      owners_.resize(function().blocks.size(), block);
    }
    if (edges_changed_ || owners_.size() != old_block_count_) rebuild_phis(function(), owners_);
    if (replacements_.empty()) return;
    replacements_.resize(function().instructions.size());
    ir::replace_instructions(function(), replacements_);
  }

 private:
  ir::Function& function() const { return rewriter_.function(); }

  void rewrite(ir::InstructionId id) {
    refuse_unsupported(rewriter_.module(), function(), id);
    if (!may_expand(function()[id])) return function()[rewriter_.block()].instructions.push_back(id);
    const size_t first_new = function().instructions.size();
    const Expansion replacement = expand(id);
    if (!replacement) {
      function()[rewriter_.block()].instructions.push_back(id);
      return;
    }
    edges_changed_ = edges_changed_ || is_terminator(function()[id].opcode);
    rewriter_.inherit_place(first_new);
    for (const ir::InstructionId made : IdRange<ir::InstructionId>{first_new, function().instructions.size()}) {
      refuse_unsupported(rewriter_.module(), function(), made);
    }
    if (!*replacement) return;
    replacements_.resize(function().instructions.size());
    replacements_[id] = *replacement;
  }

  Expansion expand(ir::InstructionId id) {
    const ir::Instruction& instruction = function()[id];
    switch (instruction.opcode) {
      using enum ir::Opcode;
      case Switch: return expand_switch(rewriter_.start(id));
      case IndirectBr:
        if (!std::exchange(has_indirect_branch_, true)) return {};
        return expand_indirect_branch(rewriter_.start(id));
      case Call: {
        if (instruction.intrinsic() != ir::Intrinsic::None) return expand_intrinsic(rewriter_.start(id));
        const ir::ConstantId callee = function().operands(id).front().constant();
        if (!callee || rewriter_.module()[callee].kind != ir::ConstantKind::InlineAssembly) return {};
        return expand_inline_assembly(rewriter_.start(id));
      }
      default: return expand_atomic(rewriter_.start(id));
    }
  }

  Rewriter rewriter_;
  size_t old_block_count_;
  std::vector<ir::InstructionId> pending_;
  IdVector<ir::BlockId, ir::BlockId> owners_;
  IdVector<ir::InstructionId, ir::Value> replacements_;
  bool has_indirect_branch_ = false;
  bool edges_changed_ = false;
};

}  // namespace

void prepare(ir::Module& module) {
  bool has_vectors = false;
  for (const ir::TypeId type : module.types.ids()) has_vectors = has_vectors || module.types.is_vector(type);
  for (const ir::FunctionId id : module.functions.ids()) {
    if (module[id].is_declaration() || module[module[id].global].linkage == ir::Linkage::AvailableExternally) continue;
    if (has_vectors) shape_vectors(module, id);
    refuse_unsupported(module, module[id]);
    FunctionPreparer(module, id).run();
  }
}

}  // namespace lockstep::isel
