#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace lockstep::fuzz {

/// How a task that was run in another process ended.
struct TaskResult {
  enum class Ending : uint8_t { Returned, Crashed, Hung, OutOfMemory, Terminated };

  Ending ending = Ending::Returned;
  /// What the task returned; or else the end of what its process printed.
  std::string bytes;
  /// Unless it returned: the signal, the exit status or the limit.
  std::string cause;
  double cpu_seconds = 0;
};

struct Tasks {
  uint64_t count = 1;
  uint64_t jobs = 1;
  /// Of processor time, for each task.
  unsigned limit_seconds = 0;
  /// Runs in a forked worker.
  std::function<std::string(uint64_t task)> work;
};

/// Runs the tasks in worker processes, and replaces any that dies. `receive` gets each result in the order of the
/// tasks, whatever `jobs` is, and ends the run by returning false. An interruption also ends it.
void run_tasks(const Tasks& tasks, const std::function<bool(uint64_t task, TaskResult& result)>& receive);

/// Runs one task in a process of its own.
TaskResult run_isolated(unsigned limit_seconds, const std::function<std::string()>& work);

/// From now on the first SIGINT, SIGTERM or SIGHUP only makes `interrupted` true, so that the report can still be
/// written.
void catch_interruptions();
bool interrupted();

/// The cores that this process may use.
uint64_t available_cores();

}  // namespace lockstep::fuzz
