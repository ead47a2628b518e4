#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "fuzz/proof/prover.hpp"
#include "oracle/tools/process.hpp"

namespace lockstep::fuzz {

/// Verdicts by the hash of what they depend on. Each is one line, appended in one write, so workers and runs may share
/// the file and a run that is killed loses nothing. A line that cannot be read is proved again.
class ProofCache {
 public:
  /// It keeps nothing if the path is empty. Throws InputError if the file cannot be made, or is something else.
  explicit ProofCache(const std::string& path);

  /// Among those that the file had when it was opened.
  std::optional<Verdict> find(uint64_t key) const;
  /// A finding is never kept, since it needs its counterexample.
  void keep(uint64_t key, const Verdict& verdict) const;

 private:
  std::optional<oracle::Descriptor> file_;
  std::unordered_map<uint64_t, Verdict> verdicts_;
};

/// Under $XDG_CACHE_HOME or $HOME; empty if there is neither, or no folder can be made there.
std::string default_proof_cache();

}  // namespace lockstep::fuzz
