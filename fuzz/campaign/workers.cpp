// Workers claim task numbers from a counter in shared memory, so they never wait for the parent, and stream their
// results back through a pipe each. A worker announces a task before it starts it: when a pipe closes with a task
// unanswered, that task is the one that killed the worker.

#include "fuzz/campaign/workers.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <list>
#include <map>
#include <optional>
#include <system_error>
#include <vector>

#include "oracle/tools/process.hpp"

namespace lockstep::fuzz {
namespace {

// A task that is blocked uses no processor time, and a busy machine stretches the rest: the clock's limit is generous.
constexpr unsigned wall_clock_factor = 60;
constexpr size_t kept_output_bytes = 4000;

volatile std::sig_atomic_t interruption = 0;

struct Header {
  static constexpr uint64_t announcement = ~uint64_t{0};

  uint64_t task;
  /// The bytes that follow, or `announcement`.
  uint64_t size;
  /// Since the worker started.
  double cpu_seconds;
};

struct Worker {
  pid_t process;
  oracle::Descriptor results;
  oracle::MemoryFile output;
  std::string unread;
  std::optional<uint64_t> task;
  double counted_seconds = 0;
};

double seconds(const rusage& usage) {
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

double own_seconds() {
  rusage self{};
  rusage children{};
  getrusage(RUSAGE_SELF, &self);
  getrusage(RUSAGE_CHILDREN, &children);
  return seconds(self) + seconds(children);
}

void limit_time(unsigned limit_seconds) {
  const itimerval timer{.it_value = {.tv_sec = limit_seconds}};
  setitimer(ITIMER_PROF, &timer, nullptr);
  alarm(limit_seconds * wall_clock_factor);
}

void send(const oracle::Descriptor& pipe, const Header& header, std::string_view bytes) {
  oracle::write_all(pipe, std::string(reinterpret_cast<const char*>(&header), sizeof header).append(bytes));
}

class Pool {
 public:
  explicit Pool(const Tasks& tasks) : tasks_(tasks) {
    void* memory = mmap(nullptr, sizeof *next_task_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
    next_task_ = new (memory) std::atomic<uint64_t>(0);
  }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() {
    for (const Worker& worker : workers_) kill(worker.process, SIGKILL);
    for (const Worker& worker : workers_) TEMP_FAILURE_RETRY(waitpid(worker.process, nullptr, 0));
    munmap(next_task_, sizeof *next_task_);
  }

  /// Empty if the run is interrupted first.
  std::optional<TaskResult> await(uint64_t task) {
    while (!interrupted()) {
      if (auto result = finished_.extract(task)) return std::move(result.mapped());
      while (workers_.size() < std::min(tasks_.jobs, tasks_.count) && *next_task_ < tasks_.count) start_worker();
      if (workers_.empty()) return TaskResult{.ending = TaskResult::Ending::Crashed, .cause = "a worker was killed"};
      listen();
    }
    return std::nullopt;
  }

 private:
  void start_worker() {
    oracle::Pipe pipe = oracle::make_pipe();
    oracle::MemoryFile output;
    std::fflush(nullptr);
    const pid_t process = fork();
    if (process < 0) throw std::system_error(errno, std::generic_category(), "fork");
    if (process == 0) serve(pipe.writer, output.descriptor());
    workers_.push_back({process, std::move(pipe.reader), std::move(output)});
  }

  // An exception must end the worker here, and never unwind into its copy of the parent's stack.
  // NOLINTNEXTLINE(bugprone-exception-escape)
  [[noreturn]] void serve(const oracle::Descriptor& pipe, const oracle::Descriptor& output) noexcept {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGINT, SIG_IGN);
    std::signal(SIGTERM, SIG_DFL);
    const rlimit no_core{0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    dup2(output.number(), STDOUT_FILENO);
    dup2(output.number(), STDERR_FILENO);
    for (uint64_t task = (*next_task_)++; task < tasks_.count; task = (*next_task_)++) {
      if (ftruncate(output.number(), 0) == 0) lseek(output.number(), 0, SEEK_SET);
      send(pipe, {task, Header::announcement, 0}, "");
      limit_time(tasks_.limit_seconds);
      const std::string bytes = tasks_.work(task);
      limit_time(0);
      send(pipe, {task, bytes.size(), own_seconds()}, bytes);
    }
    _exit(0);
  }

  void listen() {
    constexpr int glance_milliseconds = 500;
    std::vector<pollfd> pipes;
    pipes.reserve(workers_.size());
    for (const Worker& worker : workers_) pipes.push_back({.fd = worker.results.number(), .events = POLLIN});
    if (poll(pipes.data(), pipes.size(), glance_milliseconds) <= 0) return;
    auto pipe = pipes.begin();
    workers_.remove_if([&](Worker& worker) {
      if ((pipe++)->revents == 0) return false;
      const bool open = oracle::read_some(worker.results, worker.unread);
      open ? take_messages(worker) : bury(worker);
      return !open;
    });
  }

  void take_messages(Worker& worker) {
    std::string_view unread = worker.unread;
    for (Header header{}; unread.size() >= sizeof header;) {
      std::memcpy(&header, unread.data(), sizeof header);
      if (header.size == Header::announcement) {
        worker.task = header.task;
        unread.remove_prefix(sizeof header);
        continue;
      }
      if (unread.size() < sizeof header + header.size) break;
      finished_[header.task] = {.bytes = std::string(unread.substr(sizeof header, header.size)),
                                .cpu_seconds = header.cpu_seconds - worker.counted_seconds};
      worker.counted_seconds = header.cpu_seconds;
      worker.task.reset();
      unread.remove_prefix(sizeof header + header.size);
    }
    worker.unread.erase(0, worker.unread.size() - unread.size());
  }

  void bury(const Worker& worker) {
    int status = 0;
    rusage usage{};
    TEMP_FAILURE_RETRY(wait4(worker.process, &status, 0, &usage));
    if (!worker.task) return;
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    finished_[*worker.task] = {
        .ending = signal == SIGPROF || signal == SIGALRM ? TaskResult::Ending::Hung : TaskResult::Ending::Crashed,
        .bytes = worker.output.tail(kept_output_bytes),
        .cause = signal != 0 ? oracle::signal_name(signal) : fmt::format("exit status {}", WEXITSTATUS(status)),
        .cpu_seconds = seconds(usage) - worker.counted_seconds};
  }

  const Tasks& tasks_;
  std::atomic<uint64_t>* next_task_;
  std::list<Worker> workers_;
  std::map<uint64_t, TaskResult> finished_;
};

}  // namespace

void run_tasks(const Tasks& tasks, const std::function<bool(uint64_t, TaskResult&)>& receive) {
  Pool pool(tasks);
  for (uint64_t task = 0; task < tasks.count; ++task) {
    std::optional<TaskResult> result = pool.await(task);
    if (!result || !receive(task, *result)) return;
  }
}

TaskResult run_isolated(unsigned limit_seconds, const std::function<std::string()>& work) {
  const Tasks task{.limit_seconds = limit_seconds, .work = [&](uint64_t) { return work(); }};
  return Pool(task).await(0).value_or(TaskResult{.ending = TaskResult::Ending::Crashed, .cause = "interrupted"});
}

void catch_interruptions() {
  struct sigaction action{};
  action.sa_handler = [](int) { interruption = 1; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool interrupted() { return interruption != 0; }

uint64_t available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : sysconf(_SC_NPROCESSORS_ONLN);
}

}  // namespace lockstep::fuzz
