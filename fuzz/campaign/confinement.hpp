#pragma once

// What a forked worker does to itself, so that no case can take the run down or outlive it.

#include <sys/types.h>

#include <cstdint>
#include <functional>

#include "fuzz/campaign/workers.hpp"
#include "oracle/tools/process.hpp"

namespace lockstep::fuzz {

/// Forks a worker that runs `work` and exits. What it prints goes to `output`. It ends when it holds more memory than
/// the limit; and on SIGTERM or its parent's death it ends every process below it, and then itself.
pid_t fork_worker(const oracle::MemoryFile& output, const std::function<void()>& work);

/// In a worker: it has hung unless this is called again within so many seconds of processor time. 0 is no limit.
void limit_time(unsigned seconds);

constexpr uint64_t default_worker_mebibytes = 2048;
/// The resident memory that each worker started from now on may hold. Throws InputError if it is too little.
void limit_worker_memory(uint64_t mebibytes);

/// Waits for a worker that has closed its pipe with its task unanswered, and says how it died.
TaskResult bury_worker(pid_t worker, const oracle::MemoryFile& output);
/// Ends a worker, and waits for it.
void dismiss_worker(pid_t worker);

/// The processor time of this process and of those that it has waited for.
double own_cpu_seconds();

}  // namespace lockstep::fuzz
