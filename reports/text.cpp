#include "reports/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "backend/support/bits.hpp"

namespace lockstep::reports {
namespace {

// The length of the printable character that starts the text, or 0.
size_t character_length(std::string_view text) {
  const auto byte = [&](size_t position) { return static_cast<unsigned char>(text[position]); };
  if (byte(0) < 0x80) return (byte(0) >= ' ' && byte(0) != 0x7f) || text[0] == '\t' || text[0] == '\n' ? 1 : 0;
  const size_t length = std::countl_one(byte(0));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  uint32_t code = byte(0) & low_mask(7 - length);
  for (size_t position = 1; position < length; ++position) {
    if ((byte(position) & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte(position) & 0x3f);
  }
  constexpr std::array<uint32_t, 5> least = {0, 0, 0xa0, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  const bool reorders = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  const bool not_in_xml = code == 0xfffe || code == 0xffff;
  return code >= least[length] && code <= 0x10ffff && !surrogate && !reorders && !not_in_xml ? length : 0;
}

bool is_plain(char letter, std::string_view others) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || others.find(letter) != std::string_view::npos;
}

std::string hyphenated(std::string text) {
  std::ranges::replace_if(text, [](char letter) { return !is_plain(letter, "-"); }, '-');
  return text;
}

// A byte that cannot be shown is left to printf, so that the line is the same when it is copied from a page.
std::string quote_word(std::string_view word) {
  std::string text = "'";
  while (!word.empty()) {
    const size_t length = character_length(word);
    if (length == 0) text += fmt::format(R"sh('"$(printf '\{:03o}')"')sh", static_cast<unsigned char>(word[0]));
    text += word[0] == '\'' ? R"('\'')" : word.substr(0, length);
    word.remove_prefix(std::max<size_t>(length, 1));
  }
  return text + '\'';
}

// So that a text cannot start a line of its own, where a log's reader would take it for ours.
std::string one_line(std::string_view bytes) {
  std::string text = printable(bytes);
  std::ranges::replace(text, '\n', ' ');
  return text;
}

void append_detail(std::string& text, std::string_view indent, const Detail& detail, size_t width, size_t max_lines) {
  std::string_view rest = detail.text;
  for (size_t count = 0; !rest.empty(); ++count) {
    const std::string_view line = count == max_lines ? rest : rest.substr(0, rest.find('\n'));
    text += fmt::format("{}{:{}}  {}\n", indent, count == 0 ? one_line(detail.label) : "", width,
                        count == max_lines ? "..." : printable(line));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  }
}

}  // namespace

std::string printable(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const size_t length = character_length(bytes);
    if (length == 0) text += fmt::format("\\x{:02x}", static_cast<unsigned char>(bytes[0]));
    text += bytes.substr(0, length);
    bytes.remove_prefix(std::max<size_t>(length, 1));
  }
  return text;
}

std::string without_numbers(std::string_view text) {
  const auto in_word = [](char letter) { return is_plain(letter, "_"); };
  std::string result;
  while (!text.empty()) {
    const size_t length = std::max<size_t>(1, std::ranges::find_if_not(text, in_word) - text.begin());
    result += text[0] >= '0' && text[0] <= '9' ? "N" : text.substr(0, length);
    text.remove_prefix(length);
  }
  return result;
}

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && std::ranges::all_of(word, [](char letter) { return is_plain(letter, "-_./,:=+@"); })) {
      line += word;
      continue;
    }
    line += quote_word(word);
  }
  return line;
}

std::string file_safe(std::string_view name) {
  constexpr size_t longest = 120;
  std::string text(name.substr(0, longest));
  std::ranges::replace_if(text, [](char letter) { return !is_plain(letter, "._-"); }, '-');
  return text.find_first_not_of('.') == std::string::npos ? "-" : text;
}

std::string grouped(uint64_t number) {
  return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

std::string format_metric(double value) {
  const bool whole = value >= 0 && value < 0x1p63 && value == std::floor(value);
  return whole ? grouped(static_cast<uint64_t>(value)) : fmt::format("{:.2f}", value);
}

std::string format_words(WordPattern words) {
  return fmt::format("word & {:#010x} == {:#010x}", words.mask, words.value);
}

std::string hash_text(std::string_view bytes) {
  uint64_t hash = bytes.size();
  for (const char byte : bytes) hash = hash_combine(hash, static_cast<unsigned char>(byte));
  return fmt::format("{:016x}", hash);
}

Metrics all_metrics(const CheckResult& check) {
  Metrics metrics = check.metrics;
  for (const auto& [name, amount] : check.tally.counters) metrics.emplace(name, static_cast<double>(amount));
  return metrics;
}

std::string finding_id(std::string_view check, const Finding& finding) {
  constexpr size_t digits = 10;
  if (!finding.stored_id.empty()) return finding.stored_id;
  return hyphenated(fmt::format("{}-{}-{}", check, finding.kind, hash_text(finding.key()).substr(0, digits)));
}

std::string finding_file(std::string_view check, const Finding& finding) {
  const std::string& name = finding.example.name;
  return fmt::format("findings/{}/case.{}", finding_id(check, finding), hyphenated(name.substr(name.rfind('.') + 1)));
}

std::string extra_file(std::string_view check, const Finding& finding, const Case& file) {
  return fmt::format("findings/{}/{}", finding_id(check, finding), file_safe(file.name));
}

std::string replay_command(const Report& report, const std::string& folder, std::string_view check,
                           const Finding& finding) {
  std::vector<std::string> words = {report.command.front(), "replay"};
  const std::vector<std::string>& flags = finding.replay_flags.empty() ? report.replay_flags : finding.replay_flags;
  words.insert(words.end(), flags.begin(), flags.end());
  words.push_back(folder + '/' + finding_file(check, finding));
  return shell_line(words);
}

std::string finding_title(std::string_view check, const Finding& finding) {
  return one_line(
      fmt::format("{}: {}{}", check, finding.kind, finding.compiler.empty() ? "" : " (" + finding.compiler + ')'));
}

std::string describe(const Finding& finding, std::string_view indent, size_t max_lines) {
  std::vector<Detail> rows = {{"cause", finding.cause}, {"seen", counted(finding.count, "time")}};
  if (finding.words && finding.count > 1) rows.back().text += ", all with " + format_words(*finding.words);
  if (!finding.modes.empty()) rows.push_back({"modes", fmt::format("{}", fmt::join(finding.modes, "\n"))});
  if (!finding.confirmation.empty()) {
    rows.push_back({finding.confirmed ? "confirmed" : "unconfirmed", finding.confirmation});
  }
  if (!finding.known.empty()) rows.push_back({"known", finding.known});
  rows.insert(rows.end(), finding.details.begin(), finding.details.end());
  size_t width = 0;
  for (const Detail& row : rows) width = std::max(width, row.label.size());
  std::string text = fmt::format("{}{}\n", indent, one_line(finding.summary));
  for (const Detail& row : rows) append_detail(text, indent, row, width, max_lines);
  return text;
}

}  // namespace lockstep::reports
