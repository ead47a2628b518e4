#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "backend/support/file.hpp"
#include "fuzz/libfuzzer/targets.hpp"
#include "fuzz/libfuzzer/word_edits.hpp"

namespace lockstep::fuzz {
namespace {

TEST(ByteTargets, TakeTheirStoredInputsAndEditsOfThem) {
  constexpr int edits = 40;
  Random random(1);
  for (const ByteTarget& target : byte_targets()) {
    const std::filesystem::directory_iterator folder(std::string("tests/unit/fuzz/libfuzzer/").append(target.name));
    const std::set<std::filesystem::path> files(begin(folder), end(folder));
    EXPECT_FALSE(files.empty()) << target.name;
    for (const std::filesystem::path& file : files) {
      const std::string stored = read_file(file);
      EXPECT_NO_THROW(target.consume(stored)) << file;
      for (int count = 0; count < edits; ++count) {
        const std::string edited = edit_words(stored, random);
        EXPECT_NO_THROW(target.consume(edited)) << edited;
      }
    }
  }
}

TEST(WordEdits, CanChangeEveryCopyOfAWord) {
  Random random(1);
  std::set<std::string> results;
  for (int count = 0; count < 2000; ++count) results.insert(edit_words("add i32, i32", random));
  EXPECT_TRUE(results.contains("add i64, i64"));
  EXPECT_TRUE(results.contains("add i32, add"));
}

}  // namespace
}  // namespace lockstep::fuzz
