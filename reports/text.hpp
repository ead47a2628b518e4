#pragma once

// The names and wording that the terminal, the JSON and the page share.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reports/result.hpp"

namespace lockstep::reports {

struct Review;

/// The catalogue that the page draws as a matrix. Its rows are instructions, and their counts "ORACLE/OUTCOME".
constexpr std::string_view conformance_catalogue = "conformance";

/// Valid UTF-8 with no control character but tab and line feed: any other byte is spelled \xNN.
std::string printable(std::string_view bytes);
/// With N for each number, which makes a cause of a message: values vary between the cases of one bug.
std::string without_numbers(std::string_view text);
/// Printable text that a POSIX shell reads back as these words.
std::string shell_line(const std::vector<std::string>& words);
/// With a hyphen for each byte that is not a letter, a digit, '.', '_' or '-'; never "." or "..", and not too long.
std::string file_safe(std::string_view name);
/// With commas between the thousands.
std::string grouped(uint64_t number);
/// "1 word", "2,000 words".
std::string counted(uint64_t number, std::string_view noun);
std::string format_metric(double value);
std::string format_words(WordPattern words);
/// Sixteen digits, the same on every machine.
std::string hash_text(std::string_view bytes);

/// The check's counters, and then its own figures.
Metrics all_metrics(const CheckResult& check);

/// Depends only on the check and the finding's key, so one bug has one id in every run.
std::string finding_id(std::string_view check, const Finding& finding);
/// The case file, relative to the report.
std::string finding_file(std::string_view check, const Finding& finding);
/// One of `finding.files`, likewise.
std::string extra_file(std::string_view check, const Finding& finding, const Case& file);
std::string replay_command(const Report& report, const std::string& folder, std::string_view check,
                           const Finding& finding);

/// "encoding: wrong-decode (capstone)".
std::string finding_title(std::string_view check, const Finding& finding);
/// The summary, the cause, the count and the details, in lines that start with `indent`. A detail is cut after
/// `max_lines`.
std::string describe(const Finding& finding, std::string_view indent, size_t max_lines);
/// For the terminal: the findings, a table of the checks, the tools and the verdict.
std::string summarise(const Report& report, const std::string& folder);
std::string summarise(const Report& report, const std::string& folder, const Review& review);

}  // namespace lockstep::reports
