#pragma once

#include <string>
#include <vector>

#include "fuzz/gen/writer.hpp"

namespace lockstep::fuzz::gen {

/// A block where paths meet, with the phis that carry their results out of them.
class Join {
 public:
  /// Chooses one to three phis.
  explicit Join(FunctionWriter& writer);

  Label label() const { return label_; }
  /// The phis. They may be used wherever the block dominates.
  const std::vector<Value>& values() const { return values_; }

  /// A value for each phi, the first of which takes in the unused values since `mark`.
  std::vector<Value> choose_incoming(FunctionWriter::Mark mark);
  /// Notes one edge from the current block. The caller writes the branch.
  void add_edge(const std::vector<Value>& incoming);
  /// Ends the current block with a branch here, and drops what has come into scope since `mark`.
  void jump(FunctionWriter::Mark mark);
  /// Continues in the block, with its phis in scope.
  void enter();
  /// Writes the phis, once all the edges are known.
  void seal();

 private:
  FunctionWriter& writer_;
  Label label_;
  std::vector<Value> values_;
  std::vector<std::string> edges_;
};

}  // namespace lockstep::fuzz::gen
