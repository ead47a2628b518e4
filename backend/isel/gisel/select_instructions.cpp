// Selection runs bottom-up, uses before definitions. An instruction that a rule folded into its user loses that use,
// and is dropped when the walk reaches it with none left.

#include <ranges>
#include <utility>

#include "backend/isel/abi/rules.hpp"
#include "backend/isel/gisel/passes.hpp"
#include "backend/isel/match/match.hpp"
#include "backend/isel/prepare/values.hpp"
#include "backend/mir/block_order.hpp"

namespace lockstep::isel::gisel {
namespace {

struct ValueState {
  mir::InstructionId definition;
  mir::BlockId block;
  uint32_t uses = 0;
};

/// The function as the match table sees it.
struct FunctionSubject {
  using Node = mir::InstructionId;
  using Operand = mir::Operand;

  const mir::Function& function;
  IdVector<mir::VirtualRegister, ValueState> values;
  mir::BlockId block;

  bool has_result(Node node) const {
    return function.instructions[node].operand_count != 0 && function.operands(node).front().is_def;
  }
  Operand result(Node node) const { return has_result(node) ? function.operands(node).front() : Operand(); }

  tables::Opcode opcode(Node node) const { return function.instructions[node].opcode; }
  unsigned input_count(Node node) const {
    return function.instructions[node].operand_count - (has_result(node) ? 1 : 0);
  }
  Operand input(Node node, unsigned index) const { return function.operands(node)[index + (has_result(node) ? 1 : 0)]; }
  ValueType result_type(Node node) const { return type(result(node)); }
  tables::Bank result_bank(Node node) const { return bank(result(node)); }
  mir::IrInstruction origin(Node node) const { return function.instructions[node].origin; }
  unsigned memory_size(Node node) const { return function.instructions[node].memory.bytes; }
  bool has_one_use(Node node) const { return result(node).is_virtual() && values[result(node).reg()].uses == 1; }

  // Folding computes a node again at the root, so it must be pure. It should also save work, and not keep its inputs
  // alive across blocks: addressing is free, and flags cannot be kept in any case.
  bool can_fold(Node node, Node root) const {
    const Generic operation = as_generic(opcode(node));
    if (!is_pure(operation) || !has_result(node)) return false;
    if (is_leaf(operation)) return true;
    if (values[result(node).reg()].block != block) return false;
    return has_one_use(node) || memory_size(root) != 0 || is_free_to_fold(operation, result_type(node));
  }

  std::optional<Node> definition(const Operand& operand) const {
    const Node node = operand.is_virtual() ? values[operand.reg()].definition : Node();
    return node ? std::optional(node) : std::nullopt;
  }
  ValueType type(const Operand& operand) const {
    return operand.is_virtual() ? function.registers[operand.reg()].type : ValueType();
  }
  tables::Bank bank(const Operand& operand) const {
    return operand.is_virtual() ? function.registers[operand.reg()].bank : tables::Bank();
  }
  static int64_t immediate(const Operand& operand) { return operand.value; }
  static bool same(const Operand& left, const Operand& right) { return left == right; }
};

class InstructionSelector {
 public:
  InstructionSelector(const Context& context, mir::Function& function)
      : context_(context), tables_(context.target.tables), function_(function), subject_{function} {}

  void run() {
    subject_.values.resize(function_.registers.size());
    for (const mir::BlockId block : function_.blocks.ids()) {
      for (const mir::InstructionId id : function_.blocks[block].instructions) {
        count_uses(id, 1);
        if (!needs_rule(id) || !subject_.has_result(id)) continue;
        subject_.values[subject_.result(id).reg()].definition = id;
        subject_.values[subject_.result(id).reg()].block = block;
      }
    }
    const mir::BlockOrder order = mir::order_blocks(function_);
    for (const mir::BlockId block : std::views::reverse(order.blocks)) select_block(block);
  }

 private:
  bool needs_rule(mir::InstructionId id) const { return isel::needs_rule(function_.instructions[id].opcode); }

  void count_uses(mir::InstructionId id, int change) {
    for (const mir::Operand& operand : function_.operands(id)) {
      if (operand.is_virtual_use()) subject_.values[operand.reg()].uses += change;
    }
  }

  bool is_dead(mir::InstructionId id) const {
    const mir::Instruction& instruction = function_.instructions[id];
    const Generic operation = as_generic(instruction.opcode);
    const bool is_removable = is_pure(operation) || (is_plain_load(operation) && !instruction.memory.is_ordered);
    return is_removable && subject_.has_result(id) && subject_.values[subject_.result(id).reg()].uses == 0;
  }

  void select_block(mir::BlockId block) {
    subject_.block = block;
    std::vector<mir::InstructionId>& instructions = function_.blocks[block].instructions;
    reversed_.clear();
    for (const mir::InstructionId id : std::views::reverse(instructions)) {
      if (is_dead(id)) {
        count_uses(id, -1);
      } else if (needs_rule(id)) {
        select(id);
        count_uses(id, -1);
      } else {
        reversed_.push_back(id);
      }
    }
    instructions.assign(reversed_.rbegin(), reversed_.rend());
  }

  void select(mir::InstructionId root) {
    const Match<mir::Operand> match = match_gisel(tables_, context_.match, subject_, root);
    const mir::Instruction generic = function_.instructions[root];
    if (!match) {
      fail_to_select(context_, generic.origin,
                     explain_failure(tables_, tables::Selector::GlobalISel, context_.match, subject_, root));
    }

    const std::span<const tables::BuildStep> steps = tables_.selection.steps_of(match.rule);
    const size_t first = reversed_.size();
    for (size_t index = 0; index < steps.size(); ++index) {
      const tables::BuildStep& step = steps[index];
      operands_.clear();
      if (step.result_register) {
        operands_.push_back(mir::Operand::physical(step.result_register, true));
      } else if (index + 1 == steps.size() && subject_.has_result(root)) {
        operands_.push_back(subject_.result(root));
      } else if (step.result_type != ValueType()) {
        temporaries_[index] = function_.registers.add(temporary_for(context_.target, step));
        subject_.values.add({});
        operands_.push_back(mir::Operand::def(temporaries_[index]));
      }
      for (const tables::BuildArgument& argument : tables_.selection.arguments_of(step)) {
        operands_.push_back(operand_for(match, argument));
      }
      reversed_.push_back(function_.create(selected(tables_, generic, match.rule, step), operands_));
      count_uses(reversed_.back(), 1);
    }
    std::reverse(reversed_.begin() + first, reversed_.end());
  }

  mir::Operand operand_for(const Match<mir::Operand>& match, const tables::BuildArgument& argument) const {
    switch (argument.kind) {
      using enum tables::BuildArgument::Kind;
      case Capture: return match.captures[argument.value];
      case Temporary: return mir::Operand::use(temporaries_[argument.value]);
      case Register: return mir::Operand::physical(tables::Register(argument.value));
      default: return mir::Operand::immediate(evaluate_immediate(tables_, subject_, match, argument));
    }
  }

  const Context& context_;
  const tables::TargetTables& tables_;
  mir::Function& function_;
  FunctionSubject subject_;
  std::vector<mir::InstructionId> reversed_;
  std::vector<mir::Operand> operands_;
  std::array<mir::VirtualRegister, tables::max_build_steps> temporaries_;
};

}  // namespace

void select_instructions(const Context& context, mir::Function& function) {
  InstructionSelector(context, function).run();
}

}  // namespace lockstep::isel::gisel
