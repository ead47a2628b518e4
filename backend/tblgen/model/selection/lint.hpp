#pragma once

#include <string_view>
#include <vector>

#include "backend/support/diagnostic.hpp"

namespace lockstep::tblgen {

class Model;

struct PatternFinding {
  /// "empty-type-set" and "invalid-pattern" are errors; "skipped-pattern" and "shadowed-rule" are warnings.
  std::string_view kind;
  Diagnostic diagnostic;
};

/// Of a model whose instruction set is built.
std::vector<PatternFinding> lint_patterns(Model& model);

}  // namespace lockstep::tblgen
