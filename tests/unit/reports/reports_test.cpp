#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>

#include "backend/support/diagnostic.hpp"
#include "backend/support/file.hpp"
#include "reports/case_file.hpp"
#include "reports/folder.hpp"
#include "reports/html.hpp"
#include "reports/load.hpp"
#include "reports/storage.hpp"
#include "reports/text.hpp"

namespace lockstep::reports {
namespace {

namespace fs = std::filesystem;

const std::string awkward("<script>&\"\x1b[2J\xff\0{{verdict}}", 27);

Report report_with(const std::string& cause) {
  Report report{.command = {"lockstep", "check"}, .checks = {{"encoding"}}};
  report.checks[0].tally.record(Outcome::Disagree);
  report.checks[0].tally.add({"wrong", cause, cause, cause, {{cause, cause}}, {"case.words", cause}});
  return report;
}

TEST(Histogram, GivesMeanPercentileAndMaximum) {
  Histogram histogram;
  EXPECT_EQ(histogram.percentile(99), 0U);
  histogram.add(1, 98);
  histogram.add(2);
  histogram.add(100);
  EXPECT_DOUBLE_EQ(histogram.mean(), 2);
  EXPECT_EQ(histogram.percentile(98), 1U);
  EXPECT_EQ(histogram.percentile(99), 2U);
  EXPECT_EQ(histogram.max(), 100U);
}

TEST(Tally, MergesFindingsIntoOneMaskAndKeepsTheEarliest) {
  Tally tally;
  tally.add({.summary = "later", .words = WordPattern{.value = 0x1100'0001}, .index = 9});
  tally.add({.summary = "earlier", .words = WordPattern{.value = 0x1100'0010}, .index = 2});
  ASSERT_EQ(tally.findings.size(), 1U);
  const Finding& finding = tally.findings.begin()->second;
  EXPECT_EQ(finding.summary, "earlier");
  EXPECT_EQ(finding.count, 2U);
  EXPECT_EQ(format_words(*finding.words), "word & 0xffffffee == 0x11000000");
}

TEST(Tally, KeepsTheShortestProgram) {
  Tally tally;
  tally.add({.example = {"case.ll", "a long program"}, .index = 1});
  tally.add({.example = {"case.ll", "short"}, .index = 7});
  tally.add({.example = {"case.ll", "a longer program"}, .index = 4});
  EXPECT_EQ(tally.findings.begin()->second.example.text, "short");
}

TEST(Storage, KeepsEveryByteBetweenProcesses) {
  const Tally tally = unpack_tally(pack(report_with(awkward).checks[0].tally));
  EXPECT_EQ(tally.findings.begin()->second.example.text, awkward);
}

TEST(Storage, NestsMetricsAndSurvivesInvalidText) {
  Report report = report_with(awkward);
  report.checks[0].metrics = {{"flat/mean_checks", 2.5}};
  const std::string json = to_json(report, "out", {});
  EXPECT_NE(json.find("\"flat\": {\n          \"mean_checks\": 2.5"), std::string::npos);
  EXPECT_EQ(finding_files(json).value().size(), 1U);
}

TEST(Text, SpellsOutWhatIsNotPrintable) {
  EXPECT_EQ(printable("é\t€\n"), "é\t€\n");
  EXPECT_EQ(printable("\x1b\xc0\xaf\xed\xa0\x80\xe2\x82"), R"(\x1b\xc0\xaf\xed\xa0\x80\xe2\x82)");
}

TEST(Text, QuotesForTheShell) { EXPECT_EQ(shell_line({"a/b.ll", "", "it's $(x)"}), R"sh(a/b.ll '' 'it'\''s $(x)')sh"); }

TEST(Text, LeavesUnprintableBytesOfACommandToPrintf) {
  EXPECT_EQ(shell_line({"a\x1b"}), R"sh('a'"$(printf '\033')"'')sh");
}

TEST(Page, HoldsOnlyPrintableText) {
  const std::string page = to_html(report_with(awkward), "out", {});
  EXPECT_EQ(printable(page), page);
  EXPECT_NE(page.find(R"(&lt;script&gt;&amp;&quot;\x1b[2J\xff\x00{{verdict}})"), std::string::npos);
}

TEST(Catalogue, KeepsTheBestStandingInEitherOrder) {
  const Row missed{Standing::Missed, "not reached", "Patterns.td:3"};
  const Row met{.standing = Standing::Met, .status = "covered", .counts = {{"runs", 2}}};
  for (const auto& rows : {std::vector{missed, met, met}, std::vector{met, met, missed}}) {
    Tally tally;
    for (const Row& row : rows) tally.list("coverage", "add", row);
    tally.list("coverage", "sub", missed);
    tally.list("coverage", "shadowed", {Standing::Exempt});
    const Catalogue catalogue = unpack_tally(pack(tally)).catalogues.at("coverage");
    EXPECT_EQ(catalogue.at("add").status, "covered");
    EXPECT_EQ(catalogue.at("add").source, "Patterns.td:3");
    EXPECT_EQ(catalogue.at("add").counts.at("runs"), 4U);
    EXPECT_DOUBLE_EQ(score(catalogue).percent(), 50);
  }
}

TEST(Timeline, StaysShortAndKeepsBothEnds) {
  constexpr unsigned moments = 30000;
  std::vector<Moment> timeline;
  for (unsigned second = 1; second <= moments; ++second) add_moment(timeline, {.seconds = 1.0 * second});
  EXPECT_LE(timeline.size(), 512U);
  EXPECT_GE(timeline.size(), 100U);
  EXPECT_EQ(timeline.front().seconds, 1);
  EXPECT_EQ(timeline.back().seconds, moments);
}

class Folder : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(path); }
  void TearDown() override { fs::remove_all(path); }
  fs::path case_file(const Report& report) const {
    return path / finding_file("encoding", report.checks[0].tally.findings.begin()->second);
  }

  fs::path path = fs::path(testing::TempDir()) / ("lockstep-folder-" + std::to_string(getpid()));
};

TEST_F(Folder, RemovesOnlyItsOwnOldFindings) {
  const Report first = report_with("first");
  ReportFolder(path).write(first);
  EXPECT_EQ(read_case_file(case_file(first)).check, "encoding");
  const fs::path notes = case_file(first).replace_filename("notes.txt");
  write_file(notes, "mine");

  const Report second = report_with("second");
  ReportFolder(path).write(second);
  EXPECT_FALSE(fs::exists(case_file(first)));
  EXPECT_TRUE(fs::exists(notes));
  ReportFolder(path).write({.command = {"lockstep"}});
  EXPECT_FALSE(fs::exists(case_file(second).parent_path()));
}

TEST_F(Folder, GivesBackAFindingWithItsIdAndFiles) {
  Report report = report_with(awkward);
  Finding& written = report.checks[0].tally.findings.begin()->second;
  written.files = {{"../case.s", awkward}};
  ReportFolder(path).write(report);
  StoredReport stored = load_report(path);
  load_cases(stored);
  const Finding& read = stored.report.checks.at(0).tally.findings.begin()->second;
  EXPECT_EQ(finding_id("encoding", read), finding_id("encoding", written));
  EXPECT_EQ(read.example.text, awkward);
  EXPECT_EQ(read.files.at(0).text, awkward);
  ReportFolder(path).write({.command = {"lockstep"}});
  EXPECT_FALSE(fs::exists(path / "findings"));
}

TEST_F(Folder, IgnoresPathsInAnEditedReport) {
  write_file(path / "case.ll", "mine");
  write_file(path / "report.json",
             R"({"generator": "lockstep", "schema": 1, "findings": [{"file": "findings/../case.ll"}]})");
  ReportFolder(path).write(report_with("new"));
  EXPECT_TRUE(fs::exists(path / "case.ll"));
}

TEST_F(Folder, RefusesToReplaceAnotherProgramsFiles) {
  for (const char* name : {"index.html", "report.json", "junit.xml", "summary.md"}) {
    write_file(path / name, "{}");
    EXPECT_THROW(ReportFolder{path}, InputError);
    fs::remove(path / name);
  }
}

TEST_F(Folder, RefusesASecondRun) {
  const ReportFolder first(path);
  EXPECT_THROW(ReportFolder{path}, InputError);
}

}  // namespace
}  // namespace lockstep::reports
