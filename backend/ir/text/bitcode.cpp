#include "backend/ir/text/bitcode.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "backend/support/file.hpp"

namespace lockstep::ir {
namespace {

constexpr int newest_llvm = 22;
constexpr int oldest_llvm = 14;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using Stream = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail(const SourceFile& file, std::string message) {
  throw InputError({.message = std::move(message), .file = file.name()});
}

std::string contents(const Stream& stream) { return read_file(fmt::format("/dev/fd/{}", fileno(stream.get()))); }

/// Runs a program with these as its standard input, output and error. Gives its wait status, or -1 if there is none.
int run(std::string program, const std::array<Stream, 3>& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; number < 3; ++number)
    posix_spawn_file_actions_adddup2(&actions, fileno(streams[number].get()), number);
  const std::array<char*, 2> arguments = {program.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = -1;
  while (error == 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

}  // namespace

bool is_bitcode(std::string_view bytes) {
  return bytes.starts_with("BC\xc0\xde") || bytes.starts_with("\xde\xc0\x17\x0b");
}

SourceFile disassemble_bitcode(const SourceFile& bitcode) {
  // Files that have no name need no cleaning up, and cannot fill as a pipe can.
  const std::array<Stream, 3> streams = {Stream(std::tmpfile()), Stream(std::tmpfile()), Stream(std::tmpfile())};
  const std::string_view bytes = bitcode.text();
  if (!streams[0] || !streams[1] || !streams[2] ||
      std::fwrite(bytes.data(), 1, bytes.size(), streams[0].get()) != bytes.size() ||
      std::fseek(streams[0].get(), 0, SEEK_SET) != 0) {
    fail(bitcode, fmt::format("cannot write a temporary file for llvm-dis: {}", std::strerror(errno)));
  }
  for (int version = newest_llvm; version >= oldest_llvm - 1; --version) {
    const std::string program = version < oldest_llvm ? "llvm-dis" : fmt::format("llvm-dis-{}", version);
    const int status = run(program, streams);
    if (status == 0) return {bitcode.name(), contents(streams[1])};
    if (status < 0) continue;
    const std::string complaint = contents(streams[2]);
    fail(bitcode, fmt::format("{} cannot read this bitcode: {}", program, complaint.substr(0, complaint.find('\n'))));
  }
  fail(bitcode, "reading bitcode needs llvm-dis on the PATH; install LLVM, or make text with clang -S -emit-llvm");
}

}  // namespace lockstep::ir
