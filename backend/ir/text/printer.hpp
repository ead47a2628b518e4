#pragma once

#include <string>

#include "backend/ir/module.hpp"

namespace lockstep::ir {

struct PrintOptions {
  /// Leaves out the declarations that nothing refers to: so to delete an unused global, take away its definition.
  bool omit_unused_declarations = false;
};

/// Text that LLVM 22 reads.
std::string print_module(const Module& module, const PrintOptions& options = {});

/// The text of each instruction of a function, by its id, without indentation; for traces and comments.
IdVector<InstructionId, std::string> print_instructions(const Module& module, const Function& function);

}  // namespace lockstep::ir
