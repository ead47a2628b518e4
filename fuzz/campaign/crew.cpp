#include "fuzz/campaign/crew.hpp"

#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstring>
#include <system_error>
#include <vector>

#include "fuzz/campaign/confinement.hpp"
#include "fuzz/campaign/packing.hpp"

namespace lockstep::fuzz {

// Entries alternate between two places, so that a worker that dies while it writes one leaves the other whole.
struct Logbook::Pages {
  struct Entry {
    size_t size;
    std::array<char, size_t{64} << 20> bytes;
  };

  std::atomic<unsigned> current;
  std::array<Entry, 2> entries;
};

Logbook::Logbook() {
  void* memory =
      mmap(nullptr, sizeof(Pages), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
  pages_ = static_cast<Pages*>(memory);
}

Logbook::~Logbook() { munmap(pages_, sizeof(Pages)); }

void Logbook::write(std::string_view entry) {
  Pages::Entry& spare = pages_->entries[pages_->current ^ 1];
  if (entry.size() > spare.bytes.size()) return;
  spare.size = entry.copy(spare.bytes.data(), entry.size());
  pages_->current ^= 1;
}

std::string_view Logbook::entry() const {
  const Pages::Entry& entry = pages_->entries[pages_->current];
  return {entry.bytes.data(), entry.size};
}

struct Crew::Worker {
  explicit Worker(Job job, oracle::Descriptor answer) : job(std::move(job)), answer(std::move(answer)) {}

  // The answer is packed as a text, so its length tells whether all of it came.
  TaskResult conclude() const {
    TaskResult result = bury_worker(process, output);
    uint64_t size = 0;
    if (received.size() < sizeof size) return result;
    std::memcpy(&size, received.data(), sizeof size);
    if (received.size() != sizeof size + size) return result;
    return {.bytes = received.substr(sizeof size), .cpu_seconds = result.cpu_seconds};
  }

  Job job;
  oracle::Descriptor answer;
  oracle::MemoryFile output;
  Logbook logbook;
  pid_t process = 0;
  std::string received;
};

Crew::Crew() = default;

Crew::~Crew() {
  for (const Worker& worker : workers_) dismiss_worker(worker.process);
}

void Crew::start(Job job) {
  oracle::Pipe pipe = oracle::make_pipe();
  std::list<Worker> started;
  Worker& worker = started.emplace_back(std::move(job), std::move(pipe.reader));
  worker.process = fork_worker(worker.output, [&] {
    // Outside the parent's group, it outlives a kill of that group long enough to end the compilers that it started.
    setpgid(0, 0);
    const std::string answer = worker.job.work(worker.logbook);
    limit_time(0);
    oracle::write_all(pipe.writer, packed(answer));
  });
  workers_.splice(workers_.end(), started);
}

void Crew::wait() {
  constexpr int glance_milliseconds = 100;
  std::vector<pollfd> pipes;
  pipes.reserve(workers_.size());
  for (const Worker& worker : workers_) pipes.push_back({.fd = worker.answer.number(), .events = POLLIN});
  if (poll(pipes.data(), pipes.size(), glance_milliseconds) <= 0) return;
  auto next = workers_.begin();
  for (const pollfd& pipe : pipes) {
    const auto worker = next++;
    if (pipe.revents == 0 || oracle::read_some(worker->answer, worker->received)) continue;
    std::list<Worker> ended;
    ended.splice(ended.end(), workers_, worker);
    worker->job.finish(worker->conclude(), worker->logbook);
  }
}

size_t Crew::size() const { return workers_.size(); }

}  // namespace lockstep::fuzz
