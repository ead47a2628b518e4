#pragma once

#include "backend/tblgen/model/selection/language.hpp"

namespace lockstep::tblgen::selection {

/// One alternative of a Pat, or of an instruction's Pattern.
struct PatternPair {
  Tree source;
  Tree result;
};

/// Gives every value in both trees its type, in one hardware mode. Sets `by_mode` if another mode may give other
/// types. Throws PatternError.
void infer_types(PatternPair& pattern, const Language& language, Mode mode, bool& by_mode);

/// The declared operand that each input of an instruction in a result fills; null where that is not certain.
std::vector<const Record*> declared_inputs(const Tree& instruction);

}  // namespace lockstep::tblgen::selection
