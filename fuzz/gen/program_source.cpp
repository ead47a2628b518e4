#include "fuzz/gen/program_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "backend/support/diagnostic.hpp"
#include "backend/support/file.hpp"
#include "fuzz/gen/program.hpp"

namespace lockstep::fuzz {

ProgramSource::ProgramSource(const std::string& corpus) {
  for (const char* name : {"programs", "regressions"}) {
    const std::filesystem::path folder = std::filesystem::path(corpus) / name;
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, error)) {
      if (entry.path().extension() == ".ll") paths_.push_back(entry.path().string());
    }
    if (error && error != std::errc::no_such_file_or_directory) {
      throw InputError(fmt::format("cannot list '{}': {}", folder.string(), error.message()));
    }
  }
  std::ranges::sort(paths_);
}

reports::Case ProgramSource::at(uint64_t seed, uint64_t index) const {
  if (index >= paths_.size()) return {"case.ll", generate_program(seed, index - paths_.size())};
  return {std::filesystem::path(paths_[index]).filename().string(), read_file(paths_[index])};
}

}  // namespace lockstep::fuzz
