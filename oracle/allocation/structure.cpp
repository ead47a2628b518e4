#include "oracle/allocation/structure.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/tables/generic_opcodes.hpp"

namespace lockstep::oracle {
namespace {

using mir::BlockId;
using mir::InstructionId;
using mir::Operand;
using tables::Generic;
using tables::InstructionFlag;

class StructureChecker : Allocation {
 public:
  explicit StructureChecker(const Allocation& allocation) : Allocation(allocation) {}

  void run() const {
    if (after.blocks.size() < before.blocks.size()) throw AllocationFault("a block is gone");
    for (const BlockId block : after.blocks.ids()) {
      if (is_new(block)) check_split(block);
    }
    for (const BlockId block : before.blocks.ids()) {
      if (!lead_to(after.blocks[block].successors, before.blocks[block].successors))
        fail(block, {}, "its successors have changed");
      check_sequence(block);
    }
  }

 private:
  BlockId destination(BlockId block) const { return is_new(block) ? after.blocks[block].successors[0] : block; }

  bool lead_to(const std::vector<BlockId>& now, const std::vector<BlockId>& was) const {
    return std::ranges::equal(now, was, {}, [&](BlockId block) { return destination(block); });
  }

  bool is_terminator(InstructionId id) const {
    return tables[after.instructions[id].opcode].has(InstructionFlag::Terminator);
  }

  void check_split(BlockId id) const {
    const mir::Block& block = after.blocks[id];
    const auto is_one_old_block = [&](const std::vector<BlockId>& blocks) {
      return blocks.size() == 1 && !is_new(blocks[0]);
    };
    if (!is_one_old_block(block.predecessors) || !is_one_old_block(block.successors) || block.instructions.empty()) {
      fail(id, {}, "a new block does not split one edge");
    }
    const InstructionId jump = block.instructions.back();
    if (tables.name(after.instructions[jump].opcode) != "B" ||
        after.operands(jump)[0] != Operand::of(block.successors[0])) {
      fail(id, jump, "a new block does not end in a jump to its successor");
    }
    for (const InstructionId each : block.instructions) {
      if (!is_new(each) || (each != jump && is_terminator(each))) fail(id, each, "it does not belong on an edge");
    }
  }

  void check_sequence(BlockId block) const {
    const std::vector<InstructionId>& originals = before.blocks[block].instructions;
    const auto must_stay = [&](InstructionId id) {
      return before.instructions[id].opcode != opcode_of(Generic::Phi) && !is_constant(id);
    };
    auto next = originals.begin();
    bool has_branched = false;
    for (const InstructionId id : after.blocks[block].instructions) {
      if (is_new(id)) {
        if (has_branched || is_terminator(id)) fail(block, id, "it is inserted among the branches");
        continue;
      }
      next = std::find_if(next, originals.end(), [&](InstructionId each) { return each == id || must_stay(each); });
      if (next == originals.end() || *next++ != id)
        fail(block, id, "it is out of order, or an instruction before it is gone");
      check_operands(block, id);
      has_branched |= is_terminator(id);
      if (is_terminator(id)) check_targets(block, id);
    }
    if (std::any_of(next, originals.end(), must_stay)) fail(block, {}, "an instruction at its end is gone");
  }

  /// Each way out must pass through the block that holds its edge's moves.
  void check_targets(BlockId block, InstructionId id) const {
    std::vector<BlockId> successors = after.blocks[block].successors;
    std::ranges::sort(successors);
    const auto require_successor = [&](BlockId target) {
      if (!std::ranges::binary_search(successors, target)) fail(block, id, "it goes past the moves of its edge");
    };
    const tables::Opcode opcode = after.instructions[id].opcode;
    const std::span<const Operand> operands = after.operands(id);
    if (tables.name(opcode) == "JUMP_TABLE") {
      const mir::JumpTableId table(operands[1].value);
      if (!lead_to(after.jump_tables[table], before.jump_tables[table])) fail(block, id, "its table has changed");
      std::ranges::for_each(after.jump_tables[table], require_successor);
    } else if (tables[opcode].has(InstructionFlag::IndirectBranch)) {
      for (const BlockId target : successors) {
        if (after.blocks[target].address_of != before.blocks[destination(target)].address_of) {
          fail(block, id, "a block's address does not lead through the moves of its edge");
        }
      }
    } else if (!operands.empty() && operands.back().kind == Operand::Kind::Block) {
      require_successor(operands.back().block());
    }
  }

