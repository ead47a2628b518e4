// This only makes a constant available. Whether it then stays in a register is for the allocator to say, which makes it
// again where there is none to spare.

#include "backend/aarch64/tuning/constants.hpp"

#include <algorithm>
#include <map>

#include "backend/mir/dominators.hpp"
#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::aarch64 {
namespace {

using mir::BlockId;
using mir::InstructionId;
using mir::Operand;
using mir::VirtualRegister;
using tables::InstructionFlag;

// In a larger loop, most constants are on paths that are seldom taken. Across calls, each costs a saved register.
constexpr uint32_t largest_loop = 400;
constexpr uint32_t largest_loop_with_calls = 60;
/// In blocks. A constant that is shared from farther away only lengthens the allocator's lists of live values.
constexpr uint32_t farthest_sharing = 8;

class Hoister {
 public:
  Hoister(mir::Function& function, const Machine& machine)
      : function_(function),
        machine_(machine),
        order_(mir::order_blocks(function)),
        dominators_(function, order_),
        values_(function.registers.size()),
        arrivals_(function.blocks.size()) {}

  void run() {
    survey();
    choose_preheaders();
    for (const BlockId block : order_.blocks) {
      std::erase_if(function_.blocks[block].instructions, [&](InstructionId id) { return takes_away(id, block); });
    }
    for (const BlockId block : order_.blocks) {
      std::vector<InstructionId>& code = function_.blocks[block].instructions;
      const auto branch =
          std::ranges::find_if(code, [&](InstructionId id) { return row(id).has(InstructionFlag::Terminator); });
      code.insert(branch, arrivals_[block].begin(), arrivals_[block].end());
      for (const InstructionId id : code) forward_uses(id);
    }
  }

 private:
  struct Value {
    /// Set for a constant.
    BlockId block;
    VirtualRegister replacement;
    /// By something that would not need a move even if it were in a register already.
    bool is_read_in_place = false;
  };
  struct Totals {
    uint32_t instructions = 0;
    uint32_t calls = 0;
  };

  const tables::InstructionRow& row(InstructionId id) const {
    return machine_.tables[function_.instructions[id].opcode];
  }

  void survey() {
    totals_before_.emplace_back();
    for (const BlockId block : order_.blocks) {
      Totals totals = totals_before_.back();
      for (const InstructionId id : function_.blocks[block].instructions) {
        ++totals.instructions;
        totals.calls += row(id).has(InstructionFlag::Call) ? 1 : 0;
        if (function_.instructions[id].opcode == tables::Generic::Phi) continue;
        for (const Operand& operand : function_.operands(id)) {
          if (operand.is_virtual_use() && !operand.fixed) values_[operand.reg()].is_read_in_place = true;
        }
      }
      totals_before_.push_back(totals);
    }
  }

  /// A loop comes after those around it, and takes the outermost preheader that suits.
  void choose_preheaders() {
    for (const mir::Loop& loop : order_.loops) {
      const Totals& before = totals_before_[loop.first];
      const Totals& after = totals_before_[loop.last + 1];
      const uint32_t limit = after.calls == before.calls ? largest_loop : largest_loop_with_calls;
      BlockId preheader;
      if (after.instructions - before.instructions <= limit) {
        preheader = loop.parent && preheaders_[loop.parent] && after.calls == before.calls &&
                            !has_calls(order_.loops[loop.parent])
                        ? preheaders_[loop.parent]
                        : dominators_.parent(order_.blocks[loop.first]);
      }
      preheaders_.add(preheader);
    }
  }

  bool has_calls(const mir::Loop& loop) const {
    return totals_before_[loop.first].calls != totals_before_[loop.last + 1].calls;
  }

  void forward_uses(InstructionId id) {
    for (Operand& operand : function_.operands(id)) {
      if (operand.is_virtual_use() && values_[operand.reg()].replacement)
        operand.index = values_[operand.reg()].replacement.index;
    }
  }

  bool makes_constant(InstructionId id) {
    const tables::InstructionRow& description = row(id);
    if (is_generic(function_.instructions[id].opcode) || description.output_count != 1 ||
        description.implicit_defs.count != 0 || description.implicit_uses.count != 0 ||
        description.has(InstructionFlag::MayLoad) || description.has(InstructionFlag::MayStore) ||
        description.has(InstructionFlag::HasSideEffects) || !function_.operands(id)[0].is_virtual()) {
      return false;
    }
    forward_uses(id);
    return std::ranges::all_of(function_.operands(id), [&](const Operand& operand) {
      return !operand.is_virtual_use() || values_[operand.reg()].block;
    });
  }

  BlockId choose_home(InstructionId id, BlockId block) const {
    const std::span<const Operand> operands = function_.operands(id);
    const BlockId preheader = order_.loop_of[block] ? preheaders_[order_.loop_of[block]] : BlockId();
    // The header of an irreducible loop does not dominate it.
    if (!preheader || !dominators_.dominates(preheader, block) || !values_[operands[0].reg()].is_read_in_place)
      return block;
    // The preheader may lie in the loop before, where only what the allocator makes on demand costs nothing.
    const mir::LoopId around = order_.loop_of[preheader];
    if (around && order_.loops[around].last < order_.rank[block] && !row(id).has(InstructionFlag::Rematerializable))
      return block;
    const bool are_inputs_there = std::ranges::all_of(operands, [&](const Operand& operand) {
      return !operand.is_virtual_use() || dominators_.dominates(values_[operand.reg()].block, preheader);
    });
    return are_inputs_there ? preheader : block;
  }

  /// Whether the instruction leaves its block, for a preheader or for good.
  bool takes_away(InstructionId id, BlockId block) {
    if (!makes_constant(id)) return false;
    const std::span<const Operand> operands = function_.operands(id);
    const VirtualRegister result = operands[0].reg();
    const BlockId home = values_[result].block = choose_home(id, block);
    if (!values_[result].is_read_in_place) return false;

    const tables::ValueType type = function_.registers[result].type;
    key_.assign({function_.instructions[id].opcode.index, type.total_bits(), type.bits, type.is_float()});
    for (const Operand& operand : operands.subspan(1))
      key_.insert(key_.end(), {static_cast<int64_t>(operand.kind), operand.index, operand.value});
    VirtualRegister& latest = latest_[key_];
    if (const BlockId earlier = latest ? values_[latest].block : BlockId();
        earlier && order_.loop_of[earlier] == order_.loop_of[home] && dominators_.dominates(earlier, home) &&
        order_.rank[home] - order_.rank[earlier] <= farthest_sharing) {
      values_[result].replacement = latest;
      return true;
    }
    latest = result;
    if (home != block) arrivals_[home].push_back(id);
    return home != block;
  }

  mir::Function& function_;
  const Machine& machine_;
  const mir::BlockOrder order_;
  const mir::Dominators dominators_;
  IdVector<VirtualRegister, Value> values_;
  /// By rank.
  std::vector<Totals> totals_before_;
  /// False for a loop that keeps its constants.
  IdVector<mir::LoopId, BlockId> preheaders_;
  /// What goes at the end of each block. All of that block's own instructions were visited before any of these.
  IdVector<BlockId, std::vector<InstructionId>> arrivals_;
  std::vector<int64_t> key_;
  std::map<std::vector<int64_t>, VirtualRegister> latest_;
};

}  // namespace

void hoist_constants(mir::Function& function, const Machine& machine) {
  if (function.blocks.size() > 1) Hoister(function, machine).run();
}

}  // namespace lockstep::aarch64
