#include "backend/ir/text/expand_expressions.hpp"

#include <algorithm>
#include <map>

#include "backend/ir/typing.hpp"

namespace lockstep::ir {
namespace {

bool may_trap(const Module& module, ConstantId id) {
  const Constant& constant = module[id];
  if (constant.kind == ConstantKind::Expression && constant.opcode >= Opcode::UDiv && constant.opcode <= Opcode::SRem)
    return true;
  return std::ranges::any_of(module.constants.elements(id), [&](ConstantId part) { return may_trap(module, part); });
}

class Expander {
 public:
  Expander(Module& module, Function& function) : module_(module), function_(function) {}

  void run() {
    const std::vector<BlockId> blocks = function_.layout;
    for (const BlockId block : blocks) expand_in_place(block);
    for (const BlockId block : blocks) {
      // Splitting an edge adds blocks, and expanding adds to this one if it is its own predecessor.
      for (size_t at = 0; function_[function_[block].instructions[at]].opcode == Opcode::Phi; ++at) {
        expand_phi(block, function_[block].instructions[at]);
      }
    }
  }

 private:
  bool needs_expanding(Value value) const { return value.constant() && has_expression(module_, value.constant()); }

  Value emit(const Instruction& instruction, std::span<const Value> operands) {
    emitted_.push_back(function_.create(instruction, operands));
    return emitted_.back();
  }

  Value expand(ConstantId id, Position position) {
    if (!needs_expanding(id)) return id;
    const Constant constant = module_[id];
    std::vector<Value> parts;
    parts.reserve(constant.count);
    for (size_t index = 0; index < constant.count; ++index)
      parts.push_back(expand(module_.constants.elements(id)[index], position));
    if (constant.kind == ConstantKind::Expression) {
      return emit({.opcode = constant.opcode,
                   .modifier = static_cast<uint8_t>(constant.predicate()),
                   .type = constant.type,
                   .detail = constant.opcode == Opcode::GetElementPtr ? type::i8.index : 0,
                   .position = position},
                  parts);
    }
    const Opcode opcode = module_.types.is_vector(constant.type) ? Opcode::InsertElement : Opcode::InsertValue;
    Value whole = module_.constants.poison(constant.type);
    for (size_t index = 0; index < parts.size(); ++index) {
      whole = emit({.opcode = opcode, .type = constant.type, .position = position},
                   std::array<Value, 3>{whole, parts[index], module_.integer(type::i32, index)});
    }
    return whole;
  }

  void expand_in_place(BlockId block) {
    emitted_.clear();
    for (const InstructionId id : function_[block].instructions) {
      const size_t count = function_[id].opcode == Opcode::Phi ? 0 : function_.operands(id).size();
      for (size_t index = 0; index < count; ++index) {
        const ConstantId constant = function_.operands(id)[index].constant();
        if (!constant) continue;
        const Value expanded = expand(constant, function_[id].position);
        function_.operands(id)[index] = expanded;
      }
      emitted_.push_back(id);
    }
    function_[block].instructions = emitted_;
  }

  void expand_phi(BlockId block, InstructionId phi) {
    // Splitting an edge can shorten the phi, but only after the input that is being expanded.
    for (size_t index = 0; index < function_.operands(phi).size(); index += 2) {
      if (!needs_expanding(function_.operands(phi)[index])) continue;
      const ConstantId constant = function_.operands(phi)[index].constant();
      BlockId from = function_.operands(phi)[index + 1].block();
      const Opcode exit = function_[function_.terminator(from)].opcode;
      if ((exit == Opcode::CondBr || exit == Opcode::Switch) && may_trap(module_, constant))
        from = split_edge(from, block);
      Value& expanded = at_block_ends_[{from, constant}];
      if (!expanded) {
        emitted_.clear();
        expanded = expand(constant, function_[phi].position);
        std::vector<InstructionId>& list = function_[from].instructions;
        list.insert(list.end() - 1, emitted_.begin(), emitted_.end());
      }
      if (index < function_.operands(phi).size()) function_.operands(phi)[index] = expanded;
    }
  }

  /// Leads all the edges between two blocks through one new block.
  BlockId split_edge(BlockId from, BlockId to) {
    const BlockId middle = function_.add_block();
    const InstructionId exit = function_.terminator(from);
    std::ranges::replace(function_.operands(exit), Value(to), Value(middle));
    function_[middle].instructions = {
        function_.create({.opcode = Opcode::Br, .position = function_[exit].position}, std::array{Value(to)})};
    for (const InstructionId phi : function_[to].instructions) {
      if (function_[phi].opcode != Opcode::Phi) break;
      std::vector<Value> kept;
      const std::span<const Value> inputs = function_.operands(phi);
      bool is_first = true;
      for (size_t at = 0; at < inputs.size(); at += 2) {
        const bool is_split = inputs[at + 1] == from;
        if (!is_split || std::exchange(is_first, false))
          kept.insert(kept.end(), {inputs[at], is_split ? middle : inputs[at + 1]});
      }
      function_.set_operands(phi, kept);
    }
    return middle;
  }

  Module& module_;
  Function& function_;
  std::vector<InstructionId> emitted_;
  /// Two edges from one block must bring a phi the same value.
  std::map<std::pair<BlockId, ConstantId>, Value> at_block_ends_;
};

}  // namespace

void expand_expressions(Module& module, Function& function) { Expander(module, function).run(); }

}  // namespace lockstep::ir
