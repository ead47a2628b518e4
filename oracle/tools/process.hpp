#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lockstep::oracle {

/// An outside program crashed, hung or broke its protocol. The runner makes a finding of it.
struct ToolFailure : std::runtime_error {
  ToolFailure(std::string kind, std::string tool, const std::string& cause, std::string output = {})
      : std::runtime_error(cause), kind(std::move(kind)), tool(std::move(tool)), output(std::move(output)) {}

  /// "crash" or "hang".
  std::string kind;
  std::string tool;
  std::string output;
};

/// Owns a file descriptor. A failed call's -1 is thrown as std::system_error.
class Descriptor {
 public:
  explicit Descriptor(int number);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  int number() const { return number_; }

 private:
  int number_;
};

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

Pipe make_pipe();
void write_all(const Descriptor& file, std::string_view bytes);
/// Appends what one read gives. False at the end of the stream.
bool read_some(const Descriptor& file, std::string& bytes);

/// A file that lives in memory and vanishes with its last user, so that no kill can leave it behind.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view bytes = {});

  const Descriptor& descriptor() const { return descriptor_; }
  /// The name by which a child process opens it.
  std::string path() const;
  /// Its last `limit` bytes.
  std::string tail(size_t limit) const;

 private:
  Descriptor descriptor_;
};

struct ProcessResult {
  int exit_status = 0;
  std::string output;
  std::string errors;
};

struct ProcessLimits {
  /// Processor time, and time asleep. Waiting for a core does not count, so a busy machine makes no hang.
  double seconds = 0;
  /// Resident, over the program and its descendants; or 0 for no limit.
  uint64_t memory_bytes = 0;
};

struct LimitedRun {
  enum class Ending : uint8_t { Exited, Signalled, OutOfTime, OutOfMemory };

  Ending ending = Ending::Exited;
  /// The exit status or the signal.
  int status = 0;
  /// As the limit counts them.
  double seconds = 0;
  std::string output;
  std::string errors;

  bool succeeded() const { return ending == Ending::Exited && status == 0; }
};

/// Runs a program with no shell, and leaves none of its descendants behind. One that passes a limit is sent SIGABRT
/// before it is killed, on which LLVM's tools say where they were.
LimitedRun run_limited(const std::vector<std::string>& arguments, std::string_view input, ProcessLimits limits);

/// Runs a program with no shell, in its own process group. Throws ToolFailure, blaming `tool`, if a signal ends it,
/// if it outlasts the limit or if it writes more than 64 MiB.
ProcessResult run_process(const std::string& tool, const std::vector<std::string>& arguments, std::string_view input,
                          unsigned limit_seconds);

/// Cuts a command into words at blanks. Quotes and backslashes work as in a shell, and nothing is expanded.
/// Throws InputError.
std::vector<std::string> split_command(std::string_view command);

/// The path of an executable, searched for in PATH if the name has no slash. Empty if there is none.
std::string find_program(const std::string& name);

/// Such as "SIGSEGV".
std::string signal_name(int signal);

}  // namespace lockstep::oracle
