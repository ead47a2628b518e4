// A limit on address space would stop Unicorn and the sanitisers, which reserve far more than they touch. So a worker
// looks at its own resident memory and processor time on a timer, and ends itself with a signal that tells which ran
// out. The state here is global because signal handlers read it.

#include "fuzz/campaign/confinement.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "backend/support/diagnostic.hpp"

namespace lockstep::fuzz {
namespace {

// A task that is blocked uses no processor time, and a busy machine stretches the rest: the clock's limit is generous.
constexpr unsigned wall_clock_factor = 60;
constexpr size_t kept_output_bytes = 4000;
constexpr suseconds_t tick_microseconds = 20000;
constexpr int out_of_memory_signal = SIGUSR2;

std::atomic<uint64_t> memory_limit_mebibytes = default_worker_mebibytes;
// In this process's processor time, or 0.
std::atomic<double> deadline_seconds = 0;

rusage usage_of(int whom) {
  rusage usage{};
  getrusage(whom, &usage);
  return usage;
}

double cpu_seconds(const rusage& usage) {
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

// False if there was no child. A worker adopts the orphans below it, so each call reaches one generation further.
bool end_children() {
  std::array<char, 4096> list{};
  const int file = open("/proc/thread-self/children", O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  const ssize_t size = read(file, list.data(), list.size());
  close(file);
  const char* end = list.data() + size;
  for (const char* next = list.data(); next < end; ++next) {
    pid_t child = 0;
    next = std::from_chars(next, end, child).ptr;
    // A number that no blank follows was cut short.
    if (next < end && child > 0 && kill(child, SIGKILL) == 0) waitpid(child, nullptr, 0);
  }
  return size > 0;
}

void end_descendants() {
  constexpr int max_generations = 64;
  for (int generation = 0; generation < max_generations && end_children();) ++generation;
}

void end_with(int signal) {
  end_descendants();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void check_limits(int /*signal*/) {
  const rusage usage = usage_of(RUSAGE_SELF);
  if (static_cast<uint64_t>(usage.ru_maxrss) / 1024 >= memory_limit_mebibytes) end_with(out_of_memory_signal);
  if (deadline_seconds != 0 && cpu_seconds(usage) > deadline_seconds) end_with(SIGALRM);
}

// An exception must end the worker here, and never unwind into its copy of the parent's stack.
// NOLINTNEXTLINE(bugprone-exception-escape)
[[noreturn]] void serve(pid_t parent, const oracle::Descriptor& output, const std::function<void()>& work) noexcept {
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGTERM, end_with);
  std::signal(SIGALRM, end_with);
  std::signal(SIGPROF, check_limits);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != parent) _exit(1);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  dup2(output.number(), STDOUT_FILENO);
  dup2(output.number(), STDERR_FILENO);
  deadline_seconds = 0;
  const itimerval ticks{{.tv_usec = tick_microseconds}, {.tv_usec = tick_microseconds}};
  setitimer(ITIMER_PROF, &ticks, nullptr);
  work();
  end_descendants();
  _exit(0);
}

}  // namespace

pid_t fork_worker(const oracle::MemoryFile& output, const std::function<void()>& work) {
  const pid_t parent = getpid();
  std::fflush(nullptr);
  // Until the worker has its own handler, the parent's would swallow a dismissal.
  sigset_t dismissal;
  sigset_t before;
  sigemptyset(&dismissal);
  sigaddset(&dismissal, SIGTERM);
  sigprocmask(SIG_BLOCK, &dismissal, &before);
  const pid_t worker = fork();
  if (worker == 0) serve(parent, output.descriptor(), work);
  const int error = errno;
  sigprocmask(SIG_SETMASK, &before, nullptr);
  if (worker < 0) throw std::system_error(error, std::generic_category(), "fork");
  return worker;
}

void limit_time(unsigned seconds) {
  deadline_seconds = seconds == 0 ? 0 : cpu_seconds(usage_of(RUSAGE_SELF)) + seconds;
  alarm(seconds * wall_clock_factor);
}

void limit_worker_memory(uint64_t mebibytes) {
  constexpr uint64_t least = 128;
  if (mebibytes < least) throw InputError(fmt::format("--worker-memory takes a number of MiB from {}", least));
  memory_limit_mebibytes = mebibytes;
}

TaskResult bury_worker(pid_t worker, const oracle::MemoryFile& output) {
  using enum TaskResult::Ending;
  int status = 0;
  rusage usage{};
  TEMP_FAILURE_RETRY(wait4(worker, &status, 0, &usage));
  TaskResult result{.ending = Crashed, .bytes = output.tail(kept_output_bytes), .cpu_seconds = cpu_seconds(usage)};
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  result.cause = signal != 0 ? oracle::signal_name(signal) : fmt::format("exit status {}", WEXITSTATUS(status));
  if (signal == SIGALRM) result.ending = Hung;
  if (signal == SIGTERM) result.ending = Terminated;
  if (signal == out_of_memory_signal) {
    result.ending = OutOfMemory;
    result.cause = fmt::format("it held more than {} MiB", memory_limit_mebibytes.load());
  }
  return result;
}

void dismiss_worker(pid_t worker) {
  kill(worker, SIGTERM);
  kill(worker, SIGCONT);
  TEMP_FAILURE_RETRY(waitpid(worker, nullptr, 0));
}

double own_cpu_seconds() { return cpu_seconds(usage_of(RUSAGE_SELF)) + cpu_seconds(usage_of(RUSAGE_CHILDREN)); }

}  // namespace lockstep::fuzz
