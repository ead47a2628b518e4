#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "reports/result.hpp"

namespace lockstep::fuzz {

/// The programs that checks compile: the corpus's case files first, in order of path, then generated ones without end.
class ProgramSource {
 public:
  /// Lists the .ll files under programs/ and regressions/ of the corpus. Throws InputError.
  explicit ProgramSource(const std::string& corpus);

  uint64_t stored_count() const { return paths_.size(); }
  /// A generated program does not depend on the size of the corpus.
  reports::Case at(uint64_t seed, uint64_t index) const;

 private:
  std::vector<std::string> paths_;
};

}  // namespace lockstep::fuzz