  void check_operands(BlockId block, InstructionId id) const {
    const std::span<const Operand> was = before.operands(id);
    const std::span<const Operand> now = after.operands(id);
    if (after.instructions[id].opcode != before.instructions[id].opcode || was.size() != now.size())
      fail(block, id, "it has changed");
    for (size_t index = 0; index < was.size(); ++index) {
      const Operand operand =
          now[index].kind == Operand::Kind::Block ? Operand::of(destination(now[index].block())) : now[index];
      const bool is_kept = was[index].is_virtual()
                               ? operand.kind == Operand::Kind::Physical && operand.is_def == was[index].is_def
                               : operand == was[index];
      if (!is_kept) fail(block, id, fmt::format("operand {} has changed", index));
    }
    for (size_t index = 0; index < was.size(); ++index) {
      if (was[index].is_virtual()) check_constraints(block, id, index);
    }
  }

  void check_constraints(BlockId block, InstructionId id, size_t index) const {
    const std::span<const Operand> was = before.operands(id);
    const std::span<const Operand> now = after.operands(id);
    const tables::Register reg = now[index].physical_register();
    const auto refuse = [&](std::string_view why) {
      fail(block, id, fmt::format("operand {} is in {}, {}", index, tables.name(reg), why));
    };
    if (was[index].fixed && was[index].fixed != reg) refuse("not in its fixed register");

    const std::span<const tables::OperandRow> rows = tables.operands_of(after.instructions[id].opcode);
    const tables::OperandRow row = index < rows.size() ? rows[index] : tables::OperandRow();
    if (row.register_class && !tables.contains(row.register_class, reg)) refuse("which is not in its class");
    const auto shares_with = [&](size_t other) {
      return other != index && was[other].is_virtual() &&
             tables.units(now[other].physical_register())[0] == tables.units(reg)[0];
    };
    if (row.tied_to >= 0 && !shares_with(row.tied_to)) refuse("apart from the operand that it is tied to");
    if (!was[index].is_def) return;
    for (size_t other = 0; other < was.size(); ++other) {
      if (!shares_with(other) || static_cast<int>(other) == row.tied_to) continue;
      if (was[other].is_def) refuse("as is another result");
      if (row.early_clobber) refuse("and is written before an input there is read");
    }
  }
};

}  // namespace

bool Allocation::is_constant(InstructionId id) const {
  const tables::Opcode opcode = before.instructions[id].opcode;
  if (opcode == Generic::ImplicitDef) return true;
  const std::span<const Operand> operands = before.operands(id);
  return tables[opcode].has(InstructionFlag::Rematerializable) && tables.implicit_defs(opcode).empty() &&
         tables.implicit_uses(opcode).empty() && !operands.empty() && operands[0].is_virtual_def() &&
         std::ranges::none_of(operands.subspan(1), &Operand::is_virtual);
}

void Allocation::fail(BlockId block, InstructionId id, std::string_view message) const {
  std::string place = fmt::format("{}, bb.{}", after.name, block.index);
  if (id) {
    const std::vector<InstructionId>& code = after.blocks[block].instructions;
    place += fmt::format(", instruction {} ({})", std::ranges::find(code, id) - code.begin(),
                         tables.name(after.instructions[id].opcode));
  }
  throw AllocationFault(fmt::format("{}: {}", place, message));
}

void check_structure(const Allocation& allocation) { StructureChecker(allocation).run(); }

}  // namespace lockstep::oracle
