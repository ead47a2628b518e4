#include <gtest/gtest.h>

#include <algorithm>

#include "backend/ir/initializer.hpp"
#include "backend/ir/text/parser.hpp"
#include "backend/ir/text/printer.hpp"
#include "backend/support/file.hpp"
#include "backend/support/random.hpp"

namespace lockstep::ir {
namespace {

Module parse(const std::string& text) { return parse_module(SourceFile("test.ll", text)); }

Diagnostic refusal(const std::string& text) {
  try {
    parse(text);
  } catch (const InputError& error) {
    return error.diagnostics().front();
  }
  return {.message = "accepted"};
}

std::vector<std::string> split(const std::string& text, const std::string& separator) {
  std::vector<std::string> pieces;
  for (size_t start = 0; start < text.size(); start += pieces.back().size() + separator.size()) {
    pieces.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return pieces;
}

TEST(Reader, RefusesBadInputAtItsLine) {
  const std::string marker = "; error: ";
  const std::vector<std::string> cases = split(read_file("tests/unit/ir/refusals.ll"), "\n\n");
  ASSERT_GT(cases.size(), 1);
  for (const std::string& text : std::span(cases).subspan(1)) {
    const size_t mark = text.find(marker);
    const Diagnostic found = refusal(text);
    EXPECT_EQ(found.line, 1 + std::count(text.data(), text.data() + mark, '\n')) << text;
    EXPECT_PRED_FORMAT2(testing::IsSubstring, split(text.substr(mark + marker.size()), "\n")[0], found.message);
  }
}

TEST(Reader, RefusesDeepNestingOfEveryKind) {
  const auto repeat = [](const std::string& piece) {
    std::string text;
    for (int count = 0; count < 100'000; ++count) text += piece;
    return text;
  };
  std::string chain;
  for (int count = 0; count < 100'000; ++count)
    chain += "%" + std::to_string(count) + " = type { %" + std::to_string(count + 1) + " }\n";
  for (const std::string& text :
       {"@g = global " + repeat("[1 x "), "@g = global i64 " + repeat("add (i64 "), "!0 = " + repeat("!{"),
        "@g = global " + repeat("i8 ("), "@g = global i8" + repeat("()"), chain}) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "256 deep", refusal(text).message);
  }
}

TEST(Reader, DamagedTextIsRefusedWithAPlaceOrPrintsAsTextThatIsRead) {
  Random random(1);
  for (const char* path : {"tests/lit/ir/syntax.ll", "tests/lit/ir/older.ll"}) {
    const std::vector<std::string> words = split(read_file(path), " ");
    for (int round = 0; round < 1500; ++round) {
      const size_t damaged = random.below(words.size());
      std::string text;
      for (size_t at = 0; at < words.size(); ++at)
        (text += at != damaged ? words[at] : random.one_in(4) ? "" : random.pick(words)) += ' ';
      if (random.one_in(10)) text.resize(random.below(text.size()));
      std::string printed;
      try {
        printed = print_module(parse(text));
      } catch (const InputError& error) {
        ASSERT_NE(error.diagnostics().front().line, 0) << error.what();
      }
      const Diagnostic again = refusal(printed);
      ASSERT_EQ(again.message, "accepted") << again.source_line;
    }
  }
}

TEST(Printer, OmitsOnlyTheDeclarationsThatNothingUses) {
  const Module module = parse("@p = global ptr @used\ndeclare void @used()\ndeclare void @unused()");
  EXPECT_EQ(print_module(module, {.omit_unused_declarations = true}),
            "@p = global ptr @used\n\ndeclare void @used()\n");
}

TEST(Initializer, IsBytesRunsAndSymbols) {
  const Module module = parse(R"(
    @a = global i8 0
    @g = global { i8, i24, [1000000000000 x i8], ptr, i32 } { i8 1, i24 -2, [1000000000000 x i8] zeroinitializer,
      ptr getelementptr (i16, ptr @a, i64 3),
      i32 trunc (i64 sub (i64 ptrtoint (ptr @a to i64), i64 ptrtoint (ptr getelementptr (i8, ptr @g, i64 4) to i64)) to i32) })");
  const auto show = [&](const DataPiece& piece) {
    if (piece.kind == DataPiece::Kind::Bytes) return piece.bytes;
    const std::string size = std::to_string(piece.size);
    if (piece.kind != DataPiece::Kind::Symbolic)
      return size + (piece.kind == DataPiece::Kind::Zeros ? " zeros" : " undefined");
    const std::string base = piece.base.global ? " - " + module[piece.base.global].name : "";
    return size + " of " + module[piece.target.global].name + base + " + " + std::to_string(piece.addend);
  };
  std::vector<std::string> shown;
  std::ranges::transform(flatten_initializer(module, module.find_global("g")), std::back_inserter(shown), show);
  EXPECT_EQ(shown, (std::vector<std::string>{"\x01", "3 undefined", "\xfe\xff\xff", "1 undefined",
                                             "1000000000000 zeros", "8 of a + 6", "4 of a - g + -4", "4 undefined"}));
}

}  // namespace
}  // namespace lockstep::ir
