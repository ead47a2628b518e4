#include <gtest/gtest.h>

#include <algorithm>

#include "backend/aarch64/machine_rules.hpp"
#include "backend/mir/dominators.hpp"
#include "backend/pipeline/builtin_tables.hpp"
#include "backend/regalloc/allocate.hpp"
#include "backend/support/random.hpp"
#include "backend/tables/generic_opcodes.hpp"
#include "oracle/allocation/checker.hpp"

// Random machine functions, with what IR from a compiler seldom has: irreducible loops, phis on the edges of jump
// tables and indirect branches, ties, early clobbers and 128-bit values across calls.

namespace lockstep {
namespace {

using mir::BlockId;
using mir::Operand;
using mir::VirtualRegister;
using tables::ValueType;

constexpr ValueType i32 = ValueType::integer(32);
constexpr ValueType i64 = ValueType::integer(64);
constexpr ValueType f64 = ValueType::floating(64);
constexpr ValueType f128 = ValueType::floating(128);
constexpr std::array types = {i32, i64, f64, f128};

class Generator {
 public:
  Generator(const aarch64::Machine& machine, uint64_t seed) : machine_(machine), random_(seed) {}

  mir::Function generate() {
    make_graph();
    const mir::BlockOrder order = mir::order_blocks(function_);
    const mir::Dominators dominators(function_, order);
    available_.resize(function_.blocks.size());
    for (const BlockId block : order.blocks) {
      block_ = block;
      for (uint32_t rank = order.rank[block]; rank-- > 0 && available_[block].empty();) {
        if (dominators.dominates(order.blocks[rank], block)) available_[block] = available_[order.blocks[rank]];
      }
      start_block();
      for (uint64_t count = random_.below(12); count > 0; --count) add_instruction();
      end_block();
    }
    for (const auto& [block, phi] : phis_) fill_phi(block, phi);
    return function_;
  }

 private:
  void make_graph() {
    const size_t count = 1 + random_.below(14);
    function_.blocks.resize(count);
    for (size_t to = 1; to < count; ++to) function_.add_edge(BlockId(random_.below(to)), BlockId(to));
    for (size_t extra = random_.below(2 * count - 1); extra > 0; --extra) {
      const BlockId from(random_.below(count));
      const BlockId to(1 + random_.below(count - 1));
      if (std::ranges::count(function_.blocks[from].successors, to) == 0) function_.add_edge(from, to);
    }
  }

  ValueType any_type() { return types[random_.below(types.size())]; }

  tables::Register argument_register(ValueType type, unsigned number) const {
    return type.is_float() ? machine_.file.part(aarch64::first_float_unit + number, 16) : machine_.file.part(number, 8);
  }

  Operand def(ValueType type, tables::Register fixed = {}) {
    const tables::Bank bank = tables::find_bank(machine_.tables, type.is_float() ? "FPRRegBank" : "GPRRegBank");
    return Operand::def(function_.registers.add({type, bank}), fixed);
  }

  Operand use(ValueType type, tables::Register fixed = {}) {
    while (true) {
      const VirtualRegister reg = available_[block_][random_.below(available_[block_].size())];
      if (function_.registers[reg].type == type) return Operand::use(reg, fixed);
    }
  }

  void add(tables::Opcode opcode, const std::vector<Operand>& operands) {
    function_.blocks[block_].instructions.push_back(function_.create({.opcode = opcode}, operands));
    for (const Operand& operand : operands) {
      if (operand.is_virtual_def()) available_[block_].push_back(operand.reg());
    }
  }

  void start_block() {
    if (block_.index == 0) {
      std::vector<Operand> arguments(8);
      for (unsigned number = 0; number < arguments.size(); ++number) {
        arguments[number] = def(types[number % 4], argument_register(types[number % 4], number));
      }
      return add(opcode_of(tables::Generic::Arguments), arguments);
    }
    for (uint64_t count = random_.below(8); count > 0; --count) {
      std::vector<Operand> operands = {def(any_type())};
      for (const BlockId from : function_.blocks[block_].predecessors)
        operands.insert(operands.end(), {{}, Operand::of(from)});
      add(opcode_of(tables::Generic::Phi), operands);
      phis_.emplace_back(block_, function_.blocks[block_].instructions.back());
    }
  }

  void fill_phi(BlockId block, mir::InstructionId phi) {
    const std::span<Operand> operands = function_.operands(phi);
    for (size_t index = 1; index < operands.size(); index += 2) {
      block_ = function_.blocks[block].predecessors[index / 2];
      operands[index] = use(function_.registers[operands[0].reg()].type);
    }
  }

  std::vector<Operand> with_fixed(std::vector<Operand> operands, bool are_results) {
    for (unsigned number = random_.below(are_results ? 3 : 9); number-- > 0;) {
      const ValueType type = any_type();
      const tables::Register fixed = argument_register(type, number);
      operands.push_back(are_results ? def(type, fixed) : use(type, fixed));
    }
    return operands;
  }

