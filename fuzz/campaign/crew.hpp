#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <string>
#include <string_view>

#include "fuzz/campaign/workers.hpp"

namespace lockstep::fuzz {

/// Memory that a worker shares with its parent, in which it says what it is about to do in case it does not survive.
class Logbook {
 public:
  Logbook();
  Logbook(const Logbook&) = delete;
  Logbook& operator=(const Logbook&) = delete;
  ~Logbook();

  /// Replaces the entry. One of over 64 MiB is left out, and the one before stands.
  void write(std::string_view entry);
  std::string_view entry() const;

 private:
  struct Pages;
  Pages* pages_;
};

/// Runs each job in a process forked for it. So a job sees the parent's state as it was when the job started, and
/// whatever it leaks or corrupts ends with it.
class Crew {
 public:
  struct Job {
    /// Runs in the worker, which has no limit of time until it calls `limit_time`.
    std::function<std::string(Logbook&)> work;
    /// Runs in the parent, inside `wait`.
    std::function<void(const TaskResult&, const Logbook&)> finish;
  };

  Crew();
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  /// Ends the jobs that still run, without finishing them.
  ~Crew();

  void start(Job job);
  /// Finishes the jobs that end within a tenth of a second, and returns as soon as there is one.
  void wait();
  size_t size() const;

 private:
  struct Worker;
  std::list<Worker> workers_;
};

}  // namespace lockstep::fuzz
