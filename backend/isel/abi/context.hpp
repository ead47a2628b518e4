#pragma once

#include "backend/ir/module.hpp"
#include "backend/isel/abi/rewrites.hpp"
#include "backend/isel/abi/target.hpp"
#include "backend/isel/match/observer.hpp"

namespace lockstep::isel {

/// What each pass of a selector is given.
struct Context {
  const Target& target;
  /// After `prepare`.
  const ir::Module& module;
  const ir::Function& source;
  /// Whether SelectionDAG runs its combiner. GlobalISel's is a pass of its own.
  bool optimize = true;
  MatchOptions match;
  /// Null unless coverage is being measured.
  std::vector<RewriteEvent>* rewrites = nullptr;

  void note(const RewriteEvent& event) const {
    if (rewrites != nullptr) rewrites->push_back(event);
  }
};

}  // namespace lockstep::isel
