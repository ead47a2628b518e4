#pragma once

#include <vector>

#include "backend/tblgen/model/load.hpp"
#include "backend/tblgen/records/records.hpp"

namespace lockstep::tblgen {

/// The rules of a description, for studying its match tables.
struct RuleStudy {
  OwnedTables owned;
  /// Whether it is built on td/core. If not, the tables hold only the rules that GlobalISel can import, each with
  /// opaque tests for its C++ and the opcode of its result for its only build step.
  bool is_native = true;
  /// A warning for each pattern that gave no rule.
  std::vector<Diagnostic> left_out;
};

/// Throws InputError.
RuleStudy study_rules(const Records& records);

}  // namespace lockstep::tblgen
