// This only makes a constant available. Whether it then stays in a register is for the allocator to say, which makes it
// again where there is none to spare.

#include "backend/aarch64/tuning/constants.hpp"

#include <algorithm>

#include "backend/ir/hash_index.hpp"
#include "backend/mir/dominators.hpp"
#include "backend/support/bits.hpp"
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
      const auto is_branch = [&](InstructionId id) { return row(id).has(InstructionFlag::Terminator); };
      if (!arrivals_[block].empty())
        code.insert(std::ranges::find_if(code, is_branch), arrivals_[block].begin(), arrivals_[block].end());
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
  using KindId = Id<struct KindTag>;
  struct Kind {
    InstructionId first;
    VirtualRegister latest;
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

  /// The last value that such an instruction made, of this type and from these inputs.
  VirtualRegister& latest_like(InstructionId id) {
    const auto inputs = [&](InstructionId each) { return function_.operands(each).subspan(1); };
    const auto type = [&](InstructionId each) { return function_.registers[function_.operands(each)[0].reg()].type; };
    const tables::Opcode opcode = function_.instructions[id].opcode;
    uint64_t hash = opcode.index;
    for (const Operand& input : inputs(id)) hash = hash_combine(hash_combine(hash, input.index), input.value);
    KindId kind = kind_index_.find(hash, [&](KindId candidate) {
      const InstructionId first = kinds_[candidate].first;
      return function_.instructions[first].opcode == opcode && type(first) == type(id) &&
             std::ranges::equal(inputs(first), inputs(id));
    });
    if (!kind) kind_index_.insert(hash, kind = kinds_.add({id}));
    return kinds_[kind].latest;
  }

  /// Whether the instruction leaves its block, for a preheader or for good.
  bool takes_away(InstructionId id, BlockId block) {
    if (!makes_constant(id)) return false;
    const std::span<const Operand> operands = function_.operands(id);
    const VirtualRegister result = operands[0].reg();
    const BlockId home = values_[result].block = choose_home(id, block);
    if (!values_[result].is_read_in_place) return false;

    VirtualRegister& latest = latest_like(id);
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
  IdVector<KindId, Kind> kinds_;
  ir::HashIndex<KindId> kind_index_;
};

}  // namespace

void hoist_constants(mir::Function& function, const Machine& machine) {
  if (function.blocks.size() > 1) Hoister(function, machine).run();
}

}  // namespace lockstep::aarch64
