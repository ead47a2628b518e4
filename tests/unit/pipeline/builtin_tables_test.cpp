#include "backend/pipeline/builtin_tables.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "backend/tblgen/emit/generators.hpp"
#include "backend/tblgen/model/load.hpp"

namespace lockstep::pipeline {
namespace {

TEST(BuiltinTables, EqualThoseBuiltInMemory) {
  const tblgen::OwnedTables owned = tblgen::load_tables("td/aarch64/AArch64.td", {"td"});
  const tables::TargetTables& built = owned.tables;
  const tables::TargetTables& compiled = builtin_tables();
#define LOCKSTEP_SAME(Row, member, file) EXPECT_TRUE(std::ranges::equal(built.member, compiled.member)) << #member;
#define LOCKSTEP_SAME_SELECTION(Row, member, file) LOCKSTEP_SAME(Row, selection.member, file)
#define LOCKSTEP_SAME_SCHEDULING(Row, member, file) LOCKSTEP_SAME(Row, scheduling.member, file)
  LOCKSTEP_TARGET_TABLES(LOCKSTEP_SAME)
  LOCKSTEP_SELECTION_TABLES(LOCKSTEP_SAME_SELECTION)
  LOCKSTEP_SCHEDULING_TABLES(LOCKSTEP_SAME_SCHEDULING)
  EXPECT_EQ(tblgen::hash_tables(built), tblgen::hash_tables(compiled));
}

TEST(BuiltinTables, HashChangesWithOneEncodingBit) {
  tables::TargetTables changed = builtin_tables();
  std::vector instructions(changed.instructions.begin(), changed.instructions.end());
  instructions.back().bits ^= 1;
  changed.instructions = instructions;
  EXPECT_NE(tblgen::hash_tables(changed), tblgen::hash_tables(builtin_tables()));
}

}  // namespace
}  // namespace lockstep::pipeline
