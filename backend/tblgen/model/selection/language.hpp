#pragma once

#include <unordered_map>

#include "backend/tblgen/model/selection/signature.hpp"
#include "backend/tblgen/model/steps.hpp"

namespace lockstep::tblgen::selection {

/// What the patterns of one description are written in.
class Language {
 public:
  explicit Language(const Records& description)
      : records(description), native(has_codecs(description)), roles(description), types(description, native) {}

  /// Of an operator that is an SDNode or an intrinsic.
  const Signature& signature(const Tree& tree) const {
    const auto found = signatures_.find(tree.record);
    if (found != signatures_.end()) return found->second;
    return signatures_[tree.record] =
               tree.role == Role::Node ? node_signature(*tree.record) : intrinsic_signature(*tree.record);
  }

  const Records& records;
  /// Built on td/core, where conditions are Expr text; otherwise one of LLVM's, where they are C++.
  const bool native;
  const Roles roles;
  const TypeTable types;

 private:
  mutable std::unordered_map<const Record*, Signature> signatures_;
};

}  // namespace lockstep::tblgen::selection
