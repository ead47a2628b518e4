#include "backend/tblgen/records/regular_expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "backend/tblgen/syntax/cursor.hpp"
#include "backend/tblgen/syntax/limits.hpp"

namespace lockstep::tblgen {
namespace {

// The largest number before the next '}', which is where the position is left.
size_t read_count(std::string_view text, size_t& position) {
  size_t largest = 1;
  for (size_t number = 0; position < text.size() && text[position] != '}'; ++position) {
    number = is_digit(text[position]) ? std::min(number * 10 + (text[position] - '0'), limits::regex_size) : 0;
    largest = std::max(largest, number);
  }
  return largest;
}

// The C library writes out each repetition, so a short expression can take all memory.
bool expands_too_far(std::string_view text) {
  std::vector<size_t> group_starts;
  size_t size = 0;
  size_t item_start = 0;
  for (size_t position = 0; position < text.size() && size <= limits::regex_size; ++position, ++size) {
    const char character = text[position];
    if (character == '{' || character == '+') {
      size = item_start + (size - item_start) * (character == '+' ? 2 : read_count(text, position));
    } else if (character == ')' && !group_starts.empty()) {
      item_start = group_starts.back();
      group_starts.pop_back();
    } else if (character != '*' && character != '?') {
      item_start = size;
      if (character == '(') group_starts.push_back(size);
      if (character == '\\') ++position;
    }
  }
  return size > limits::regex_size;
}

// From the '[' at `start` to its ']'.
std::string_view bracket_expression(std::string_view text, size_t start) {
  size_t position = start + 1;
  if (text.substr(position).starts_with('^')) ++position;
  if (text.substr(position).starts_with(']')) ++position;
  for (; position < text.size() && text[position] != ']'; ++position) {
    if (text.substr(position).starts_with("[:")) position = std::min(text.find(":]", position), text.size()) + 1;
  }
  return text.substr(start, position + 1 - start);
}

// In LLVM, \w and \< are the characters themselves, and so is a '{' that starts no count. Not so in the GNU C library.
std::string without_extensions(std::string_view text) {
  constexpr std::string_view extensions = "wWsSbB<>`'";
  std::string plain;
  for (size_t position = 0; position < text.size();) {
    const char next = position + 1 < text.size() ? text[position + 1] : '\0';
    std::string_view item = text.substr(position, text[position] == '\\' ? 2 : 1);
    if (item == "[") item = bracket_expression(text, position);
    position += item.size();
    if (item.starts_with('\\') && extensions.find(next) != std::string_view::npos) item.remove_prefix(1);
    plain += item == "{" && !is_digit(next) ? "\\{" : item;
  }
  return plain;
}

}  // namespace

RegularExpression::RegularExpression(const std::string& text) {
  const std::string plain = without_extensions(text);
  if (expands_too_far(plain)) {
    fault_ = fmt::format("a regular expression, with its repetitions written out, is past the limit of {} characters",
                         limits::regex_size);
  } else if (regcomp(&compiled_, plain.c_str(), REG_EXTENDED | REG_NOSUB) != 0) {
    fault_ = fmt::format("invalid regular expression '{}'", text);
  }
}

RegularExpression::~RegularExpression() {
  if (fault_.empty()) regfree(&compiled_);
}

bool RegularExpression::matches(std::string_view text) const {
  return regexec(&compiled_, std::string(text).c_str(), 0, nullptr, 0) == 0;
}

}  // namespace lockstep::tblgen
