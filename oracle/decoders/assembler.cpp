#include "oracle/decoders/assembler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "backend/support/file.hpp"
#include "oracle/decoders/decoder.hpp"
#include "oracle/decoders/programs.hpp"
#include "oracle/tools/elf_code.hpp"
#include "oracle/tools/process.hpp"

namespace lockstep::oracle {
namespace {

constexpr size_t shown_error_bytes = 2000;

struct Message {
  size_t line = 0;
  bool is_error = false;
  std::string_view text;
};

// "<stdin>:3:9: error: text" from llvm-mc, and "{standard input}:3: Error: text" from GNU as.
std::optional<Message> read_message(std::string_view line) {
  if (!line.starts_with("<stdin>:") && !line.starts_with("{standard input}:")) return std::nullopt;
  Message message;
  std::from_chars(line.data() + line.find(':') + 1, line.data() + line.size(), message.line);
  for (const std::string_view severity : {" error: ", " Error: ", " warning: ", " Warning: "}) {
    const size_t place = line.find(severity);
    if (place == std::string_view::npos) continue;
    message.is_error = severity.ends_with("rror: ");
    message.text = line.substr(place + severity.size());
    return message;
  }
  return std::nullopt;
}

void read_words(const Assembler& assembler, const MemoryFile& object, std::span<const size_t> lines,
                std::vector<Assembled>& results) {
  const std::vector<CodeRun> runs = read_code(assembler.name + "'s output", object.tail(max_input_bytes));
  if (runs.size() != 1 || runs[0].words.size() != lines.size()) {
    throw ToolFailure("crash", assembler.name, "it did not write one word for each line");
  }
  for (size_t index = 0; index < lines.size(); ++index) results[lines[index]].word = runs[0].words[index];
  for (const size_t index : runs[0].relocated) results[lines[index]].relocated = true;
}

}  // namespace

std::optional<Assembler> open_llvm_mc(const std::string& program) {
  std::vector<std::string> names;
  for (const unsigned release : llvm_releases()) names.push_back(fmt::format("llvm-mc-{}", release));
  names.insert(names.begin() + 1, "llvm-mc");
  const auto found = find_tool(program.empty() ? names : std::vector{program}, "LLVM version");
  if (!found) return std::nullopt;
  return Assembler{"llvm-mc",
                   found->version,
                   {found->path, "-triple=aarch64", "-mcpu=generic", fmt::format("-mattr={}", llvm_base_features),
                    "-filetype=obj", "-o"}};
}

std::optional<Assembler> open_gnu_as(const std::string& program) {
  const auto found = find_tool({program.empty() ? "aarch64-linux-gnu-as" : program}, "GNU assembler");
  if (!found) return std::nullopt;
  return Assembler{"gnu-as", found->version, {found->path, "-march=armv8-a+crc+crypto", "-mno-verbose-error", "-o"}};
}

// An assembler writes no object while any line is wrong, and finds some faults only once the others are gone. So the
// refused lines are dropped until the rest pass.
std::vector<Assembled> assemble(const Assembler& assembler, std::span<const std::string> lines) {
  std::vector<Assembled> results(lines.size());
  std::vector<size_t> left(lines.size());
  std::iota(left.begin(), left.end(), 0);
  while (!left.empty()) {
    std::string source;
    for (const size_t index : left) (source += lines[index]) += '\n';
    const MemoryFile object;
    std::vector<std::string> arguments = assembler.arguments;
    arguments.push_back(object.path());
    const ProcessResult run = run_process(assembler.name, arguments, source, tool_limit_seconds);

    std::vector<bool> refused(lines.size());
    for (std::string_view rest = run.errors; !rest.empty();) {
      const auto message = read_message(take_line(rest));
      if (!message || message->line == 0 || message->line > left.size() || refused[left[message->line - 1]]) continue;
      results[left[message->line - 1]].message = message->text;
      refused[left[message->line - 1]] = message->is_error;
    }
    if (run.exit_status == 0) {
      read_words(assembler, object, left, results);
      break;
    }
    if (std::erase_if(left, [&](size_t index) { return refused[index]; }) == 0) {
      throw ToolFailure("crash", assembler.name, "it failed and blamed no line",
                        run.errors.substr(0, shown_error_bytes));
    }
  }
  return results;
}

}  // namespace lockstep::oracle