  void add_instruction() {
    const Operand zero = Operand::immediate(0);
    const ValueType type = any_type();
    switch (random_.below(12)) {
      case 0: return add(machine_.move_immediate64, {def(i64), Operand::immediate(random_.below(4))});
      case 1: return add(opcode_of(tables::Generic::ImplicitDef), {def(type)});
      case 2: return add(opcode_of(tables::Generic::Copy), {def(type), use(type)});
      case 3: return add(machine_.movk[1], {def(i64), use(i64), zero, zero});
      case 4: return add(machine_.call_indirect, with_fixed(with_fixed({use(i64)}, false), true));
      case 5: return add(machine_.swap128, {def(i64), def(i64), use(i64), use(i64), use(i64), use(i64), use(i64)});
      case 6: return add(machine_.push_pair, {def(i64), use(i64), use(i64), use(i64), zero});
      case 7: return add(machine_.load_pair, {def(i64), def(i64), use(i64), zero});
      case 8: return add(machine_.move_vector, {def(f128), use(f128), use(f128)});
      case 9: return add(machine_.move_to_float[1], {def(f64), use(i64)});
      case 10: return add(machine_.add[0], {def(i32), use(i32), use(i32), zero});
      default: return add(machine_.move_from_float[1], {def(i64), use(f64)});
    }
  }

  void end_block() {
    const std::vector<BlockId> successors = function_.blocks[block_].successors;
    if (successors.empty()) return add(machine_.return_pseudo, with_fixed({}, false));
    if (successors.size() <= 2 && random_.below(4) != 0) {
      if (successors.size() == 2) add(machine_.cbz[1], {use(i64), Operand::of(successors[0])});
      return add(machine_.b, {Operand::of(successors.back())});
    }
    if (std::exchange(has_indirect_branch_, true)) {
      return add(machine_.jump_table, {use(i64), Operand::immediate(function_.jump_tables.add(successors).index)});
    }
    for (const BlockId target : successors) function_.blocks[target].address_of = mir::IrBlock(target.index);
    add(machine_.br, {use(i64)});
  }

  const aarch64::Machine& machine_;
  Random random_;
  mir::Function function_;
  BlockId block_;
  IdVector<BlockId, std::vector<VirtualRegister>> available_;
  std::vector<std::pair<BlockId, mir::InstructionId>> phis_;
  bool has_indirect_branch_ = false;
};

TEST(Allocator, KeepsEveryValueWithAnyNumberOfRegisters) {
  const tables::TargetTables& tables = pipeline::builtin_tables();
  const aarch64::Machine machine(tables);
  const aarch64::MachineRules rules(machine);
  const auto complaint = [&](const mir::Function& function, mir::Stage stage) {
    return find_fault(function, stage, tables, rules).value_or(mir::Fault()).message;
  };
  for (uint64_t seed = 0; seed < 500; ++seed) {
    const mir::Function before = Generator(machine, seed).generate();
    ASSERT_EQ(complaint(before, mir::Stage::Finalized), "") << "seed " << seed;
    for (const unsigned limit : {1, 2, 5, 12, 0}) {
      mir::Function after = before;
      regalloc::allocate_registers(after, tables, machine.file, limit);
      ASSERT_EQ(complaint(after, mir::Stage::Allocated), "") << "seed " << seed << ", limit " << limit;
      ASSERT_EQ(oracle::check_allocation(before, after, tables).value_or(""), "")
          << "seed " << seed << ", limit " << limit;
    }
  }
}

TEST(MachineVerifier, RemembersOnlyTheGraphThatItChecked) {
  const tables::TargetTables& tables = pipeline::builtin_tables();
  const aarch64::Machine machine(tables);
  const aarch64::MachineRules rules(machine);
  mir::VerifiedFlow flow;
  const auto complaint = [&](const mir::Function& function) {
    return find_fault(function, mir::Stage::Finalized, tables, rules, &flow).value_or(mir::Fault()).message;
  };
  for (uint64_t seed = 0; seed < 50; ++seed) {
    const mir::Function sound = Generator(machine, seed).generate();
    ASSERT_EQ(complaint(sound), "") << "seed " << seed;
    mir::Function broken = sound;
    broken.blocks[BlockId(sound.blocks.size() - 1)].predecessors.emplace_back(0);
    EXPECT_EQ(complaint(broken), "the predecessors are not the blocks that list this one as a successor");
    ASSERT_EQ(complaint(sound), "") << "seed " << seed;
    broken = sound;
    broken.blocks.add({});
    EXPECT_EQ(complaint(broken), "the block cannot be reached");
    EXPECT_EQ(complaint(broken), "the block cannot be reached");
  }
}

}  // namespace
}  // namespace lockstep
