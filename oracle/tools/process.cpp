#include "oracle/tools/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <system_error>

#include "backend/support/diagnostic.hpp"

namespace lockstep::oracle {
namespace {

constexpr size_t max_output_bytes = size_t{64} << 20;
constexpr size_t shown_error_bytes = 2000;
constexpr int could_not_execute = 127;

[[noreturn]] void fail(const char* action) { throw std::system_error(errno, std::generic_category(), action); }

// The streams are files and not pipes, so that no order of reading and writing can deadlock.
struct Streams {
  MemoryFile input;
  MemoryFile output;
  MemoryFile errors;
};

[[noreturn]] void become(const std::vector<std::string>& arguments, const Streams& streams, const Descriptor& alive) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit size{max_output_bytes, max_output_bytes};
  setrlimit(RLIMIT_FSIZE, &size);
  dup2(streams.input.descriptor().number(), STDIN_FILENO);
  dup2(streams.output.descriptor().number(), STDOUT_FILENO);
  dup2(streams.errors.descriptor().number(), STDERR_FILENO);
  fcntl(alive.number(), F_SETFD, 0);
  setenv("LC_MESSAGES", "C", 1);
  unsetenv("LANGUAGE");
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments) pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);
  execvp(pointers[0], pointers.data());
  std::perror(pointers[0]);
  _exit(could_not_execute);
}

bool has_ended(pid_t child) {
  siginfo_t ending{};
  return waitid(P_PID, child, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 && ending.si_pid == child;
}

// The pipe's closing wakes us at once in the usual case; a child may also close it early, or pass it on.
bool ends_in_time(pid_t child, const Descriptor& alive, unsigned limit_seconds) {
  constexpr int glance_milliseconds = 50;
  constexpr int pause_microseconds = 200;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(limit_seconds);
  while (!has_ended(child)) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    pollfd closing{.fd = alive.number(), .events = 0};
    if (poll(&closing, 1, glance_milliseconds) > 0) usleep(pause_microseconds);
  }
  return true;
}

bool is_executable(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && access(path.c_str(), X_OK) == 0;
}

}  // namespace

Descriptor::Descriptor(int number) : number_(number) {
  if (number < 0) fail("opening a descriptor");
}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void write_all(const Descriptor& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(file.number(), bytes.data(), bytes.size()));
    if (written < 0) fail("write");
    bytes.remove_prefix(written);
  }
}

bool read_some(const Descriptor& file, std::string& bytes) {
  std::array<char, 65536> buffer;
  const ssize_t count = TEMP_FAILURE_RETRY(read(file.number(), buffer.data(), buffer.size()));
  if (count < 0) fail("read");
  bytes.append(buffer.data(), count);
  return count != 0;
}

MemoryFile::MemoryFile(std::string_view bytes) : descriptor_(memfd_create("lockstep", 0)) {
  write_all(descriptor_, bytes);
  lseek(descriptor_.number(), 0, SEEK_SET);
}

std::string MemoryFile::path() const { return fmt::format("/dev/fd/{}", descriptor_.number()); }

std::string MemoryFile::tail(size_t limit) const {
  const size_t size = lseek(descriptor_.number(), 0, SEEK_END);
  std::string bytes(std::min(size, limit), '\0');
  if (pread(descriptor_.number(), bytes.data(), bytes.size(), size - bytes.size()) < 0) fail("read");
  return bytes;
}

ProcessResult run_process(const std::string& tool, const std::vector<std::string>& arguments, std::string_view input,
                          unsigned limit_seconds) {
  const Streams streams{MemoryFile(input), MemoryFile(), MemoryFile()};
  std::optional<Pipe> pipe = make_pipe();
  const pid_t child = fork();
  if (child < 0) fail("fork");
  if (child == 0) become(arguments, streams, pipe->writer);
  setpgid(child, child);
  const Descriptor alive = std::move(pipe->reader);
  pipe.reset();

  const bool ended = ends_in_time(child, alive, limit_seconds);
  // The child is not yet reaped, so the group's id is still its own.
  kill(-child, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  if (!ended) throw ToolFailure("hang", tool, "it ran past its time limit", streams.errors.tail(shown_error_bytes));
  if (WIFSIGNALED(status)) {
    const std::string cause =
        WTERMSIG(status) == SIGXFSZ ? "it wrote more than 64 MiB" : "it was ended by " + signal_name(WTERMSIG(status));
    throw ToolFailure("crash", tool, cause, streams.errors.tail(shown_error_bytes));
  }
  return {WEXITSTATUS(status), streams.output.tail(max_output_bytes), streams.errors.tail(max_output_bytes)};
}

std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (size_t position = 0; position < command.size(); ++position) {
    const char letter = command[position];
    if (quote == 0 && (letter == ' ' || letter == '\t' || letter == '\n')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const char next = position + 1 < command.size() ? command[position + 1] : '\0';
    if (letter == '\\' && next != 0 && (quote == 0 || (quote == '"' && (next == '"' || next == '\\')))) {
      words.back() += command[++position];
    } else if (quote == 0 ? letter == '\'' || letter == '"' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) throw InputError(fmt::format("the command \"{}\" lacks a closing {}", command, quote));
  if (words.empty()) throw InputError("the command is empty");
  return words;
}

std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return is_executable(name) ? name : "";
  const char* variable = std::getenv("PATH");
  for (std::string_view folders = variable == nullptr ? "" : variable; !folders.empty();) {
    const std::string_view folder = folders.substr(0, folders.find(':'));
    folders.remove_prefix(std::min(folders.size(), folder.size() + 1));
    std::string path = fmt::format("{}/{}", folder.empty() ? "." : folder, name);
    if (is_executable(path)) return path;
  }
  return "";
}

std::string signal_name(int signal) {
  const char* name = sigabbrev_np(signal);
  return name == nullptr ? fmt::format("signal {}", signal) : fmt::format("SIG{}", name);
}

}  // namespace lockstep::oracle
