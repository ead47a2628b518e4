#pragma once

#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

namespace lockstep {

/// Offsets into an input fit in 32 bits with room to spare.
constexpr size_t max_input_bytes = size_t{1} << 30;

/// The bytes of a file, or of standard input for "-". Throws InputError.
std::string read_file(const std::string& path);

/// An output that appears whole or not at all: it replaces `path` only on commit. "-" is standard output, and a
/// device or a pipe is written in place. Every failure throws InputError.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  std::string path_;
  std::string temporary_path_;
  std::FILE* stream_ = nullptr;
};

void write_file(const std::string& path, std::string_view bytes);

}  // namespace lockstep
