#include "fuzz/outside/compiler.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "backend/support/diagnostic.hpp"
#include "backend/support/file.hpp"
#include "reports/text.hpp"

namespace lockstep::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scratch_prefix = "lockstep-compile-";

fs::path scratch_root() {
  const char* folder = std::getenv("TMPDIR");
  return folder == nullptr || *folder == 0 ? "/tmp" : folder;
}

/// Compilers go by a file's extension, and may write beside it. The lock tells others that the folder is in use.
class Scratch {
 public:
  Scratch() : path_(make_folder()), lock_(open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    flock(lock_.number(), LOCK_SH);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code kept;
    fs::remove_all(path_, kept);
  }

  std::string file(std::string_view name) const { return path_ / name; }

 private:
  static fs::path make_folder() {
    std::string path = scratch_root() / fmt::format("{}XXXXXX", scratch_prefix);
    if (mkdtemp(path.data()) != nullptr) return path;
    throw InputError({.message = fmt::format("cannot make a scratch folder: {}; set TMPDIR", std::strerror(errno)),
                      .file = scratch_root()});
  }

  fs::path path_;
  oracle::Descriptor lock_;
};

std::vector<std::string> fill_in(std::vector<std::string> words, const std::string& input, const std::string& output) {
  for (std::string& word : words) {
    for (const auto& [place, path] : {std::pair{std::string_view("{in}"), &input}, {"{out}", &output}}) {
      for (size_t at = 0; (at = word.find(place, at)) != std::string::npos; at += path->size()) {
        word.replace(at, place.size(), *path);
      }
    }
  }
  return words;
}

}  // namespace

std::string Compiler::family() const {
  switch (mode) {
    case LlcMode::None: return name;
    case LlcMode::SelectionDag: return name + " SelectionDAG";
    case LlcMode::FastISel: return name + " FastISel";
    default: return name + " GlobalISel";
  }
}

double Compiler::seconds_for(std::string_view text) const {
  constexpr double seconds_per_byte = 2e-5;
  return limits.seconds + seconds_per_byte * static_cast<double>(text.size());
}

Compiler Compiler::with_flags(const std::vector<std::string>& flags) const {
  Compiler changed = *this;
  const auto name_of = [](std::string_view flag) { return flag.substr(0, flag.find('=')); };
  for (const std::string& flag : flags) {
    std::erase_if(changed.words, [&](const std::string& word) { return name_of(word) == name_of(flag); });
  }
  changed.words.insert(std::ranges::find(changed.words, "{in}"), flags.begin(), flags.end());
  changed.command = reports::shell_line({changed.words.begin(), changed.words.end() - 3}) + " {in} -o {out}";
  return changed;
}

Compilation run_compiler(const Compiler& compiler, std::string_view text, double limit_seconds) {
  const oracle::ProcessLimits limits{limit_seconds, compiler.limits.memory_bytes};
  if (compiler.mode != LlcMode::None) {
    // Through its standard streams, so that a full disk cannot pass for its crash.
    Compilation result{.run = oracle::run_limited(fill_in(compiler.words, "-", "-"), text, limits),
                       .input_path = "<stdin>"};
    result.object = std::move(result.run.output);
    return result;
  }
  const Scratch scratch;
  Compilation result{.input_path = scratch.file("case.ll")};
  const std::string output = scratch.file("case.o");
  write_file(result.input_path, text);
  result.run = oracle::run_limited(fill_in(compiler.words, result.input_path, output), "", limits);
  std::error_code absent;
  if (fs::is_regular_file(output, absent) && access(output.c_str(), R_OK) == 0) result.object = read_file(output);
  return result;
}

void remove_abandoned_scratch() {
  // A folder is locked just after it is made, so a new one is left alone.
  constexpr std::chrono::minutes least_age(1);
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(scratch_root(), error)) {
    if (!entry.path().filename().string().starts_with(scratch_prefix)) continue;
    if (fs::file_time_type::clock::now() - least_age < entry.last_write_time(error)) continue;
    const int lock = open(entry.path().c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (lock < 0) continue;
    if (flock(lock, LOCK_EX | LOCK_NB) == 0) fs::remove_all(entry.path(), error);
    close(lock);
  }
}

}  // namespace lockstep::fuzz
