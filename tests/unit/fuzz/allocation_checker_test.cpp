#include <gtest/gtest.h>

#include <algorithm>

#include "backend/pipeline/builtin_tables.hpp"
#include "backend/pipeline/slice.hpp"
#include "backend/support/source.hpp"
#include "backend/tables/generic_opcodes.hpp"
#include "oracle/allocation/checker.hpp"

// Each test plants one fault in a right allocation.

namespace lockstep {
namespace {

using mir::BlockId;
using mir::InstructionId;
using mir::Operand;

constexpr std::string_view program = R"(
declare void @g()
define void @f() {
  ret void
}
--- mir 1
after: finalize-isel
name: f
bb.0:
  %0:GPR(i64) in $X0, %1:GPR(i64) in $X1, %2:FPR(f128) in $Q0, %3:FPR(f64) in $Q1 = ARGUMENTS
  %4:GPR(i64) = MOVi64imm 77
  %5:GPR(i64) = MOVKXi %0, 1, 16
  %6:GPR(i64) = ATOMIC_RMW64 %1, %5, 1, 8
  CALL @g, %4 in $X0
  B %bb.1
bb.1:
  %7:GPR(i64) = PHI %0, %bb.0, %8, %bb.1
  %8:GPR(i64) = PHI %6, %bb.0, %7, %bb.1
  CBZX %7, %bb.1
  B %bb.2
bb.2:
  RETURN %8 in $X0, %2 in $Q0, %3 in $Q1
)";

class AllocationChecker : public testing::Test, pipeline::PassObserver {
 protected:
  void SetUp() override {
    pipeline::Input input = pipeline::parse_input(SourceFile("f.mir", std::string(program)));
    compile_slice(input, {.run_passes = {"regalloc"}}, pipeline::Target(tables_), {.pass_observer = this});
    ASSERT_EQ(fault(), "");
  }

  std::string fault() const { return oracle::check_allocation(before_, after_, tables_).value_or(""); }
  void expect_fault(std::string_view text) const { EXPECT_NE(fault().find(text), std::string::npos) << fault(); }
  Operand named(std::string_view name, bool is_def = false) const {
    return Operand::physical(tables::find_register(tables_, name), is_def);
  }

  template <typename Predicate>
  InstructionId find_if(const Predicate& matches) const {
    for (const mir::Block& block : after_.blocks) {
      const auto found = std::ranges::find_if(block.instructions, matches);
      if (found != block.instructions.end()) return *found;
    }
    throw std::logic_error("the allocation has no such instruction");
  }
  InstructionId find(std::string_view opcode) const {
    return find_if([&](InstructionId id) { return tables_.name(after_.instructions[id].opcode) == opcode; });
  }
  InstructionId find_spill() const {
    return find_if([&](InstructionId id) { return after_.operands(id)[0].kind == Operand::Kind::Slot; });
  }
  void remove(InstructionId id) {
    for (mir::Block& block : after_.blocks) std::erase(block.instructions, id);
  }
  void rename(const Operand& from, std::string_view to) {
    for (Operand& operand : after_.operand_pool) {
      if (operand.kind == from.kind && operand.index == from.index) operand = named(to, operand.is_def);
    }
  }
  /// The one that holds the swap of the two phis.
  mir::Block& back_edge() { return after_.blocks[BlockId(3)]; }

  const tables::TargetTables& tables_ = pipeline::builtin_tables();
  mir::Function before_;
  mir::Function after_;

 private:
  void before(std::string_view /*pass*/, const mir::Function& function) override { before_ = function; }
  void after(std::string_view /*pass*/, const mir::Function& function) override { after_ = function; }
};

TEST_F(AllocationChecker, SeesAMissingSpill) {
  remove(find_spill());
  expect_fault("Q0 does not hold %2");
}

TEST_F(AllocationChecker, SeesASpillOfHalfAValue) {
  after_.operands(find_spill())[1] = named("D0");
  expect_fault("Q0 does not hold %2");
}

TEST_F(AllocationChecker, SeesAWideValueInARegisterThatCallsKeepOnlyHalfOf) {
  rename(after_.operands(find_spill())[0], "Q15");
  expect_fault("Q0 does not hold %2");
}

TEST_F(AllocationChecker, SeesAValueInARegisterThatCallsOverwrite) {
  rename(named("D8"), "D20");
  expect_fault("Q1 does not hold %3");
}

TEST_F(AllocationChecker, SeesAReservedRegister) {
  rename(named("X19"), "X18");
  expect_fault("X18 is reserved");
}

TEST_F(AllocationChecker, SeesAWrongConstant) {
  after_.operands(find("MOVi64imm"))[1].value = 78;
  expect_fault("neither a move nor a constant");
}

TEST_F(AllocationChecker, SeesPhisSwappedOneAfterTheOther) {
  std::vector<InstructionId>& code = back_edge().instructions;
  ASSERT_EQ(code.size(), 4U);
  std::swap(code[0], code[1]);
  expect_fault("does not hold");
}

TEST_F(AllocationChecker, SeesAPhiLeftWithItsOldValue) {
  back_edge().instructions = {back_edge().instructions.back()};
  expect_fault("does not hold %7");
}

TEST_F(AllocationChecker, SeesABranchThatSkipsItsMoves) {
  after_.operands(find("CBZX"))[1] = Operand::of(BlockId(1));
  expect_fault("goes past the moves");
}

TEST_F(AllocationChecker, SeesABrokenTie) {
  after_.operands(find("MOVKXi"))[0] = named("X15", true);
  expect_fault("tied");
}

TEST_F(AllocationChecker, SeesAnEarlyResultOnAnInput) {
  const std::span<Operand> operands = after_.operands(find("ATOMIC_RMW64"));
  operands[0].index = operands[1].index;
  expect_fault("written before an input");
}

TEST_F(AllocationChecker, SeesAnArgumentInTheWrongRegister) {
  after_.operands(find("CALL"))[1] = named("X1");
  expect_fault("not in its fixed register");
}

TEST_F(AllocationChecker, SeesALostInstruction) {
  remove(find("CALL"));
  expect_fault("is gone");
}

}  // namespace
}  // namespace lockstep
