#include "backend/ir/analysis/loops.hpp"
#include "backend/ir/edit.hpp"
#include "backend/isel/prepare/tuning/steps.hpp"
#include "backend/isel/prepare/values.hpp"

namespace lockstep::isel {
namespace {

using enum ir::Opcode;
using ir::InstructionId;

// What a load or a store of any size takes as an offset, if it is aligned.
constexpr int64_t least_offset = -256;
constexpr int64_t greatest_offset = 4095;
/// No rule folds a deeper tree.
constexpr unsigned deepest_sinking = 4;

class Sinker {
 public:
  Sinker(const ir::Module& module, ir::Function& function)
      : module_(module),
        function_(function),
        flow_(function),
        loops_(flow_, ir::DominatorTree(flow_)),
        uses_(count_uses(function)),
        places_(function.instructions.size()) {}

  void run() {
    for (const ir::BlockId block : function_.layout) {
      for (const InstructionId id : function_[block].instructions) places_[id].block = block;
    }
    for (const ir::BlockId block : flow_.reverse_postorder()) {
      block_ = block;
      code_.clear();
      for (const InstructionId id : function_[block].instructions) {
        if (function_[id].opcode != Phi) sink_operands(id, 0);
        code_.push_back(id);
      }
      function_[block].instructions = code_;
    }
  }

 private:
  struct Place {
    ir::BlockId block;
    /// The latest copy of it, which serves the rest of that copy's block.
    InstructionId copy;
  };

  void sink_operands(InstructionId user, unsigned depth) {
    for (size_t index = 0; index < function_.operands(user).size(); ++index) {
      const InstructionId source = function_.operands(user)[index].instruction();
      if (!source || places_[source].block == block_ || depth == deepest_sinking) continue;
      const bool has_copy = places_[source].copy && places_[places_[source].copy].block == block_;
      if (!has_copy && !is_worth_repeating(source, user, index)) continue;
      if (!has_copy) repeat(source, depth);
      function_.operands(user)[index] = places_[source].copy;
    }
  }

  void repeat(InstructionId source, unsigned depth) {
    operands_.assign(function_.operands(source).begin(), function_.operands(source).end());
    const InstructionId copy = function_.create(function_[source], operands_);
    places_.add({block_});
    uses_.add(uint32_t{uses_[source]});
    places_[source].copy = copy;
    // The original stays, so its operands now have one more user.
    for (const ir::Value operand : operands_) {
      if (operand.instruction() && uses_[source] > 1) ++uses_[operand.instruction()];
    }
    sink_operands(copy, depth + 1);
    code_.push_back(copy);
  }

  bool fits_register(ir::Value value) const {
    const ir::TypeId type = module_.type_of(function_, value);
    return !module_.types.is_vector(type) && module_.types.width(type) <= 64;
  }

  bool is_test_for_zero(InstructionId id) const {
    return function_[id].opcode == ICmp && is_equality(function_[id].predicate()) &&
           function_.operands(id)[1].constant() && module_.signed_value(function_.operands(id)[1]).value_or(0) == 0;
  }

  bool adds_small_constant(InstructionId id) {
    if (function_[id].opcode != GetElementPtr) return false;
    terms_.read(module_, function_[id], function_.operands(id));
    const auto offset = static_cast<int64_t>(terms_.offset);
    return terms_.indices.empty() && offset >= least_offset && offset <= greatest_offset;
  }

  bool is_address_of(InstructionId user, size_t index) const {
    return function_[user].opcode == Load || (function_[user].opcode == Store && index == 1);
  }

  bool is_worth_repeating(InstructionId source, InstructionId user, size_t index) {
    const std::span<const ir::Value> operands = function_.operands(source);
    if (operands.empty() || !fits_register(source) || !fits_register(operands[0])) return false;
    const ir::Opcode reader = function_[user].opcode;
    const bool runs_no_more_often = loops_.loop_of(places_[source].block) == loops_.loop_of(block_);
    const bool only_moves = runs_no_more_often && uses_[source] == 1;
    switch (function_[source].opcode) {
      case GetElementPtr:
        if (!adds_small_constant(source)) return only_moves && is_address_of(user, index);
        // For an argument, an addition costs no more than a move.
        return is_address_of(user, index) || reader == Call || adds_small_constant(user) || only_moves;
      case ICmp:
      case FCmp:
        if (reader == CondBr) return runs_no_more_often || is_test_for_zero(source);
        return (reader == Select && index == 0) || only_moves;
      case And: return operands[1].constant() && (only_moves || is_test_for_zero(user));
      case ZExt:
      case SExt:
        // A load beside it extends for nothing.
        return only_moves && (!operands[0].instruction() || function_[operands[0].instruction()].opcode != Load);
      case Trunc:
      case PtrToInt:
      case IntToPtr: return only_moves;
      case Add:
      case Mul:
      case Shl:
      case LShr:
      case AShr:
      case Or:
      case Xor: return only_moves && operands[1].constant();
      default: return false;
    }
  }

  const ir::Module& module_;
  ir::Function& function_;
  const ir::ControlFlow flow_;
  const ir::LoopForest loops_;
  IdVector<InstructionId, uint32_t> uses_;
  IdVector<InstructionId, Place> places_;
  ir::BlockId block_;
  std::vector<InstructionId> code_;
  std::vector<ir::Value> operands_;
  AddressTerms terms_;
};

}  // namespace

void sink_foldable_operands(ir::Module& module, ir::FunctionId id) {
  ir::Function& function = module[id];
  if (function.layout.size() == 1) return;
  Sinker(module, function).run();
  ir::erase_unneeded(function, [&](InstructionId each) { return ir::has_side_effects(function, each); });
}

}  // namespace lockstep::isel
