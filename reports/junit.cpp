// A suite for each check, and one for the run as a whole. A test fails exactly when it makes the verdict a failure.

#include <fmt/core.h>

#include "reports/ci_files.hpp"
#include "reports/text.hpp"
#include "reports/verdict.hpp"

namespace lockstep::reports {
namespace {

constexpr size_t detail_lines = 40;

// Line feeds and tabs are escaped too, since an attribute would lose them.
std::string escaped(std::string_view bytes) {
  std::string text;
  for (const char letter : printable(bytes)) {
    if (std::string_view("<>&\"\n\t").find(letter) == std::string_view::npos) {
      text += letter;
    } else {
      text += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return text;
}

struct Totals {
  size_t tests = 0;
  size_t failures = 0;
  size_t errors = 0;
  size_t skipped = 0;
  double seconds = 0;

  std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", tests, failures, errors, seconds);
  }
};

class Suite {
 public:
  Suite(std::string_view name, double seconds) : name_(escaped(name)), totals_{.seconds = seconds} {}

  void pass(std::string_view test, std::string_view output) {
    add(test, fmt::format("<system-out>{}</system-out>", escaped(output)));
  }
  void fail(std::string_view test, std::string_view type, std::string_view message, std::string_view text) {
    ++totals_.failures;
    add(test,
        fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", escaped(type), escaped(message), escaped(text)));
  }
  void error(std::string_view test, std::string_view message) {
    ++totals_.errors;
    add(test, fmt::format(R"(<error type="incomplete" message="{}"/>)", escaped(message)));
  }
  void skip(std::string_view test, std::string_view reason) {
    ++totals_.skipped;
    add(test, fmt::format(R"(<skipped message="{}"/>)", escaped(reason)));
  }

  std::string finish(Totals& all) const {
    all.tests += totals_.tests;
    all.failures += totals_.failures;
    all.errors += totals_.errors;
    all.seconds += totals_.seconds;
    return fmt::format("  <testsuite name=\"{}\" {} skipped=\"{}\">\n{}  </testsuite>\n", name_, totals_.attributes(),
                       totals_.skipped, tests_);
  }

 private:
  void add(std::string_view test, const std::string& body) {
    ++totals_.tests;
    tests_ +=
        fmt::format("    <testcase classname=\"lockstep.{}\" name=\"{}\">{}</testcase>\n", name_, escaped(test), body);
  }

  std::string name_;
  Totals totals_;
  std::string tests_;
};

Suite check_suite(const Report& report, const CheckResult& check, const Verdict& verdict, const std::string& folder) {
  Suite suite(check.name, check.cpu_seconds);
  bool is_clean = check.tally.cases() != 0;
  for (const auto& [name, finding, id, novelty] : verdict.findings) {
    if (name != check.name) continue;
    if (novelty != Novelty::New) {
      suite.skip(id, novelty == Novelty::Known ? "known: " + finding->known : "the baseline has it too");
      continue;
    }
    is_clean = false;
    suite.fail(id, finding->kind, finding->summary,
               fmt::format("{}\n{}\nTo reproduce:\n{}\n", finding_title(name, *finding),
                           describe(*finding, "", detail_lines), replay_command(report, folder, name, *finding)));
  }
  std::string outcomes = counted(check.tally.cases(), "case");
  for (size_t outcome = 0; outcome < outcome_names.size(); ++outcome) {
    outcomes += fmt::format(", {} {}", grouped(check.tally.outcomes[outcome]), outcome_names[outcome]);
  }
  if (is_clean) suite.pass(check.name, outcomes);
  return suite;
}

Suite run_suite(const Report& report, const Verdict& verdict) {
  Suite suite("run", 0);
  if (is_whole(report)) {
    suite.pass("complete", verdict.headline);
  } else {
    suite.error("complete", verdict.headline);
  }
  for (const std::string& line : verdict.regressions)
    suite.fail(line.substr(0, line.rfind(" from ")), "regression", line, line);
  for (const Omission& omission : verdict.not_run) suite.skip(omission.name, omission.reason);
  return suite;
}

}  // namespace

std::string to_junit(const Report& report, const std::string& folder, const Review& review) {
  const Verdict verdict = judge(report, review);
  Totals totals;
  std::string suites;
  for (const CheckResult& check : report.checks) suites += check_suite(report, check, verdict, folder).finish(totals);
  suites += run_suite(report, verdict).finish(totals);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}\n<testsuites name=\"lockstep\" {}>\n{}</testsuites>\n", our_mark,
      totals.attributes(), suites);
}

}  // namespace lockstep::reports
