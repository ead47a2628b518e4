#pragma once

#include <array>
#include <cstdint>

#include "backend/regalloc/register_file.hpp"
#include "backend/tables/target_tables.hpp"

// The instructions that C++ names after selection: X(member, record, number of operands).
// clang-format off
#define LOCKSTEP_MACHINE_OPCODES(X)                                                                                  \
  X(move_immediate32, MOVi32imm, 2) X(move_immediate64, MOVi64imm, 2) X(move_address, MOVaddr, 2)                    \
  X(frame_address, FRAMEaddr, 3) X(frame_record, FRAME_RECORD, 1) X(call, CALL, 1) X(call_indirect, CALLindirect, 1) \
  X(return_pseudo, RETURN, 0) X(jump_table, JUMP_TABLE, 2) X(stack_alloc, STACK_ALLOC, 3)                            \
  X(stack_save, STACK_SAVE, 1) X(stack_restore, STACK_RESTORE, 1) X(barrier, BARRIER, 0)                             \
  X(tail_call, TAIL_CALL, 1) X(tail_call_indirect, TAIL_CALLindirect, 1)                                             \
  X(and_immediate32, ANDWri, 3) X(unsigned_field, UBFMWri, 4) X(conditional_increment, CSINCWr, 4)                   \
  X(update32, ATOMIC_RMW32, 5) X(update64, ATOMIC_RMW64, 5)                                                          \
  X(swap32, CMP_SWAP32, 5) X(swap64, CMP_SWAP64, 5) X(swap128, CMP_SWAP128, 7)                                       \
  X(b, B, 1) X(bcc, Bcc, 2) X(bl, BL, 1) X(blr, BLR, 1) X(br, BR, 1) X(ret, RET, 1) X(adrp, ADRP, 2) X(mrs, MRS, 2)  \
  X(add_immediate, ADDXri, 4) X(sub_immediate, SUBXri, 4) X(and_immediate, ANDXri, 3)                                \
  X(add_extended, ADDXrx64, 4) X(compare_extended, SUBSWrx, 4) X(signed_field, SBFMWri, 4)                           \
  X(conditional_compare, CCMPXr, 4) X(load_signed_word, LDRSWroX, 5) X(move_vector, ORRv16i8, 3)                     \
  X(push_pair, STPXpre, 5) X(pop_pair, LDPXpost, 5) X(store_pair, STPXi, 4) X(load_pair, LDPXi, 4)                   \
  X(store_float_pair, STPDi, 4) X(load_float_pair, LDPDi, 4)                                                         \
  X(load_exclusive_pair, LDAXPX, 3) X(store_exclusive_pair, STLXPX, 4)

// Those that come in several sizes, from the smallest: X(member, number of operands, record...).
#define LOCKSTEP_SIZED_OPCODES(X)                                                                                    \
  X(movz, 3, "MOVZWi", "MOVZXi") X(movn, 3, "MOVNWi", "MOVNXi") X(movk, 4, "MOVKWi", "MOVKXi")                       \
  X(orr_immediate, 3, "ORRWri", "ORRXri") X(orr, 4, "ORRWrs", "ORRXrs") X(orn, 4, "ORNWrs", "ORNXrs")                \
  X(bitwise_and, 4, "ANDWrs", "ANDXrs") X(eor, 4, "EORWrs", "EORXrs") X(add, 4, "ADDWrs", "ADDXrs")                  \
  X(sub, 4, "SUBWrs", "SUBXrs") X(subs, 4, "SUBSWrs", "SUBSXrs") X(csel, 4, "CSELWr", "CSELXr")                      \
  X(cbz, 2, "CBZW", "CBZX") X(cbnz, 2, "CBNZW", "CBNZX") X(tbz, 3, "TBZW", "TBZX") X(tbnz, 3, "TBNZW", "TBNZX")      \
  X(move_float, 2, "FMOVSr", "FMOVDr") X(move_to_float, 2, "FMOVWSr", "FMOVXDr")                                     \
  X(move_from_float, 2, "FMOVSWr", "FMOVDXr") X(load, 3, "LDRWui", "LDRXui") X(store, 3, "STRWui", "STRXui")         \
  X(load_float, 3, "LDRSui", "LDRDui", "LDRQui") X(store_float, 3, "STRSui", "STRDui", "STRQui")                     \
  X(load_exclusive, 2, "LDAXRB", "LDAXRH", "LDAXRW", "LDAXRX")                                                       \
  X(store_exclusive, 3, "STLXRB", "STLXRH", "STLXRW", "STLXRX")
// clang-format on

namespace lockstep::aarch64 {

/// X0 to X30 are the units 0 to 30, and V0 to V31 follow from here.
constexpr regalloc::Unit first_float_unit = 32;
/// Never allocated. The first is for addresses and large offsets, and the second for data.
constexpr regalloc::Unit address_scratch = 16;
constexpr regalloc::Unit data_scratch = 17;
constexpr regalloc::Unit frame_pointer = 29;
constexpr regalloc::Unit link_register = 30;
constexpr regalloc::Unit zero_unit = 31;
constexpr unsigned instruction_bytes = 4;

/// The opcodes and registers that the passes after selection name, found in a description.
struct Machine {
  /// Throws InputError if one is missing or has another shape.
  explicit Machine(const tables::TargetTables& description);

  const tables::TargetTables& tables;
#define LOCKSTEP_MEMBER(member, ...) tables::Opcode member;
  LOCKSTEP_MACHINE_OPCODES(LOCKSTEP_MEMBER)
#undef LOCKSTEP_MEMBER
#define LOCKSTEP_MEMBER(member, ...) std::array<tables::Opcode, 4> member;
  LOCKSTEP_SIZED_OPCODES(LOCKSTEP_MEMBER)
#undef LOCKSTEP_MEMBER
  regalloc::RegisterFile file;
  tables::Register stack_pointer;
  tables::Register flags;

  regalloc::Unit unit(const mir::Operand& operand) const { return file.unit_of[operand.physical_register()]; }
  /// Of a register that is 4, 8 or 16 bytes wide: 0, 1 or 2.
  unsigned size_index(const mir::Operand& operand) const;
  mir::Operand sized(regalloc::Unit unit, unsigned size_index) const {
    return mir::Operand::physical(file.parts[unit][size_index]);
  }
  mir::Operand w(regalloc::Unit unit) const { return sized(unit, 0); }
  mir::Operand x(regalloc::Unit unit) const { return sized(unit, 1); }
  mir::Operand sp() const { return mir::Operand::physical(stack_pointer); }
  bool accepts(tables::Opcode opcode, size_t operand, int64_t value) const;
};

}  // namespace lockstep::aarch64
