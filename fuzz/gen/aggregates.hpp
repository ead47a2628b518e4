#pragma once

#include <string>
#include <vector>

#include "fuzz/gen/writer.hpp"

namespace lockstep::fuzz::gen {

/// A structure or an array.
struct Aggregate {
  struct Leaf {
    Type type;
    /// Its indices, each after a comma.
    std::string path;
  };

  std::string type;
  std::vector<Leaf> leaves;
  /// A constant of the type, with '?' in place of each leaf's value.
  std::string pattern;
};

/// Any nesting of a few scalars.
Aggregate choose_aggregate(FunctionWriter& writer);
/// `count` elements, as clang passes a small or homogeneous structure.
Aggregate array_of(Type element, unsigned count);

/// Returns the name of a value whose every leaf is defined. Its first leaf takes in the unused values since `mark`.
std::string build_aggregate(FunctionWriter& writer, const Aggregate& aggregate, FunctionWriter::Mark mark);
/// Publishes the last leaf, which a wrong layout moves farthest, and some others.
void publish_leaves(FunctionWriter& writer, const Aggregate& aggregate, const std::string& value);

}  // namespace lockstep::fuzz::gen
