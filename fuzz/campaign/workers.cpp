// Workers claim task numbers from a counter in shared memory, so they never wait for the parent, and stream their
// results back through a pipe each. A worker announces a task before it starts it: when a pipe closes with a task
// unanswered, that task is the one that killed the worker.

#include "fuzz/campaign/workers.hpp"

#include <poll.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstring>
#include <list>
#include <map>
#include <optional>
#include <system_error>
#include <vector>

#include "fuzz/campaign/confinement.hpp"
#include "oracle/tools/process.hpp"

namespace lockstep::fuzz {
namespace {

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
    for (const Worker& worker : workers_) dismiss_worker(worker.process);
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
    const pid_t process = fork_worker(output, [&] { serve(pipe.writer, output.descriptor()); });
    workers_.push_back({process, std::move(pipe.reader), std::move(output)});
  }

  void serve(const oracle::Descriptor& pipe, const oracle::Descriptor& output) {
    for (uint64_t task = (*next_task_)++; task < tasks_.count; task = (*next_task_)++) {
      if (ftruncate(output.number(), 0) == 0) lseek(output.number(), 0, SEEK_SET);
      send(pipe, {task, Header::announcement, 0}, "");
      limit_time(tasks_.limit_seconds);
      const std::string bytes = tasks_.work(task);
      limit_time(0);
      send(pipe, {task, bytes.size(), own_cpu_seconds()}, bytes);
    }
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
    TaskResult result = bury_worker(worker.process, worker.output);
    result.cpu_seconds -= worker.counted_seconds;
    if (worker.task) finished_[*worker.task] = std::move(result);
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
  // Under nohup it stays ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
}

bool interrupted() { return interruption != 0; }

uint64_t available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : sysconf(_SC_NPROCESSORS_ONLN);
}

}  // namespace lockstep::fuzz
