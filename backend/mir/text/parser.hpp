#pragma once

#include "backend/mir/text/cursor.hpp"
#include "backend/mir/text/printer.hpp"
#include "backend/mir/verifier.hpp"

namespace lockstep::mir {

struct ParsedFunction {
  ir::FunctionId source;
  /// Of its name in the text.
  size_t offset = 0;
  Function function;
};

/// Reads functions to the end of the text, and verifies each as being at the stage. Throws InputError.
std::vector<ParsedFunction> parse_functions(Cursor& cursor, const Names& names, Stage stage, const TargetRules& rules);

}  // namespace lockstep::mir
