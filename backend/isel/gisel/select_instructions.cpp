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

/// An instruction, and where its inputs start in the function's pool of operands.
class Site {
 public:
  Site() : Site({}, 0) {}
  Site(mir::InstructionId id, uint32_t first_input) : bits_(uint64_t{first_input} << 32 | id.index) {}

  mir::InstructionId id() const { return mir::InstructionId(static_cast<uint32_t>(bits_)); }
  uint32_t first_input() const { return bits_ >> 32; }

 private:
  /// One word, so that it is never written in halves and read whole.
  uint64_t bits_;
};

struct ValueState {
  Site definition;
  mir::BlockId block;
  uint32_t uses = 0;
};

/// The function as the match table sees it.
struct FunctionSubject {
  using Node = Site;
  /// A place in the pool of operands.
  using Operand = uint32_t;

  const mir::Function& function;
  IdVector<mir::VirtualRegister, ValueState> values;
  mir::BlockId block;

  const mir::Instruction& operator[](Node node) const { return function.instructions[node.id()]; }
  const mir::Operand& operator[](Operand operand) const { return function.operand_pool[operand]; }

  Node site(mir::InstructionId id) const {
    const mir::Instruction& instruction = function.instructions[id];
    const bool defines = instruction.operand_count != 0 && (*this)[instruction.first_operand].is_def;
    return {id, instruction.first_operand + (defines ? 1 : 0)};
  }
  bool has_result(Node node) const { return node.first_input() != (*this)[node].first_operand; }
  static Operand result(Node node) { return node.first_input() - 1; }
  const ValueState& result_state(Node node) const { return values[(*this)[result(node)].reg()]; }

  tables::Opcode opcode(Node node) const { return (*this)[node].opcode; }
  unsigned input_count(Node node) const { return (*this)[node].operand_count - (has_result(node) ? 1 : 0); }
  static Operand input(Node node, unsigned index) { return node.first_input() + index; }
  ValueType result_type(Node node) const { return has_result(node) ? type(result(node)) : ValueType(); }
  tables::Bank result_bank(Node node) const { return has_result(node) ? bank(result(node)) : tables::Bank(); }
  mir::IrInstruction origin(Node node) const { return (*this)[node].origin; }
  unsigned memory_size(Node node) const { return (*this)[node].memory.bytes; }
  bool has_one_use(Node node) const {
    return has_result(node) && (*this)[result(node)].is_virtual() && result_state(node).uses == 1;
  }

  // Folding computes a node again at the root, so it must be pure. It should also save work, and not keep its inputs
  // alive across blocks: addressing is free, and flags cannot be kept in any case.
  bool can_fold(Node node, Node root) const {
    const Generic operation = as_generic(opcode(node));
    if (!is_pure(operation) || !has_result(node)) return false;
    if (is_leaf(operation)) return true;
    if (result_state(node).block != block) return false;
    return has_one_use(node) || memory_size(root) != 0 || is_free_to_fold(operation, result_type(node));
  }

  [[gnu::always_inline]] std::optional<Node> definition(Operand operand) const {
    if (!(*this)[operand].is_virtual()) return std::nullopt;
    const Node& node = values[(*this)[operand].reg()].definition;
    if (!node.id()) return std::nullopt;
    return node;
  }
  ValueType type(Operand operand) const {
    return (*this)[operand].is_virtual() ? function.registers[(*this)[operand].reg()].type : ValueType();
  }
  tables::Bank bank(Operand operand) const {
    return (*this)[operand].is_virtual() ? function.registers[(*this)[operand].reg()].bank : tables::Bank();
  }
  int64_t immediate(Operand operand) const { return (*this)[operand].value; }
  bool same(Operand left, Operand right) const { return (*this)[left] == (*this)[right]; }
};

using FunctionMatch = Match<FunctionSubject::Operand>;

class InstructionSelector {
 public:
  InstructionSelector(const Context& context, mir::Function& function)
      : context_(context), tables_(context.target.tables), function_(function), subject_{function} {}

