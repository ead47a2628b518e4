#include "backend/pipeline/builtin_tables.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace lockstep::tables {
namespace {

/// In the generated files, an id of whatever type its place calls for.
struct Numbered {
  uint32_t number;

  template <typename IdType>
  constexpr operator IdType() const {
    return static_cast<IdType>(number);
  }
};

constexpr Numbered numbered(uint32_t number) { return {number}; }

#include "AArch64GenAsmMatcher.inc"
#include "AArch64GenAsmWriter.inc"
#include "AArch64GenDAGISel.inc"
#include "AArch64GenDisassemblerTables.inc"
#include "AArch64GenGlobalISel.inc"
#include "AArch64GenInstrInfo.inc"
#include "AArch64GenMCCodeEmitter.inc"
#include "AArch64GenRegisterBank.inc"
#include "AArch64GenRegisterInfo.inc"
#include "AArch64GenSubtargetInfo.inc"

constexpr TargetTables generated = [] {
  TargetTables tables;
#define LOCKSTEP_BIND_TABLE(Row, member, file) tables.member = member;
#define LOCKSTEP_BIND_SELECTION(Row, member, file) tables.selection.member = selection_##member;
#define LOCKSTEP_BIND_SCHEDULING(Row, member, file) tables.scheduling.member = scheduling_##member;
  LOCKSTEP_TARGET_TABLES(LOCKSTEP_BIND_TABLE)
  LOCKSTEP_SELECTION_TABLES(LOCKSTEP_BIND_SELECTION)
  LOCKSTEP_SCHEDULING_TABLES(LOCKSTEP_BIND_SCHEDULING)
  return tables;
}();

}  // namespace
}  // namespace lockstep::tables

const lockstep::tables::TargetTables& lockstep::pipeline::builtin_tables() { return tables::generated; }
