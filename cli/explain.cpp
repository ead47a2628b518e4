#include "backend/mc/explain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <string>

#include "backend/support/bits.hpp"
#include "backend/support/diagnostic.hpp"
#include "cli/commands.hpp"
#include "cli/target.hpp"

namespace lockstep::cli {
namespace {

uint32_t read_word(std::string_view text, unsigned size) {
  const std::string_view digits = text.starts_with("0x") || text.starts_with("0X") ? text.substr(2) : text;
  uint32_t word = 0;
  const char* start = digits.data();
  const char* end = start + digits.size();
  const std::from_chars_result result = std::from_chars(start, end, word, 16);
  if (result.ec != std::errc() || result.ptr != end || !fits_unsigned(word, size * 8)) {
    throw InputError(
        fmt::format("'{}' is not a word: write at most {} hexadecimal digits, as in 0x1100a828", text, size * 2));
  }
  return word;
}

}  // namespace

int explain_command(Flags& flags) {
  std::string subject;
  std::string input;
  std::string features;
  flags.add_choice("subject", subject, {"word", "asm"}, "What to explain");
  flags.add("input", input, "A word in hexadecimal, or one line of assembly");
  flags.add("--mattr", features, "Features to turn on or off, such as -crc,+neon; all start on");
  flags.require("subject");
  flags.require("input");
  TargetFlags target(flags);
  flags.add_examples(
      "lockstep explain word 0x1100a828\nlockstep explain asm 'add w8, w1, #42'\nlockstep explain isel --help\n"
      "lockstep explain sched --help");
  flags.parse();

  const tables::TargetTables& tables = target.tables();
  const mc::InstructionSet set(tables, tables::select_features(tables, "", features));
  if (tables.decoder_roots.empty()) throw InputError("the description has no instruction with an encoding");
  const unsigned size = std::ranges::max(tables.decoder_roots, {}, &tables::DecoderRoot::size).size;
  fmt::print("{}",
             subject == "word" ? mc::explain_word(set, read_word(input, size), size) : mc::explain_line(set, input));
  return 0;
}

}  // namespace lockstep::cli