  void run() {
    subject_.values.resize(function_.registers.size());
    for (const mir::BlockId block : function_.blocks.ids()) {
      for (const mir::InstructionId id : function_.blocks[block].instructions) {
        count_uses(id, 1);
        const Site site = subject_.site(id);
        if (!needs_rule(id) || !subject_.has_result(site)) continue;
        ValueState& value = subject_.values[subject_[FunctionSubject::result(site)].reg()];
        value.definition = site;
        value.block = block;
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

  bool is_dead(Site site) const {
    const mir::Instruction& instruction = subject_[site];
    const Generic operation = as_generic(instruction.opcode);
    const bool is_removable = is_pure(operation) || (is_plain_load(operation) && !instruction.memory.is_ordered);
    return is_removable && subject_.has_result(site) && subject_.result_state(site).uses == 0;
  }

  void select_block(mir::BlockId block) {
    subject_.block = block;
    std::vector<mir::InstructionId>& instructions = function_.blocks[block].instructions;
    reversed_.clear();
    for (const mir::InstructionId id : std::views::reverse(instructions)) {
      const Site site = subject_.site(id);
      if (is_dead(site)) {
        count_uses(id, -1);
      } else if (needs_rule(id)) {
        select(site);
        count_uses(id, -1);
      } else {
        reversed_.push_back(id);
      }
    }
    instructions.assign(reversed_.rbegin(), reversed_.rend());
  }

  void select(Site root) {
    const FunctionMatch match = match_gisel(tables_, context_.match, subject_, root);
    const mir::Instruction generic = subject_[root];
    if (!match) {
      fail_to_select(context_, generic.origin,
                     explain_failure(tables_, tables::Selector::GlobalISel, context_.match, subject_, root));
    }

    const std::span<const tables::BuildStep> steps = tables_.selection.steps_of(match.rule);
    const size_t first = reversed_.size();
    for (size_t index = 0; index < steps.size(); ++index) {
      const tables::BuildStep& step = steps[index];
      const uint32_t first_operand = function_.operand_pool.size();
      if (step.result_register) {
        function_.add_operand(mir::Operand::physical(step.result_register, true));
      } else if (index + 1 == steps.size() && subject_.has_result(root)) {
        function_.add_operand(subject_[FunctionSubject::result(root)]);
      } else if (step.result_type != ValueType()) {
        temporaries_[index] = function_.registers.add(temporary_for(context_.target, step));
        function_.add_operand(mir::Operand::def(temporaries_[index]));
      }
      for (const tables::BuildArgument& argument : tables_.selection.arguments_of(step)) {
        add_operand(match, argument);
      }
      reversed_.push_back(function_.create_from(first_operand, selected(tables_, generic, match.rule, step)));
    }
    std::reverse(reversed_.begin() + first, reversed_.end());
  }

  void add_operand(const FunctionMatch& match, const tables::BuildArgument& argument) {
    switch (argument.kind) {
      using enum tables::BuildArgument::Kind;
      case Capture: {
        const mir::Operand& operand = subject_[match.captures[argument.value]];
        if (operand.is_virtual_use()) ++subject_.values[operand.reg()].uses;
        return function_.add_operand(operand);
      }
      case Temporary: return function_.add_operand(mir::Operand::use(temporaries_[argument.value]));
      case Register: return function_.add_operand(mir::Operand::physical(tables::Register(argument.value)));
      default: {
        const auto captured = [&](size_t number) { return subject_.immediate(match.captures[number]); };
        return function_.add_operand(mir::Operand::immediate(evaluate_immediate(tables_, captured, argument)));
      }
    }
  }

  const Context& context_;
  const tables::TargetTables& tables_;
  mir::Function& function_;
  FunctionSubject subject_;
  std::vector<mir::InstructionId> reversed_;
  std::array<mir::VirtualRegister, tables::max_build_steps> temporaries_;
};

}  // namespace

void select_instructions(const Context& context, mir::Function& function) {
  InstructionSelector(context, function).run();
}

}  // namespace lockstep::isel::gisel
