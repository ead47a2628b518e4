#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "fuzz/outside/compiler.hpp"
#include "fuzz/outside/shared_array.hpp"
#include "fuzz/triage/shape.hpp"
#include "reports/result.hpp"

namespace lockstep::fuzz {

/// How the programs that have one pattern have fared with one compiler.
struct Odds {
  std::atomic<uint64_t> tried;
  std::atomic<uint64_t> failed;
  std::atomic<uint64_t> avoided;
};

/// Keeps from one compiler the programs that would probably only show a cause again. A pattern is avoided once it has
/// been seen to fail often enough to waste time, so a common operation in a rare bug's pattern is still tested.
class Steering {
 public:
  /// `odds` is indexed by a hash. Two patterns that share a row are only steered less well.
  Steering(std::span<const reports::Finding> causes, const Compiler& compiler, const SharedArray<Odds>& odds);

  bool avoids(const Shape& shape);
  /// Whether triage would put a failure of this shape, in this context, down to a cause so far.
  bool expects(const Shape& shape, std::string_view context) const;
  /// `context` is empty if the program did not fail.
  void record(const Shape& shape, std::string_view context);

 private:
  struct Hazard {
    Pattern pattern;
    /// How many programs could be tested in the time that one failure takes.
    uint64_t cost = 0;
    Odds& odds;
  };

  std::vector<Hazard> hazards_;
};

}  // namespace lockstep::fuzz
