#include "backend/mc/assembler/disassembler.hpp"

#include <algorithm>
#include <charconv>

#include "backend/mc/assembler/statement.hpp"
#include "backend/mc/decoder.hpp"
#include "backend/mc/object/layout.hpp"

namespace lockstep::mc {
namespace {

constexpr std::string_view separators = " \t\r\n\f\v,#[]";

std::optional<uint8_t> parse_byte(std::string_view text, bool bare_hexadecimal) {
  int radix = text.starts_with('0') ? 8 : 10;
  if (bare_hexadecimal) {
    if (text.size() != 2) return std::nullopt;
    radix = 16;
  } else if (const std::string prefix = lowered(text.substr(0, 2)); prefix == "0x" || prefix == "0b") {
    radix = prefix == "0x" ? 16 : 2;
    text.remove_prefix(2);
  }
  uint8_t byte = 0;
  const auto [stop, problem] = std::from_chars(text.begin(), text.end(), byte, radix);
  return problem == std::errc() && stop == text.end() ? std::optional(byte) : std::nullopt;
}

class Disassembler {
 public:
  Disassembler(const SourceFile& source, const InstructionSet& set, Streamer& out)
      : source_(source), decoder_(set), out_(out) {}

  Assembled run(bool bare_hexadecimal) {
    const std::string_view text = source_.text();
    for (size_t offset = 0, end = 0; offset < text.size(); offset = end) {
      end = offset + 1;
      if (text[offset] == '#') {
        end = text.find('\n', offset);
      } else if (text[offset] == '[' || text[offset] == ']') {
        bracket(offset, text[offset] == '[');
      } else if (separators.find(text[offset]) == std::string_view::npos) {
        end = std::min({text.find_first_of(separators, offset), text.size()});
        const size_t step = bare_hexadecimal ? 2 : end - offset;
        for (; offset < end; offset += step) {
          add_byte(offset, parse_byte(text.substr(offset, std::min(step, end - offset)), bare_hexadecimal));
        }
      }
    }
    end_group();
    if (open_bracket_) say(*open_bracket_, "no ']' closes this", Severity::Error);
    result_.output = out_.finish();
    return std::move(result_);
  }

 private:
  void say(size_t offset, std::string message, Severity severity) {
    result_.diagnostics.push_back(source_.diagnose(offset, std::move(message), severity));
    result_.failed |= severity == Severity::Error;
  }

  /// Brackets promise whole instructions, so there it is a failure.
  void refuse_word() {
    say(word_offset_, "invalid instruction encoding", Severity::Warning);
    result_.failed |= open_bracket_.has_value();
  }

  void end_group() {
    if (byte_count_ != 0) refuse_word();
    byte_count_ = 0;
  }

  void bracket(size_t offset, bool opens) {
    end_group();
    if (opens == open_bracket_.has_value())
      say(offset, opens ? "brackets cannot nest" : "no '[' comes before this", Severity::Error);
    open_bracket_ = opens ? std::optional(offset) : std::nullopt;
  }

  void add_byte(size_t offset, std::optional<uint8_t> byte) {
    if (!byte) return say(offset, "expected a byte, in [0, 255]", Severity::Error);
    if (byte_count_ == 0) word_offset_ = offset;
    word_ = word_ >> 8 | uint32_t{*byte} << 24;
    if (++byte_count_ < instruction_bytes) return;
    byte_count_ = 0;
    Inst inst;
    const DecodeStatus status = decoder_.decode(word_, inst);
    if (status == DecodeStatus::Invalid) return refuse_word();
    if (status == DecodeStatus::Unpredictable)
      say(word_offset_, "potentially undefined instruction encoding", Severity::Warning);
    out_.instruction(inst);
  }

  const SourceFile& source_;
  Decoder decoder_;
  Streamer& out_;
  Assembled result_;
  std::optional<size_t> open_bracket_;
  uint32_t word_ = 0;
  unsigned byte_count_ = 0;
  size_t word_offset_ = 0;
};

}  // namespace

Assembled disassemble(const SourceFile& source, const InstructionSet& set, Streamer& out, bool bare_hexadecimal) {
  return Disassembler(source, set, out).run(bare_hexadecimal);
}

}  // namespace lockstep::mc
