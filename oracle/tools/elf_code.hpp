#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lockstep::oracle {

/// Neighbouring instruction words.
struct CodeRun {
  std::string section;
  uint64_t address = 0;
  std::vector<uint32_t> words;
  /// In an object that is not yet linked: the positions in `words` that have a relocation.
  std::vector<size_t> relocated;
};

/// The code of an AArch64 object, program or shared library: its executable sections, less what mapping symbols mark
/// as data; or its executable segments, if it has no sections. `name` is for errors. Throws InputError.
std::vector<CodeRun> read_code(const std::string& name, std::string bytes);

}  // namespace lockstep::oracle
