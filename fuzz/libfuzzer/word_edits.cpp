#include "fuzz/libfuzzer/word_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <vector>

namespace lockstep::fuzz {
namespace {

using Pieces = std::vector<std::string_view>;

/// The longest runs of the characters for which `belongs` holds.
template <typename Predicate>
Pieces runs_of(std::string_view text, Predicate belongs) {
  Pieces runs;
  for (const char* end = text.begin(); end != text.end();) {
    const char* start = std::find_if(end, text.end(), belongs);
    end = std::find_if_not(start, text.end(), belongs);
    if (start != end) runs.emplace_back(start, end);
  }
  return runs;
}

/// `old` are parts of `text`, in order.
std::string replaced(std::string_view text, const Pieces& old, std::string_view replacement) {
  std::string result;
  const char* copied = text.begin();
  for (const std::string_view piece : old) {
    result.append(copied, piece.begin()).append(replacement);
    copied = piece.end();
  }
  return result.append(copied, text.end());
}

/// The word with its last digits, if any, changed to a small number or to one near a power of two.
std::string renumbered(std::string_view word, Random& random) {
  const std::string_view stem = word.substr(0, word.find_last_not_of("0123456789") + 1);
  if (random.one_in(2)) return fmt::format("{}{}", stem, random.below(130));
  const uint64_t edge = (uint64_t{1} << random.below(64)) + random.between(-1, 1);
  return fmt::format("{}{}{}", stem, stem.empty() && random.one_in(3) ? "-" : "", edge);
}

/// Another word of the text; where a few tries find one, it starts alike, as two registers or two types do.
std::string_view similar_word(std::string_view word, const Pieces& words, Random& random) {
  constexpr int tries = 8;
  std::string_view other = random.pick(words);
  for (int tried = 0; tried < tries && (other.front() != word.front() || other == word); ++tried)
    other = random.pick(words);
  return other;
}

}  // namespace

std::string edit_words(std::string_view text, Random& random) {
  Pieces words =
      runs_of(text, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '%' || c == '!'; });
  if (words.empty()) return std::string(text);
  if (random.one_in(4)) {
    const Pieces lines = runs_of(text, [](char c) { return c != '\n'; });
    const std::string_view line = random.pick(lines);
    return replaced(text, {line}, random.one_in(2) ? "" : fmt::format("{}\n{}", random.pick(lines), line));
  }
  const std::string_view word = random.pick(words);
  const bool is_numbered = std::isdigit(static_cast<unsigned char>(word.back())) != 0 && word.front() != '%';
  const std::string replacement =
      is_numbered && !random.one_in(4) ? renumbered(word, random) : std::string(similar_word(word, words, random));
  if (!random.one_in(3)) return replaced(text, {word}, replacement);
  // Changing every "i32" at once keeps a program well typed.
  std::erase_if(words, [&](std::string_view other) { return other != word; });
  return replaced(text, words, replacement);
}

}  // namespace lockstep::fuzz
