#include "backend/support/file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>
#include <utility>

#include "backend/support/diagnostic.hpp"

namespace lockstep {
namespace {

[[noreturn]] void fail(const std::string& path, std::string_view action) {
  throw InputError({.message = fmt::format("cannot {} the file: {}", action, std::strerror(errno)), .file = path});
}

[[noreturn]] void refuse_size(const std::string& path) {
  throw InputError({.message = "the file is larger than the limit of 1 GiB", .file = path});
}

int close_unless_standard(std::FILE* stream) { return stream == stdin || stream == stdout ? 0 : std::fclose(stream); }

}  // namespace

std::string read_file(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(path == "-" ? stdin : std::fopen(path.c_str(), "rb"),
                                                               close_unless_standard);
  if (!stream) fail(path, "open");
  std::string bytes;
  std::error_code unsized;
  if (const uintmax_t size = std::filesystem::file_size(path, unsized); !unsized) {
    if (size > max_input_bytes) refuse_size(path);
    bytes.reserve(size);
  }
  std::array<char, 65536> buffer;
  while (const size_t count = std::fread(buffer.data(), 1, buffer.size(), stream.get())) {
    if (bytes.size() + count > max_input_bytes) refuse_size(path);
    bytes.append(buffer.data(), count);
  }
  if (std::ferror(stream.get()) != 0) fail(path, "read");
  return bytes;
}

OutputFile::OutputFile(const std::string& path) : path_(path) {
  std::error_code absent;
  const std::filesystem::file_status status = std::filesystem::status(path, absent);
  if (path == "-") {
    stream_ = stdout;
  } else if (exists(status) && !is_regular_file(status)) {
    stream_ = std::fopen(path.c_str(), "wb");
  } else {
    // Renaming onto a symbolic link would replace the link, and not the file that the user meant.
    if (exists(status)) path_ = std::filesystem::canonical(path);
    temporary_path_ = fmt::format("{}.{}.tmp", path_, getpid());
    stream_ = std::fopen(temporary_path_.c_str(), "wb");
  }
  if (stream_ == nullptr) fail(path, "create");
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) close_unless_standard(stream_);
  if (!temporary_path_.empty()) std::remove(temporary_path_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(path_, "write");
}

void OutputFile::commit() {
  if (std::fflush(stream_) != 0 || close_unless_standard(std::exchange(stream_, nullptr)) != 0) fail(path_, "write");
  if (!temporary_path_.empty() && std::rename(temporary_path_.c_str(), path_.c_str()) != 0) fail(path_, "replace");
  temporary_path_.clear();
}

void write_file(const std::string& path, std::string_view bytes) {
  OutputFile output(path);
  output.write(bytes);
  output.commit();
}

}  // namespace lockstep
