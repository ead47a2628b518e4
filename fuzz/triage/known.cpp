#include "fuzz/triage/known.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "backend/support/source.hpp"
#include "fuzz/triage/lines.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view header = "lockstep-known";
constexpr std::string_view version = "1";
constexpr std::string_view pattern_word = "pattern";
constexpr std::string_view blanks = " \t\r";

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// CHECK-KIND-DIGITS.
bool is_id(std::string_view word) {
  constexpr size_t digits = 10;
  const size_t dash = word.rfind('-');
  return std::ranges::count(word, '-') >= 2 && word.size() - dash - 1 == digits &&
         word.find_first_not_of("0123456789abcdef", dash + 1) == std::string_view::npos;
}

}  // namespace

void KnownFindings::read(const std::string& path) {
  std::error_code absent;
  return fs::is_directory(path, absent) ? read_folder(path) : read_list(path);
}

void KnownFindings::read_list(const std::string& path) {
  const SourceFile source = SourceFile::read(path);
  const std::string_view text = source.text();
  bool has_header = false;
  std::string reason;
  for (const std::string_view whole : split_lines(text)) {
    const std::string_view line = trim(whole);
    const std::string word = lower_case(line.substr(0, line.find_first_of(blanks)));
    const std::string_view rest = trim(line.substr(word.size()));
    const auto refuse = [&](std::string message) {
      return InputError(source.diagnose(line.data() - text.data(), std::move(message)));
    };
    if (line.find('\r') != std::string_view::npos) throw refuse("lines end in CR alone; convert them to LF or CRLF");
    if (line.empty() || line.starts_with('#')) continue;
    if (word == header) {
      if (trim(rest.substr(0, rest.find('#'))) != version) {
        throw refuse(
            fmt::format("this list has format '{}', and this lockstep reads {}", reports::printable(rest), version));
      }
      has_header = true;
    } else if (!has_header) {
      throw refuse(fmt::format("a list of known findings starts with the line '{} {}'", header, version));
    } else if (word == pattern_word) {
      const std::optional<Pattern> pattern = parse_pattern(rest);
      if (!pattern) throw refuse("a pattern looks like 'llc GlobalISel: wrong code | and, or'; copy it from known.txt");
      if (reason.empty()) throw refuse("a pattern belongs after the id of its finding");
      patterns_.emplace_back(*pattern, reason);
    } else if (is_id(word)) {
      const std::string_view given = trim(rest.substr(rest.starts_with('#') ? 1 : 0));
      reason = reasons_by_id_[word] =
          given.empty() ? "listed in " + fs::path(path).filename().string() : std::string(given);
    } else {
      throw refuse("expected a finding's id, which is the name of its folder, such as 'execution-crash-0123456789'");
    }
  }
}

void KnownFindings::read_folder(const std::string& path) {
  constexpr int deepest = 3;
  const auto add = [&](const fs::path& folder) {
    if (!is_id(folder.filename().string())) return;
    std::error_code absent;
    if (fs::is_regular_file(folder / entry_name, absent)) read_list(folder / entry_name);
    reasons_by_id_.try_emplace(folder.filename(), "found before");
  };
  try {
    add(fs::canonical(path));
    for (auto entry = fs::recursive_directory_iterator(path); entry != fs::end(entry); ++entry) {
      if (entry.depth() == deepest) entry.disable_recursion_pending();
      if (entry->is_directory()) add(entry->path());
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError({.message = "cannot list the folder: " + error.code().message(), .file = path});
  }
}

std::string KnownFindings::reason(std::string_view check, const reports::Finding& finding) const {
  if (const auto found = reasons_by_id_.find(reports::finding_id(check, finding)); found != reasons_by_id_.end()) {
    return found->second;
  }
  for (const std::string& text : finding.patterns) {
    const std::optional<Pattern> own = parse_pattern(text);
    for (const auto& [pattern, reason] : patterns_) {
      if (own && own->context == pattern.context && is_variant(own->shape, pattern.shape)) return reason;
    }
  }
  return "";
}

std::string format_known_entry(std::string_view check, const reports::Finding& finding) {
  std::string text = fmt::format("{} {}\n{}  {}: {}\n", header, version, reports::finding_id(check, finding),
                                 finding.family, finding.cause);
  for (const std::string& pattern : finding.patterns) text += fmt::format("  {} {}\n", pattern_word, pattern);
  return text;
}

}  // namespace lockstep::fuzz
