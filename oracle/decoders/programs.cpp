// The decoders that are programs: each batch of words is one run.

#include "oracle/decoders/programs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "backend/support/diagnostic.hpp"
#include "oracle/decoders/decoder.hpp"
#include "oracle/tools/process.hpp"

namespace lockstep::oracle {
namespace {

constexpr size_t shown_output_bytes = 2000;

class ProgramDecoder : public Decoder {
 public:
  std::string_view read(size_t index) final { return texts_[index]; }

 protected:
  ProgramDecoder(std::string name, std::vector<std::string> arguments, unsigned limit_seconds)
      : name_(std::move(name)), arguments_(std::move(arguments)), limit_seconds_(limit_seconds) {}

  /// `answer` finds a word's text in a line of output, if the line is about a word.
  void run(std::string_view input, size_t words, std::optional<std::string_view> (*answer)(std::string_view line)) {
    result_ = run_process(name_, arguments_, input, limit_seconds_);
    if (result_.exit_status != 0) fail(fmt::format("it exited with status {}", result_.exit_status));
    texts_.clear();
    for (std::string_view rest = result_.output; !rest.empty() && texts_.size() <= words;) {
      if (const auto text = answer(take_line(rest))) texts_.push_back(*text);
    }
    if (texts_.size() != words) fail(texts_.size() < words ? "it gave too few lines" : "it gave too many lines");
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw ToolFailure("crash", name_, cause, result_.errors.substr(0, shown_output_bytes));
  }

  std::string name_;
  std::vector<std::string> arguments_;
  unsigned limit_seconds_;
  ProcessResult result_;
  std::vector<std::string_view> texts_;
};

class Objdump final : public ProgramDecoder {
 public:
  explicit Objdump(const Program& program)
      : ProgramDecoder("objdump", {program.path, "-Dz", "-bbinary", "-maarch64", "--no-show-raw-insn", "/dev/stdin"},
                       tool_limit_seconds) {
    traits = {.version = program.version, .address_step = sizeof(uint32_t)};
  }

  void start(std::span<const uint32_t> words) override {
    run({reinterpret_cast<const char*>(words.data()), words.size_bytes()}, words.size(), answer);
  }

 private:
  static std::optional<std::string_view> answer(std::string_view line) {
    const size_t address_end = line.find(":\t");
    if (address_end == std::string_view::npos) return std::nullopt;
    line.remove_prefix(address_end + 2);
    return line.starts_with(".inst") ? "" : trim(line.substr(0, line.find("//")));
  }
};

class DecoderCommand final : public ProgramDecoder {
 public:
  DecoderCommand(std::string name, std::vector<std::string> arguments, unsigned limit_seconds)
      : ProgramDecoder(std::move(name), std::move(arguments), limit_seconds) {}

  void start(std::span<const uint32_t> words) override {
    std::string input;
    for (const uint32_t word : words) fmt::format_to(std::back_inserter(input), "{:08x}\n", word);
    run(input, words.size(), answer);
  }

 private:
  static std::optional<std::string_view> answer(std::string_view line) { return line == "invalid" ? "" : line; }
};

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return trim(line);
}

std::optional<Program> find_tool(const std::vector<std::string>& names, std::string_view maker) {
  for (const std::string& name : names) {
    const std::string path = find_program(name);
    if (path.empty()) continue;
    std::string banner;
    try {
      banner = run_process(name, {path, "--version"}, "", tool_limit_seconds).output;
    } catch (const ToolFailure&) {
      continue;
    }
    std::string_view rest = std::string_view(banner).substr(std::min(banner.find(maker), banner.size()));
    const std::string_view line = take_line(rest);
    const std::string_view last_word = line.substr(line.rfind(' ') + 1);
    const std::string_view version = last_word.substr(0, last_word.find_first_not_of("0123456789."));
    if (!version.empty()) return Program{path, std::string(version)};
  }
  return std::nullopt;
}

std::unique_ptr<Decoder> open_objdump(const std::string& program) {
  const auto found = find_tool({program.empty() ? "aarch64-linux-gnu-objdump" : program}, "GNU objdump");
  return found ? std::make_unique<Objdump>(*found) : nullptr;
}

std::unique_ptr<Decoder> open_decoder_command(const std::string& name, std::string_view command,
                                              unsigned limit_seconds) {
  std::vector<std::string> arguments = split_command(command);
  if (find_program(arguments.front()).empty()) {
    throw InputError(
        fmt::format("--decoder: '{}' is not a program that can be run; no shell reads the command", arguments.front()));
  }
  return std::make_unique<DecoderCommand>(name, std::move(arguments), limit_seconds);
}

}  // namespace lockstep::oracle
