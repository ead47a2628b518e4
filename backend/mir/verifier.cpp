#include "backend/mir/verifier.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "backend/tables/generic_opcodes.hpp"

// Each step may rely on those before it, so that no input, however wrong, is walked out of bounds.

namespace lockstep::mir {
namespace {

using tables::Generic;
using tables::InstructionFlag;

constexpr size_t usual_edge_entries = 6;

/// Leaves the verifier at the first fault.
struct Found : std::exception {
  explicit Found(Fault found) : fault(std::move(found)) {}
  Fault fault;
};

class Verifier {
 public:
  Verifier(const Function& function, Stage stage, const tables::TargetTables& tables, const TargetRules& rules,
           VerifiedFlow& flow)
      : function_(function), stage_(stage), tables_(tables), rules_(rules), flags_(rules.flags()), flow_(flow) {}

  void run() {
    if (function_.blocks.empty() != (stage_ == Stage::Empty)) {
      fail(stage_ == Stage::Empty ? "there can be no blocks before selection starts" : "the function has no blocks");
    }
    if (stage_ == Stage::Empty) return;
    if (!has_same_flow()) check_flow();
    for_each_block([&] {
      check_sequence();
      check_exits();
    });
    if (stage_ >= Stage::Allocated) return;
    if (!flow_.dominators) flow_.dominators.emplace(function_, flow_.order);
    check_single_assignment(*flow_.dominators);
  }

 private:
  struct Definition {
    BlockId block;
    uint32_t position = 0;
  };

  [[noreturn]] void fail(std::string message) const { throw Found({std::move(message), block_, instruction_}); }

  template <typename Visit>
  void for_each_block(const Visit& visit) {
    for (const BlockId block : function_.blocks.ids()) {
      block_ = block;
      visit();
    }
  }

  template <typename Visit>
  void for_each_instruction(const Visit& visit) {
    for (const InstructionId id : function_.blocks[block_].instructions) {
      instruction_ = id;
      visit(function_.instructions[id].opcode, function_.operands(id));
    }
    instruction_ = {};
  }

  bool has(tables::Opcode opcode, InstructionFlag flag) const { return tables_[opcode].has(flag); }
  bool is_terminator(tables::Opcode opcode) const {
    return has(opcode, InstructionFlag::Terminator) || (is_generic(opcode) && as_generic(opcode) >= Generic::Branch);
  }
  /// Control never passes from it to the next instruction.
  bool is_final(tables::Opcode opcode) const {
    return is_terminator(opcode) &&
           (is_generic(opcode) ? opcode != opcode_of(Generic::BranchIf) : has(opcode, InstructionFlag::Barrier));
  }

  bool has_same_flow() const {
    std::span<const BlockId> rest = flow_.edges;
    for (const Block& block : function_.blocks) {
      for (const auto* list : {&block.successors, &block.predecessors}) {
        if (rest.size() <= list->size() || rest[list->size()] || !std::ranges::equal(*list, rest.first(list->size())))
          return false;
        rest = rest.subspan(list->size() + 1);
      }
    }
    return rest.empty();
  }

  void check_flow() {
    flow_ = {};
    check_edges();
    flow_.order = order_blocks(function_);
    for_each_block([&] {
      if (flow_.order.rank[block_] >= flow_.order.blocks.size()) fail("the block cannot be reached");
    });
    flow_.edges.reserve(usual_edge_entries * function_.blocks.size());
    for (const Block& block : function_.blocks) {
      for (const auto* list : {&block.successors, &block.predecessors}) {
        flow_.edges.insert(flow_.edges.end(), list->begin(), list->end());
        flow_.edges.emplace_back();
      }
    }
  }

  /// Valid until the next call.
  std::span<const BlockId> sorted(std::span<const BlockId> blocks) {
    if (std::ranges::is_sorted(blocks)) return blocks;
    sorted_.assign(blocks.begin(), blocks.end());
    std::ranges::sort(sorted_);
    return sorted_;
  }

  void check_edges() {
    IdVector<BlockId, std::vector<BlockId>> sources(function_.blocks.size());
    for_each_block([&] {
      for (const BlockId successor : function_.blocks[block_].successors) {
        if (successor.index == 0) fail("the entry block cannot be a successor");
        if (!sources[successor].empty() && sources[successor].back() == block_) fail("a successor is listed twice");
        sources[successor].push_back(block_);
      }
    });
    for_each_block([&] {
      if (!std::ranges::equal(sorted(function_.blocks[block_].predecessors), sources[block_]))
        fail("the predecessors are not the blocks that list this one as a successor");
    });
  }

  void check_instruction(tables::Opcode opcode, std::span<const Operand> operands) {
    const auto require_none = [&](const std::string& complaint) {
      if (!complaint.empty()) fail(fmt::format("{} {}", tables_.name(opcode), complaint));
    };
    require_none(check_operands(function_, instruction_, stage_, tables_));
    require_none(rules_.check(function_, instruction_, stage_));
    for (const Operand& operand : operands) {
      if (!operand.is_virtual_def() || stage_ < Stage::Banked) continue;
      const std::string misfit = rules_.check(function_.registers[operand.reg()]);
      if (!misfit.empty()) fail(fmt::format("%{} {}", operand.index, misfit));
    }
  }

