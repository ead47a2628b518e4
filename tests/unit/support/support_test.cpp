#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "backend/support/file.hpp"
#include "backend/support/interner.hpp"
#include "backend/support/source.hpp"
#include "backend/support/spelling.hpp"

namespace lockstep {
namespace {

TEST(SourceFile, PointsPastByteOrderMarkTabsAndCarriageReturns) {
  const SourceFile file("a.s", "\xef\xbb\xbfone\r\n\ttwo three\r\n");
  EXPECT_EQ(render(file.diagnose(file.text().find("three"), "bad")), "a.s:2:6: error: bad\n\ttwo three\n\t    ^\n");
}

TEST(Diagnostic, ShowsControlBytesAsText) {
  EXPECT_EQ(render(SourceFile("a", "\x1b[2J").diagnose(0, "bad \x07")), "a:1:1: error: bad ?\n?[2J\n^\n");
}

TEST(OutputFile, LeavesTheOldFileUnlessCommitted) {
  const std::filesystem::path folder = testing::TempDir() + "lockstep-output-" + std::to_string(getpid());
  std::filesystem::create_directories(folder);
  const std::string path = folder / "out";
  write_file(path, "old");
  OutputFile(path).write("half");
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(std::filesystem::remove_all(folder), 2U);
}

TEST(Interner, KeepsNamesAcrossGrowth) {
  Interner names;
  for (unsigned number = 0; number < 1000; ++number) EXPECT_EQ(names.intern(std::to_string(number)).index, number);
  EXPECT_EQ(names[names.find("7")], "7");
  EXPECT_FALSE(names.find("1000"));
}

TEST(NearestName, SuggestsOnlyCloseNames) {
  NearestName nearest("chek");
  nearest.offer("replay");
  EXPECT_EQ(nearest.best(), "");
  nearest.offer("check");
  EXPECT_EQ(nearest.best(), "check");
}

}  // namespace
}  // namespace lockstep
