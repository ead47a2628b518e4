#include "oracle/tools/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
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
#include <thread>

#include "backend/support/diagnostic.hpp"
#include "oracle/tools/process_tree.hpp"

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

/// Ours, with messages in English, and with no symboliser: that takes a second over each of LLVM's crashes.
std::vector<char*> child_environment() {
  std::vector<char*> variables = {const_cast<char*>("LC_MESSAGES=C"),
                                  const_cast<char*>("LLVM_DISABLE_SYMBOLIZATION=1")};
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    if (!text.starts_with("LANGUAGE=") && !text.starts_with("LC_MESSAGES=")) variables.push_back(*variable);
  }
  variables.push_back(nullptr);
  return variables;
}

struct Launch {
  const Streams& streams;
  const Descriptor& alive;
  std::vector<char*> arguments;
  std::vector<char*> environment;
};

/// Shares the parent's memory, so it makes system calls only.
int become(void* launch_pointer) {
  const Launch& launch = *static_cast<const Launch*>(launch_pointer);
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit size{max_output_bytes, max_output_bytes};
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_FSIZE, &size);
  setrlimit(RLIMIT_CORE, &no_core);
  dup2(launch.streams.input.descriptor().number(), STDIN_FILENO);
  dup2(launch.streams.output.descriptor().number(), STDOUT_FILENO);
  dup2(launch.streams.errors.descriptor().number(), STDERR_FILENO);
  fcntl(launch.alive.number(), F_SETFD, 0);
  execvpe(launch.arguments[0], launch.arguments.data(), launch.environment.data());
  for (const char* words : {static_cast<const char*>(launch.arguments[0]), ": ", strerrordesc_np(errno), "\n"}) {
    if (write(STDERR_FILENO, words, std::strlen(words)) < 0) break;
  }
  return could_not_execute;
}

/// As posix_spawn does, since a fork would copy the emulator's page tables; but that cannot set limits.
pid_t start(const std::vector<std::string>& arguments, const Streams& streams, const Descriptor& alive) {
  constexpr size_t stack_bytes = 64 << 10;
  Launch launch{.streams = streams, .alive = alive, .environment = child_environment()};
  for (const std::string& argument : arguments) launch.arguments.push_back(const_cast<char*>(argument.c_str()));
  launch.arguments.push_back(nullptr);
  std::vector<std::max_align_t> stack(stack_bytes / sizeof(std::max_align_t));
  const pid_t child = clone(become, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | SIGCHLD, &launch);
  if (child < 0) fail("starting a process");
  return child;
}

bool has_ended(pid_t child) {
  siginfo_t ending{};
  return waitid(P_PID, child, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 && ending.si_pid == child;
}

// The pipe's closing wakes us at once in the usual case; a child may also close it early, or pass it on.
bool ends_within(pid_t child, const Descriptor& alive, std::chrono::milliseconds span) {
  constexpr int glance_milliseconds = 25;
  constexpr int pause_microseconds = 200;
  const auto deadline = std::chrono::steady_clock::now() + span;
  while (!has_ended(child)) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    pollfd closing{.fd = alive.number(), .events = 0};
    if (poll(&closing, 1, glance_milliseconds) > 0) usleep(pause_microseconds);
  }
  return true;
}

/// Waits until the child ends or passes a limit. It is not reaped.
void watch(pid_t child, const Descriptor& alive, ProcessLimits limits, LimitedRun& run) {
  constexpr std::chrono::milliseconds interval(100);
  constexpr std::chrono::milliseconds time_for_last_words(500);
  // Bounds a program that is always seen ready to run and never gets a core, or that waits on a dead disk.
  constexpr double most_waiting = 50;
  constexpr double step = std::chrono::duration<double>(interval).count();
  double asleep = 0;
  for (double waited = step; !ends_within(child, alive, interval); waited += step) {
    const ProcessTree tree = survey_process_tree(child);
    run.seconds = asleep += tree.is_busy ? 0 : step;
    const bool is_too_large = limits.memory_bytes != 0 && tree.resident_bytes > limits.memory_bytes;
    if (!is_too_large && asleep + tree.cpu_seconds <= limits.seconds && waited <= most_waiting * limits.seconds)
      continue;
    run.ending = is_too_large ? LimitedRun::Ending::OutOfMemory : LimitedRun::Ending::OutOfTime;
    for (const pid_t member : tree.members) kill(member, SIGABRT);
    if (ends_within(child, alive, time_for_last_words) && tree.members.size() > 1) {
      std::this_thread::sleep_for(interval);
    }
    for (const pid_t member : tree.members) kill(member, SIGKILL);
    return;
  }
}

double to_seconds(timeval time) { return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6; }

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

LimitedRun run_limited(const std::vector<std::string>& arguments, std::string_view input, ProcessLimits limits) {
  const Streams streams{MemoryFile(input), MemoryFile(), MemoryFile()};
  std::optional<Pipe> pipe = make_pipe();
  const pid_t child = start(arguments, streams, pipe->writer);
  const Descriptor alive = std::move(pipe->reader);
  pipe.reset();

  LimitedRun run;
  watch(child, alive, limits, run);
  // The child is not yet reaped, so the group's id is still its own.
  kill(-child, SIGKILL);
  int status = 0;
  rusage usage{};
  TEMP_FAILURE_RETRY(wait4(child, &status, 0, &usage));
  if (run.ending == LimitedRun::Ending::Exited && WIFSIGNALED(status)) run.ending = LimitedRun::Ending::Signalled;
  run.status = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  run.seconds += to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime);
  run.output = streams.output.tail(max_output_bytes);
  run.errors = streams.errors.tail(max_output_bytes);
  return run;
}

ProcessResult run_process(const std::string& tool, const std::vector<std::string>& arguments, std::string_view input,
                          unsigned limit_seconds) {
  LimitedRun run = run_limited(arguments, input, {.seconds = static_cast<double>(limit_seconds)});
  if (run.ending == LimitedRun::Ending::Exited) return {run.status, std::move(run.output), std::move(run.errors)};
  std::string last_words = run.errors.substr(run.errors.size() - std::min(run.errors.size(), shown_error_bytes));
  if (run.ending == LimitedRun::Ending::OutOfTime) {
    throw ToolFailure("hang", tool, "it ran past its time limit", std::move(last_words));
  }
  throw ToolFailure("crash", tool,
                    run.status == SIGXFSZ ? "it wrote more than 64 MiB" : "it was ended by " + signal_name(run.status),
                    std::move(last_words));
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
