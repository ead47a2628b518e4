#include <gtest/gtest.h>

#include <cstdlib>
#include <lockstep/lockstep.hpp>

namespace lockstep::api {
namespace {

TEST(Library, EncodesDecodesAndCompiles) {
  const Backend backend;
  EXPECT_EQ(backend.encode("add w8, w1, #42"), 0x1100a828U);
  EXPECT_EQ(backend.decode(0x1100a828), "add w8, w1, #42");
  EXPECT_EQ(backend.decode(0xffffffff), std::nullopt);
  const std::string module = "define i32 @f(i32 %a) {\n  %b = add i32 %a, 42\n  ret i32 %b\n}";
  EXPECT_NE(backend.compile(module, {.assembly = true}).find("add\tw0, w0, #42"), std::string::npos);
  EXPECT_TRUE(backend.compile(module).starts_with("\177ELF"));
}

TEST(Library, RefusesBadInputWithItsOwnError) {
  const Backend backend;
  EXPECT_THROW(backend.encode("add w8"), Error);
  EXPECT_THROW(backend.compile("define"), Error);
  EXPECT_THROW(backend.run_check("none", LOCKSTEP_CORPUS), Error);
  EXPECT_THROW(backend.run_check("roundtrip", "no-such-folder"), Error);
  EXPECT_THROW(Backend("no-such.td", {}), Error);
}

TEST(Library, RunsACheckOfTheGate) {
  const Result result = Backend().run_check("allocation", LOCKSTEP_CORPUS, {.cases = 1});
  EXPECT_GT(result.agree, 1U);
  EXPECT_EQ(result.agree, result.cases);
}

TEST(Library, FindsEachKindOfFaultInAnEncoder) {
  const auto faulty = [](uint64_t bits) -> Sample {
    if (bits % 5 == 0) return {"ret", 0xd65f03c0};
    if (bits % 5 == 1) return {"nop", 0xd65f03c0};
    if (bits % 5 == 2) return {"ret", std::nullopt};
    if (bits % 5 == 3) return {"ret sp", 0xd65f03e0};
    std::abort();
  };
  std::vector<std::string> kinds;
  for (const Finding& finding : Backend().check_encoder(faulty, {.cases = 40}).findings) kinds.push_back(finding.kind);
  EXPECT_EQ(kinds, (std::vector<std::string>{"accepted-invalid", "crash", "refused-valid", "wrong-word"}));
}

}  // namespace
}  // namespace lockstep::api
