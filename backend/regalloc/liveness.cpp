#include "backend/regalloc/liveness.hpp"

#include <algorithm>
#include <ranges>

#include "backend/tables/generic_opcodes.hpp"

// In SSA form a value is live exactly on the paths that lead back from its uses to its definition, so each value is
// traced alone, with no data-flow sets. Only so many values can enter a block in registers, and so a trace stops at a
// block whose list is full: that value is spilled, and its slot is kept to the end of the function.

namespace lockstep::regalloc {
namespace {

using mir::BlockId;
using mir::Operand;
using mir::VirtualRegister;
using tables::Generic;
using tables::InstructionFlag;

constexpr size_t usual_live_values = 8;

bool is_recipe(const mir::Function& function, mir::InstructionId id, const tables::TargetTables& tables) {
  const tables::Opcode opcode = function.instructions[id].opcode;
  if (opcode == Generic::ImplicitDef) return true;
  const tables::InstructionRow& row = tables[opcode];
  if (!row.has(InstructionFlag::Rematerializable) || row.output_count != 1 || row.implicit_defs.count != 0 ||
      row.implicit_uses.count != 0) {
    return false;
  }
  return std::ranges::none_of(function.operands(id).subspan(1), [](const Operand& operand) {
    return operand.is_virtual() || operand.kind == Operand::Kind::Physical;
  });
}

class Builder {
 public:
  Builder(const mir::Function& function, const tables::TargetTables& tables, const RegisterFile& file, size_t capacity)
      : function_(function), tables_(tables), file_(file), capacity_(capacity) {}

  Liveness build(const mir::BlockOrder& order) {
    result_.values.resize(function_.registers.size());
    result_.blocks.resize(function_.blocks.size());
    size_t positions = 0;
    for (const mir::Block& block : function_.blocks) positions += block.instructions.size() + 2;
    result_.calls_before.reserve(positions);
    block_at_.reserve(positions);
    defined_.reserve(positions);
    uses_.reserve(2 * positions);
    for (const BlockId block : order.blocks) number(block);
    for (const mir::InstructionId phi : phis_) read_phi(phi);
    sort_uses();
    // The latest first: where a list overflows, it is the long-lived values that go to memory.
    for (const VirtualRegister reg : std::views::reverse(defined_)) trace(reg);
    return std::move(result_);
  }

 private:
  struct Use {
    VirtualRegister reg;
    Position position;
  };

  Position add_position(BlockId block) {
    result_.calls_before.push_back(calls_);
    block_at_.push_back(block);
    return block_at_.size() - 1;
  }

  void define(VirtualRegister reg, BlockId block, Position position) {
    Value& value = result_.values[reg];
    value.block = block;
    value.defined = value.end = position;
    defined_.push_back(reg);
  }

  void number(BlockId block) {
    const Position start = result_.blocks[block].start = add_position(block);
    for (const mir::InstructionId id : function_.blocks[block].instructions) {
      const tables::Opcode opcode = function_.instructions[id].opcode;
      const std::span<const Operand> operands = function_.operands(id);
      if (opcode == Generic::Phi) {
        define(operands[0].reg(), block, start);
        phis_.push_back(id);
        continue;
      }
      const Position position = add_position(block);
      for (const Operand& operand : operands) {
        if (operand.is_virtual_def()) define(operand.reg(), block, position);
        if (!operand.is_virtual_use()) continue;
        append(uses_, {operand.reg(), position});
        if (operand.fixed) result_.values[operand.reg()].wanted_in = file_.unit_of[operand.fixed];
      }
      if (is_recipe(function_, id, tables_)) result_.values[operands[0].reg()].recipe = id;
      if (tables_[opcode].has(InstructionFlag::Call)) ++calls_;
    }
    result_.blocks[block].end = add_position(block);
  }

  void read_phi(mir::InstructionId phi) {
    const std::span<const Operand> operands = function_.operands(phi);
    Value& result = result_.values[operands[0].reg()];
    for (size_t index = 1; index < operands.size(); index += 2) {
      const Position edge = result_.blocks[operands[index + 1].block()].end;
      append(uses_, {operands[index].reg(), edge});
      // Phis are met in order, so a loop's own comes before those at its exits. An inner loop's replaces an outer
      // one's.
      Value& input = result_.values[operands[index].reg()];
      if (!input.feeds || edge > result.defined) input.feeds = operands[0].reg();
      // Its slot may be written on the edge.
      result.end = std::max(result.end, edge);
    }
  }

  void sort_uses() {
    for (const Use& use : uses_) ++result_.values[use.reg].use_count;
    uint32_t total = 0;
    for (Value& value : result_.values) {
      value.first_use = total;
      total += std::exchange(value.use_count, 0);
    }
    result_.uses.resize(total);
    for (const Use& use : uses_) {
      Value& value = result_.values[use.reg];
      result_.uses[value.first_use + value.use_count++] = use.position;
    }
    for (const Value& value : result_.values) {
      if (value.feeds) std::ranges::sort(std::span(result_.uses).subspan(value.first_use, value.use_count));
    }
  }

  void trace(VirtualRegister reg) {
    for (const Position use : result_.uses_of(reg)) reach(reg, block_at_[use], use);
    while (!work_.empty()) {
      const BlockId block = work_.back();
      work_.pop_back();
      for (const BlockId predecessor : function_.blocks[block].predecessors) {
        reach(reg, predecessor, result_.blocks[predecessor].end);
      }
    }
  }

  /// The value is live in the block up to the position.
  void reach(VirtualRegister reg, BlockId block, Position position) {
    Value& value = result_.values[reg];
    BlockSpan& span = result_.blocks[block];
    value.end = std::max(value.end, position);
    value.crosses_call |= result_.has_call_between(block == value.block ? value.defined : span.start, position);
    if (block == value.block || (!span.live_in.empty() && span.live_in.back() == reg)) return;
    if (span.live_in.size() == capacity_) {
      value.is_spilled = !value.recipe;
      value.end = block_at_.size() - 1;
      return;
    }
    span.live_in.reserve(usual_live_values);
    span.live_in.push_back(reg);
    work_.push_back(block);
  }

  const mir::Function& function_;
  const tables::TargetTables& tables_;
  const RegisterFile& file_;
  size_t capacity_;
  Liveness result_;
  uint32_t calls_ = 0;
  std::vector<BlockId> block_at_;
  std::vector<VirtualRegister> defined_;
  std::vector<mir::InstructionId> phis_;
  std::vector<Use> uses_;
  std::vector<BlockId> work_;
};

}  // namespace

Liveness compute_liveness(const mir::Function& function, const mir::BlockOrder& order,
                          const tables::TargetTables& tables, const RegisterFile& file, size_t capacity) {
  return Builder(function, tables, file, capacity).build(order);
}

}  // namespace lockstep::regalloc
