#pragma once

// Machine models, with every write, read, alias, sequence and override already resolved. td/core/Schedule.td says what
// each figure means.

#include <cstdint>
#include <span>

#include "backend/expr/expr.hpp"
#include "backend/tables/rows.hpp"

namespace lockstep::tables {

struct MachineModelRow {
  Origin origin;
  /// Micro-operations in a cycle.
  uint8_t issue_width = 1;
  /// The window of an out-of-order core, in micro-operations. At most 1 for an in-order one.
  uint16_t buffer_size = 0;
  /// Zero if it has no loop buffer.
  uint16_t loop_buffer_size = 0;
  uint8_t min_latency = 0;
  uint8_t mispredict_penalty = 0;
  bool schedules_after_allocation = false;
  /// The units of all its resources are numbered from 0.
  uint16_t unit_count = 0;
  /// In resources.
  Range resources;
  /// In instruction_timings, indexed by opcode.
  Range instructions;

  constexpr bool is_in_order() const { return buffer_size <= 1; }
  friend bool operator==(const MachineModelRow&, const MachineModelRow&) = default;
};

struct ResourceRow {
  Origin origin;
  /// In resource_units, in ascending order. A group lists those of its members.
  Range units;
  bool is_group = false;
  /// How many instructions may wait for it in an out-of-order core; negative if only the window limits them.
  int16_t buffer_size = -1;
  friend bool operator==(const ResourceRow&, const ResourceRow&) = default;
};

struct ResourceUse {
  /// Among its model's resources.
  uint8_t resource = 0;
  /// How long one unit is held; never zero.
  uint8_t cycles = 1;
  friend bool operator==(ResourceUse, ResourceUse) = default;
};

/// Bit N stands for the model's Nth distinct list of ValidWrites. The empty list, which holds every write, is bit 0.
using WriteLists = uint64_t;

struct WriteRow {
  uint8_t latency = 1;
  /// The lists that it is in.
  WriteLists lists = 1;
  friend bool operator==(const WriteRow&, const WriteRow&) = default;
};

struct ReadRow {
  /// How many cycles sooner it may follow a write that is in the list.
  int16_t advance = 0;
  uint8_t list = 0;
  friend bool operator==(ReadRow, ReadRow) = default;
};

/// What one model says of some instructions.
struct TimingRow {
  /// Its inputs are the instruction's operands. Where it is false, the next row applies instead.
  expr::Expr condition;
  /// The names of the writes that it was resolved to.
  Text source;
  uint8_t micro_operations = 1;
  bool begins_group = false;
  bool ends_group = false;
  /// In an in-order core, its results may be written before those of earlier instructions.
  bool retires_out_of_order = false;
  /// In writes, and never empty: one for each result. The last also serves any further result, and the flags.
  Range writes;
  /// In reads: one for each register that is read, as far as any has an advance.
  Range reads;
  /// In resource_uses, those with the fewest units first.
  Range resource_uses;
  friend bool operator==(const TimingRow&, const TimingRow&) = default;
};

using TimingId = Id<struct TimingTag, uint16_t>;

/// A pair of instructions that a core runs as one, if they are neighbours and the second reads a result of the first.
struct FusionRow {
  Origin origin;
  FeatureSet feature = 0;
  /// Both in fusion_members, in the order of opcodes.
  Range first;
  Range second;
  friend bool operator==(const FusionRow&, const FusionRow&) = default;
};

struct FusionMember {
  Opcode opcode;
  /// Of its operands; empty if any will do.
  expr::Expr condition;
  friend bool operator==(const FusionMember&, const FusionMember&) = default;
};

// X(row type, member, the generated file that holds it)
// clang-format off
#define LOCKSTEP_SCHEDULING_TABLES(X)              \
  X(MachineModelRow, models, SubtargetInfo)        \
  X(ResourceRow, resources, SubtargetInfo)         \
  X(uint16_t, resource_units, SubtargetInfo)       \
  X(TimingId, instruction_timings, SubtargetInfo)  \
  X(TimingRow, timings, SubtargetInfo)             \
  X(WriteRow, writes, SubtargetInfo)               \
  X(ReadRow, reads, SubtargetInfo)                 \
  X(ResourceUse, resource_uses, SubtargetInfo)     \
  X(FusionRow, fusions, SubtargetInfo)             \
  X(FusionMember, fusion_members, SubtargetInfo)
// clang-format on

struct SchedulingTables {
#define LOCKSTEP_TABLE_MEMBER(Row, member, file) std::span<const Row> member;
  LOCKSTEP_SCHEDULING_TABLES(LOCKSTEP_TABLE_MEMBER)
#undef LOCKSTEP_TABLE_MEMBER

  /// The first of the instruction's rows. The last has no condition.
  const TimingRow& timing(const MachineModelRow& model, Opcode opcode) const {
    return timings[model.instructions.of(instruction_timings)[opcode.index].index];
  }
};

}  // namespace lockstep::tables