  void check_sequence() {
    tables::Opcode previous;
    bool are_flags_set = false;
    bool is_skipped = false;
    can_fall_through_ = true;
    for_each_instruction([&](tables::Opcode opcode, std::span<const Operand> operands) {
      check_instruction(opcode, operands);
      if (opcode == Generic::Phi && (previous ? previous != opcode : block_.index == 0)) {
        fail("a phi must be at the start of a block other than the entry");
      }
      if (opcode == Generic::Arguments && stage_ < Stage::Framed && (previous || block_.index != 0)) {
        fail("ARGUMENTS must be first in the function");
      }
      // Expanded loops and relaxed branches jump by number within a block.
      const bool follows_branch = previous && is_terminator(previous) && stage_ < Stage::Expanded;
      if (!can_fall_through_ || (follows_branch && !is_terminator(opcode)))
        fail("an instruction follows the end of the block");
      can_fall_through_ = !is_final(opcode) || is_skipped;
      is_skipped = stage_ >= Stage::Expanded && is_terminator(opcode) && !operands.empty() &&
                   operands.back() == Operand::immediate(2 * tables_[opcode].size);
      previous = opcode;

      const auto names_flags = [&](auto list) { return std::ranges::find(list, flags_) != list.end(); };
      if (names_flags(tables_.implicit_uses(opcode)) && !are_flags_set) {
        fail("the flags are read, and nothing in the block has set them since the last call");
      }
      are_flags_set =
          (are_flags_set || names_flags(tables_.implicit_defs(opcode))) && !has(opcode, InstructionFlag::Call);
    });
  }

  void check_exits() {
    const std::span<const BlockId> listed = sorted(function_.blocks[block_].successors);
    std::vector<BlockId>& targets = named_;
    targets.clear();
    for_each_instruction([&](tables::Opcode opcode, std::span<const Operand> operands) {
      if (!is_terminator(opcode)) return;
      const size_t first = targets.size();
      if (const std::vector<BlockId>* table = rules_.jump_table(function_, instruction_)) {
        targets.insert(targets.end(), table->begin(), table->end());
      } else if (opcode == Generic::BranchIndirect || has(opcode, InstructionFlag::IndirectBranch)) {
        std::ranges::copy_if(listed, std::back_inserter(targets),
                             [&](BlockId id) { return bool{function_.blocks[id].address_of}; });
      } else if (!operands.empty() && operands.back().kind == Operand::Kind::Block) {
        targets.push_back(operands.back().block());
      } else if (!has(opcode, InstructionFlag::Return) && stage_ < Stage::Expanded) {
        fail("a branch must name a block");
      }
      for (const BlockId target : std::span(targets).subspan(first)) {
        if (!std::ranges::binary_search(listed, target))
          fail(fmt::format("bb.{} is not listed as a successor", target.index));
      }
    });
    if (can_fall_through_ && !listed.empty()) {
      const BlockId next(block_.index + 1);
      if (stage_ < Stage::Placed || !std::ranges::binary_search(listed, next)) fail("the block must end in a jump");
      targets.push_back(next);
    }
    std::ranges::sort(targets);
    for (const BlockId successor : listed) {
      if (!std::ranges::binary_search(targets, successor))
        fail(fmt::format("nothing leads to the successor bb.{}", successor.index));
    }
  }

  void check_phi_blocks(std::span<const Operand> operands) {
    named_.clear();
    for (size_t index = 2; index < operands.size(); index += 2) named_.push_back(operands[index].block());
    std::ranges::sort(named_);
    if (!std::ranges::equal(named_, sorted(function_.blocks[block_].predecessors)))
      fail("a phi must name each predecessor once");
    for (const Operand& operand : operands) {
      if (stage_ < Stage::Banked || !operand.is_virtual()) continue;
      if (function_.registers[operand.reg()].bank != function_.registers[operands[0].reg()].bank) {
        fail(fmt::format("%{} is not in the bank of the phi", operand.index));
      }
    }
  }

  void check_single_assignment(const Dominators& dominators) {
    IdVector<VirtualRegister, Definition> definitions(function_.registers.size());
    uint32_t position = 0;
    for_each_block([&] {
      for_each_instruction([&](tables::Opcode, std::span<const Operand> operands) {
        ++position;
        for (const Operand& operand : operands) {
          if (!operand.is_virtual_def()) continue;
          if (definitions[operand.reg()].block) fail(fmt::format("%{} is defined twice", operand.index));
          definitions[operand.reg()] = {block_, position};
        }
      });
    });
    position = 0;
    for_each_block([&] {
      for_each_instruction([&](tables::Opcode opcode, std::span<const Operand> operands) {
        ++position;
        const bool is_phi = opcode == Generic::Phi;
        if (is_phi) check_phi_blocks(operands);
        for (size_t index = 0; index < operands.size(); ++index) {
          if (!operands[index].is_virtual_use()) continue;
          const Definition& definition = definitions[operands[index].reg()];
          if (!definition.block) fail(fmt::format("%{} is never defined", operands[index].index));
          const bool is_too_late = !is_phi && definition.block == block_ && definition.position >= position;
          if (is_too_late || !dominators.dominates(definition.block, is_phi ? operands[index + 1].block() : block_)) {
            fail(fmt::format("the definition of %{} does not dominate this use", operands[index].index));
          }
        }
      });
    });
  }

  const Function& function_;
  Stage stage_;
  const tables::TargetTables& tables_;
  const TargetRules& rules_;
  tables::Register flags_;
  VerifiedFlow& flow_;
  std::vector<BlockId> sorted_;
  std::vector<BlockId> named_;
  BlockId block_;
  InstructionId instruction_;
  bool can_fall_through_ = false;
};

}  // namespace

std::optional<Fault> find_fault(const Function& function, Stage stage, const tables::TargetTables& tables,
                                const TargetRules& rules, VerifiedFlow* last_flow) {
  try {
    VerifiedFlow unknown;
    Verifier(function, stage, tables, rules, last_flow != nullptr ? *last_flow : unknown).run();
  } catch (Found& found) {
    return std::move(found.fault);
  }
  return std::nullopt;
}

}  // namespace lockstep::mir
