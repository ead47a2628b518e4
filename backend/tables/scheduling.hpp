#pragma once

#include <cstdint>
#include <span>

#include "backend/tables/rows.hpp"

namespace lockstep::tables {

struct MachineModelRow {
  Origin origin;
  /// Micro-operations in a cycle.
  uint8_t issue_width = 1;
  /// In resources.
  Range resources;
  /// In instruction_timings, indexed by opcode.
  Range instructions;
  friend bool operator==(const MachineModelRow&, const MachineModelRow&) = default;
};

struct ResourceRow {
  Origin origin;
  uint8_t units = 1;
  friend bool operator==(const ResourceRow&, const ResourceRow&) = default;
};

struct ResourceUse {
  /// Among its model's resources.
  uint8_t resource = 0;
  /// How long one unit is held.
  uint8_t cycles = 1;
  friend bool operator==(ResourceUse, ResourceUse) = default;
};

/// What one model says of all the instructions that have the same writes.
struct TimingRow {
  uint8_t micro_operations = 1;
  /// In latencies, and never empty: one for each result. The last also serves any further result, and the flags.
  Range latencies;
  /// In resource_uses.
  Range resource_uses;
  friend bool operator==(const TimingRow&, const TimingRow&) = default;
};

using TimingId = Id<struct TimingTag, uint16_t>;

// X(row type, member, the generated file that holds it)
// clang-format off
#define LOCKSTEP_SCHEDULING_TABLES(X)              \
  X(MachineModelRow, models, SubtargetInfo)        \
  X(ResourceRow, resources, SubtargetInfo)         \
  X(TimingId, instruction_timings, SubtargetInfo)  \
  X(TimingRow, timings, SubtargetInfo)             \
  X(uint8_t, latencies, SubtargetInfo)             \
  X(ResourceUse, resource_uses, SubtargetInfo)
// clang-format on

struct SchedulingTables {
#define LOCKSTEP_TABLE_MEMBER(Row, member, file) std::span<const Row> member;
  LOCKSTEP_SCHEDULING_TABLES(LOCKSTEP_TABLE_MEMBER)
#undef LOCKSTEP_TABLE_MEMBER

  const TimingRow& timing(const MachineModelRow& model, Opcode opcode) const {
    return timings[model.instructions.of(instruction_timings)[opcode.index].index];
  }
};

}  // namespace lockstep::tables
