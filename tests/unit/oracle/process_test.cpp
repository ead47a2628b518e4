#include "oracle/tools/process.hpp"

#include <gtest/gtest.h>

#include "backend/support/diagnostic.hpp"

namespace lockstep::oracle {
namespace {

using Words = std::vector<std::string>;

std::string failure_of(const Words& arguments) {
  try {
    run_process("tool", arguments, "", 1);
  } catch (const ToolFailure& failure) {
    return failure.kind + ": " + failure.what();
  }
  return "none";
}

TEST(Process, SplitsACommandAndExpandsNothing) {
  EXPECT_EQ(split_command(R"( a\ b 'c "d' "e\"f\g" '' $HOME;* )"), (Words{"a b", "c \"d", "e\"f\\g", "", "$HOME;*"}));
  EXPECT_THROW(split_command("a 'b"), InputError);
  EXPECT_THROW(split_command(" "), InputError);
}

TEST(Process, PassesMoreThanAPipeHolds) {
  const std::string input(1 << 20, 'x');
  EXPECT_EQ(run_process("cat", {"cat"}, input, 60).output, input);
}

TEST(Process, GivesStatusAndErrors) {
  const ProcessResult result = run_process("sh", {"sh", "-c", "echo no >&2; exit 3"}, "", 60);
  EXPECT_EQ(result.exit_status, 3);
  EXPECT_EQ(result.errors, "no\n");
}

TEST(Process, ReportsASignalAndAnOverrun) {
  EXPECT_EQ(failure_of({"sh", "-c", "kill -TERM $$"}), "crash: it was ended by SIGTERM");
  EXPECT_EQ(failure_of({"sleep", "600"}), "hang: it ran past its time limit");
}

}  // namespace
}  // namespace lockstep::oracle
