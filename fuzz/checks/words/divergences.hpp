#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/result.hpp"

namespace lockstep::fuzz {

enum class WordClass : uint8_t {
  Canonical,
  NonCanonical,
  Unpredictable,
  LaterExtension,
  Unallocated,
  /// Nobody decodes it, but no oracle that ran knows the later extensions.
  UnallocatedOrLater,
  /// We refuse it, and an oracle reads it as Armv8.0-A.
  Undescribed,
};
constexpr std::array<std::string_view, 7> word_class_names = {
    "canonical",   "non_canonical",        "unpredictable", "later_extension",
    "unallocated", "unallocated_or_later", "undescribed"};

/// The ways in which an oracle can differ from us on a word or a line.
enum class Difference : uint8_t {
  OracleRefuses,
  OracleAccepts,
  /// Its text is another instruction; or, from an assembler, its word is.
  OtherInstruction,
  /// Our parser refuses its text.
  UnreadableText,
  /// The same instruction, from the oracle whose text ours must equal.
  OtherText,
  /// It accepts a word that we call unpredictable, and it is known to refuse those.
  NotUnpredictable,
  /// No disagreement: the word belongs to an extension after Armv8.0-A.
  LaterExtension,
};
constexpr std::array<std::string_view, 7> difference_names = {"oracle-refuses",  "oracle-accepts", "other-instruction",
                                                              "unreadable-text", "other-text",     "not-unpredictable",
                                                              "later-extension"};

/// One oracle's difference on one word or line.
struct Sighting {
  Difference kind = Difference::OracleRefuses;
  /// For a line: our word, or else the assembler's.
  uint32_t word = 0;
  WordClass word_class = WordClass::Canonical;
  /// Our text, or the line.
  std::string_view ours;
  /// Its text, or an assembler's message.
  std::string_view theirs;
};

/// One mask of a known divergence.
struct Divergence {
  std::string name;
  Difference kind = Difference::OracleRefuses;
  reports::WordPattern words;
  // These narrow it further, if given. The texts are patterns for fnmatch, with its extensions.
  std::optional<WordClass> word_class;
  /// The lowest bits of two register fields that are equal. No mask can say that.
  std::array<uint8_t, 2> same_register{};
  std::string ours;
  std::string theirs;
  /// The witness is the line if there is one, or else the word.
  uint32_t witness_word = 0;
  std::string witness_line;
  std::string reason;

  bool covers(const Sighting& sighting) const;
};

/// A file of corpus/divergences: all that is known of one version of one tool.
struct Survey {
  std::string path;
  std::string tool;
  std::string version;
  std::vector<Divergence> divergences;

  /// Whether it speaks for a version: one that differs at most in its third number, or any if it says "any".
  bool applies_to(std::string_view other_version) const;
};

/// In the order of their names. Throws InputError.
std::vector<Survey> read_surveys(const std::string& folder);

/// All that decides which sightings it covers, as one line.
std::string fingerprint(const Survey& survey, const Divergence& divergence);

}  // namespace lockstep::fuzz
