#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backend/support/id.hpp"
#include "backend/tables/ids.hpp"
#include "backend/tables/value_type.hpp"

// Machine functions: generic instructions, then selected ones, in SSA form until registers are allocated.
//
// No physical register is ever live in SSA form, but for the flags between a compare and the reader that the same rule
// emitted. The calling convention is instead a constraint on an operand: "this value, in that register, here".

namespace lockstep::mir {

using VirtualRegister = Id<struct VirtualRegisterTag>;
using InstructionId = Id<struct InstructionTag>;
using BlockId = Id<struct BlockTag>;
using SlotId = Id<struct SlotTag>;
using JumpTableId = Id<struct JumpTableTag>;

/// The index of an instruction, or of a block, in the IR function.
using IrInstruction = Id<struct IrInstructionTag>;
using IrBlock = Id<struct IrBlockTag>;

struct Operand {
  enum class Kind : uint8_t {
    Virtual,
    Physical,
    Immediate,
    Block,
    /// The address of a stack slot. It may stand for the base register of a load or store with an immediate offset.
    Slot,
    /// `index` is a global of the IR module, and `value` a byte offset from it.
    Global,
    /// `index` is into Function::library_symbols.
    Library,
    /// `index` is a function among the IR module's globals, and `value` one of its IR blocks.
    BlockAddress,
  };

  Kind kind = Kind::Immediate;
  bool is_def = false;
  /// The register that a virtual operand must be in at this instruction, if any.
  tables::Register fixed;
  uint32_t index = 0;
  int64_t value = 0;

  static Operand use(VirtualRegister reg, tables::Register fixed = {}) {
    return {Kind::Virtual, false, fixed, reg.index};
  }
  static Operand def(VirtualRegister reg, tables::Register fixed = {}) {
    return {Kind::Virtual, true, fixed, reg.index};
  }
  static Operand physical(tables::Register reg, bool is_def = false) { return {Kind::Physical, is_def, {}, reg.index}; }
  static Operand immediate(int64_t value) { return {.value = value}; }
  static Operand of(BlockId block) { return {.kind = Kind::Block, .index = block.index}; }
  static Operand of(SlotId slot) { return {.kind = Kind::Slot, .index = slot.index}; }

  bool is_virtual() const { return kind == Kind::Virtual; }
  bool is_virtual_use() const { return is_virtual() && !is_def; }
  bool is_virtual_def() const { return is_virtual() && is_def; }
  VirtualRegister reg() const { return VirtualRegister(index); }
  tables::Register physical_register() const { return tables::Register(index); }
  BlockId block() const { return BlockId(index); }
  SlotId slot() const { return SlotId(index); }
  friend bool operator==(const Operand&, const Operand&) = default;
};

struct MemoryAccess {
  /// Zero where no memory is accessed, or the amount is not known.
  uint8_t bytes = 0;
  /// Volatile or atomic: never removed, merged, or moved past another access.
  bool is_ordered = false;
  /// Of a spill slot or a saved register, which no pointer of the program can reach.
  bool is_spill = false;
  friend bool operator==(MemoryAccess, MemoryAccess) = default;
};

/// Operands are those of the description, results first. A call, a return and ARGUMENTS have more after them, each
/// with a fixed register.
struct Instruction {
  tables::Opcode opcode;
  /// The selection rule that made it, if one did.
  tables::RuleId rule;
  /// The way back to its source line, metadata and call-site attributes.
  IrInstruction origin;
  MemoryAccess memory;
  uint32_t first_operand = 0;
  uint32_t operand_count = 0;
};

/// Phis come first. Until blocks are laid out nothing falls through: a block ends in its branches, in a return, or,
/// when it has no successor, anywhere.
struct Block {
  std::vector<InstructionId> instructions;
  /// Each appears once, and so a phi has one entry for each predecessor.
  std::vector<BlockId> successors;
  std::vector<BlockId> predecessors;
  /// Set when a blockaddress names the IR block that starts here.
  IrBlock address_of;
};

/// A value lives in the low `type.total_bits()` bits of one register of its bank. An operand's class in the
/// description says how much of that register the instruction reads, which may be less, or more: bits above the
/// value are then as its defining instruction left them, so moves and spills must keep a zero upper half zero.
struct VirtualRegisterInfo {
  tables::ValueType type;
  tables::Bank bank;
};

struct Slot {
  enum class Kind : uint8_t {
    Local,
    Spill,
    /// `offset` bytes above the stack pointer at entry.
    Incoming,
    /// `offset` bytes above the stack pointer at a call.
    Outgoing,
  };

  Kind kind = Kind::Local;
  uint64_t size = 0;
  uint64_t alignment = 1;
  int64_t offset = 0;
};

struct Function {
  std::string name;
  /// The first is the entry, which has no predecessor. Every block can be reached from it.
  IdVector<BlockId, Block> blocks;
  /// Pools. An instruction that no block lists is gone.
  IdVector<InstructionId, Instruction> instructions;
  std::vector<Operand> operand_pool;
  IdVector<VirtualRegister, VirtualRegisterInfo> registers;
  IdVector<SlotId, Slot> slots;
  IdVector<JumpTableId, std::vector<BlockId>> jump_tables;
  std::vector<std::string> library_symbols;
  /// It calls setjmp or the like, so a stack slot is never reused.
  bool calls_returns_twice = false;

  /// Valid until the next instruction is created.
  std::span<Operand> operands(InstructionId id) {
    return {operand_pool.data() + instructions[id].first_operand, instructions[id].operand_count};
  }
  std::span<const Operand> operands(InstructionId id) const {
    return {operand_pool.data() + instructions[id].first_operand, instructions[id].operand_count};
  }

  /// Makes an instruction that is in no block yet. `operands` must not point into the pool.
  InstructionId create(const Instruction& instruction, std::span<const Operand> operands) {
    const uint32_t first = operand_pool.size();
    for (const Operand& operand : operands) add_operand(operand);
    return create_from(first, instruction);
  }
  InstructionId create(const Instruction& instruction, std::initializer_list<Operand> operands) {
    return create(instruction, std::span(operands.begin(), operands.size()));
  }
  [[gnu::always_inline]] void add_operand(Operand operand) { append(operand_pool, operand); }
  /// Its operands are those from `first_operand` to the end of the pool.
  [[gnu::always_inline]] InstructionId create_from(uint32_t first_operand, Instruction instruction) {
    instruction.first_operand = first_operand;
    instruction.operand_count = operand_pool.size() - first_operand;
    return instructions.add(instruction);
  }
  /// A quick look through the pool, so it also counts the instructions that are gone.
  bool may_have(tables::Opcode opcode) const;
  /// The edge must be new.
  void add_edge(BlockId from, BlockId to);
  Operand library_symbol(std::string_view symbol);
};

}  // namespace lockstep::mir
