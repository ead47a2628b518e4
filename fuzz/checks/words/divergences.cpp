#include "fuzz/checks/words/divergences.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <filesystem>

#include "backend/support/bits.hpp"
#include "fuzz/checks/words/fields.hpp"

namespace lockstep::fuzz {
namespace {

constexpr uint64_t format_version = 1;
constexpr unsigned register_bits = 5;

bool matches(const std::string& pattern, std::string_view text) {
  if (pattern.empty()) return true;
  std::string spaced(text);
  std::ranges::replace(spaced, '\t', ' ');
  return fnmatch(pattern.c_str(), spaced.c_str(), FNM_EXTMATCH) == 0;
}

std::string_view series(std::string_view version) {
  const size_t first_dot = version.find('.');
  return first_dot == std::string_view::npos ? version : version.substr(0, version.find('.', first_dot + 1));
}

template <typename Enumeration, size_t Count>
Enumeration read_choice(FieldReader& reader, const std::array<std::string_view, Count>& names) {
  const std::string what = fmt::format("one of {}", fmt::join(names, ", "));
  const auto found = std::ranges::find(names, reader.field(what));
  if (found == names.end()) reader.fail("expected " + what);
  return static_cast<Enumeration>(found - names.begin());
}

std::string read_heading(FieldReader& reader, std::string_view keyword) {
  reader.next_line();
  reader.expect(keyword);
  return std::string(reader.field(fmt::format("the {}", keyword)));
}

Divergence read_mask(FieldReader& reader, Divergence divergence) {
  if (divergence.reason.empty()) reader.fail("a 'reason' must come before the masks");
  divergence.words.mask = reader.word();
  reader.expect("value");
  divergence.words.value = reader.word();
  if ((divergence.words.value & ~divergence.words.mask) != 0) reader.fail("the value has bits outside the mask");
  reader.expect("witness");
  if (!reader.at_number()) {
    divergence.witness_line = reader.instruction();
    return divergence;
  }
  divergence.witness_word = reader.word();
  if (!divergence.words.matches(divergence.witness_word)) reader.fail("the witness does not match the mask and value");
  return divergence;
}

Survey read_survey(const std::string& path) {
  const SourceFile source = SourceFile::read(path);
  FieldReader reader(source);
  if (read_heading(reader, "format") != std::to_string(format_version)) {
    reader.fail(fmt::format("this lockstep reads format {}", format_version));
  }
  Survey survey{path, read_heading(reader, "tool"), read_heading(reader, "version")};
  Divergence current;
  bool lacks_mask = false;
  while (reader.next_line()) {
    const std::string_view keyword = reader.field("");
    if (keyword == "divergence" && !lacks_mask) {
      current = {.name = std::string(reader.field("a name"))};
      current.kind = read_choice<Difference>(reader, difference_names);
    } else if (current.name.empty()) {
      reader.fail("expected 'divergence'");
    } else if (keyword == "mask") {
      survey.divergences.push_back(read_mask(reader, current));
    } else if (keyword == "reason") {
      current.reason.append(current.reason.empty() ? "" : " ").append(reader.rest("the reason"));
    } else if (keyword == "class") {
      current.word_class = read_choice<WordClass>(reader, word_class_names);
    } else if (keyword == "same-register") {
      for (uint8_t& bit : current.same_register)
        bit = reader.number("the lowest bit of a register field", 32 - register_bits);
    } else if (keyword == "ours" || keyword == "theirs") {
      (keyword == "ours" ? current.ours : current.theirs) = reader.rest("a pattern");
    } else {
      reader.fail("expected 'reason', 'class', 'same-register', 'ours', 'theirs' or 'mask'");
    }
    lacks_mask = keyword != "mask";
  }
  if (lacks_mask) reader.fail("a 'mask' line must follow");
  return survey;
}

}  // namespace

bool Divergence::covers(const Sighting& sighting) const {
  const auto field = [&](size_t which) { return extract_bits(sighting.word, same_register[which], register_bits); };
  return words.matches(sighting.word) && kind == sighting.kind && field(0) == field(1) &&
         (!word_class || word_class == sighting.word_class) && matches(ours, sighting.ours) &&
         matches(theirs, sighting.theirs);
}

bool Survey::applies_to(std::string_view other_version) const {
  return version == "any" || series(version) == series(other_version);
}

std::vector<Survey> read_surveys(const std::string& folder) {
  std::error_code error;
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    if (entry.path().extension() == ".txt") paths.push_back(entry.path());
  }
  if (error) throw InputError({.message = "cannot read the known divergences: " + error.message(), .file = folder});
  std::ranges::sort(paths);
  std::vector<Survey> surveys(paths.size());
  std::ranges::transform(paths, surveys.begin(), read_survey);
  return surveys;
}

std::string fingerprint(const Survey& survey, const Divergence& divergence) {
  return fmt::format("{} {} {} {:#010x} {:#010x} [{}] [{}] [{}] [{}]", survey.tool, divergence.name,
                     difference_names[static_cast<size_t>(divergence.kind)], divergence.words.mask,
                     divergence.words.value,
                     divergence.word_class ? word_class_names[static_cast<size_t>(*divergence.word_class)] : "",
                     fmt::join(divergence.same_register, " "), divergence.ours, divergence.theirs);
}

}  // namespace lockstep::fuzz
