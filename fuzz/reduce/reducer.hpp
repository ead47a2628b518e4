#pragma once

// A candidate is tried only if it verifies and the interpreter finds it as well defined as the original: comparing
// outputs alone would slide into undefined behaviour, and lose the bug.

#include <functional>
#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

#include "fuzz/checks/check.hpp"
#include "fuzz/checks/comparison.hpp"
#include "fuzz/reduce/size.hpp"

namespace lockstep::fuzz {

/// A case file with what the interpreter makes of each input.
struct Program {
  CaseFile file;
  std::vector<Reference> references;
};

/// Throws InputError.
Program load_program(const Case& input, const oracle::InterpreterOptions& options = {});

struct Hit {
  size_t candidate = 0;
  size_t input = 0;
};

/// The first of the candidates that still fails, and an input on which it does.
using Search = std::function<std::optional<Hit>(std::span<const Program>)>;

class Reducer {
 public:
  enum class Stage : uint8_t {
    /// Only takes away.
    Removing,
    /// Also changes types, constants and operations.
    Generalising
  };

  struct Options {
    /// The most candidates in the first search of a step. Each further search gets twice as many.
    size_t batch = 1;
    /// The inputs that a candidate gets beside the one that failed, since an edit may move the fault to another.
    size_t extra_inputs = 0;
    /// The most work, counted in the instructions of the candidates that are searched.
    size_t effort = 1'000'000;
  };

  Reducer(CaseFile failing, Options options);

  /// Makes the program smaller once. False if nothing smaller fails, or the effort is spent.
  bool step(Stage stage, const Search& search);
  /// Looks for an input that is easier to read.
  void simplify_input(const Search& search);
  const CaseFile& best() const { return best_; }

 private:
  struct Candidate {
    CaseFile file;
    Size size;
    uint64_t key = 0;
  };

  void reread_best();
  bool try_edits(Stage stage, const Search& search);
  bool try_candidates(std::vector<Candidate> candidates, size_t& batch, const Search& search);
  std::optional<Program> prepare(CaseFile& file) const;
  void add_inputs(CaseFile& file) const;
  void accept(CaseFile file, const Program& program, size_t input);

  Options options_;
  CaseFile best_;
  Size size_;
  /// Something else only if the original has no value on any input, as a case that crashes the compiler need not.
  oracle::Outcome tolerated_outcome_ = oracle::Outcome::Value;
  uint64_t fuel_ = 0;
  /// The fault may lie in dead code or in an argument's position, and then tidying up would undo every edit.
  bool sweeps_ = true;
  bool drops_parameters_ = true;
  /// Edits that failed wait until no others are left.
  std::unordered_set<uint64_t> failed_edits_;
  bool has_changed_since_failures_ = false;
  std::unordered_set<size_t> tried_texts_;
};

/// Shrinks a case file to one input and few instructions, and gives it the interpreter's result as `; expect:`.
Case reduce_program(const Case& failing, const StillFails& still_fails);

}  // namespace lockstep::fuzz
