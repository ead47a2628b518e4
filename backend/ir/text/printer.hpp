#pragma once

#include <map>
#include <optional>
#include <string>

#include "backend/ir/module.hpp"
#include "backend/ir/text/dialect.hpp"

namespace lockstep::ir {

struct PrintOptions {
  /// Leaves out the declarations that nothing refers to: so to delete an unused global, take away its definition.
  bool omit_unused_declarations = false;
  /// For an older release, metadata and the attributes that it may not know are left out. See also `is_beyond`.
  Dialect dialect;
};

std::string print_module(const Module& module, const PrintOptions& options = {});

/// One module's share of a text that holds many.
struct ModulePart {
  std::string definitions;
  /// By name, since the parts have them in common.
  std::map<std::string, std::string> declarations;
};

/// With `suffix` after the name of each definition. Nothing if it uses a declaration that is no intrinsic's, or has
/// something that belongs to a module as a whole, such as metadata.
std::optional<ModulePart> print_part(const Module& module, Dialect dialect, std::string_view suffix);
/// The lines that give a module's target.
std::string print_target(std::string_view triple);

/// The text of each instruction of a function, by its id, without indentation; for traces and comments.
IdVector<InstructionId, std::string> print_instructions(const Module& module, const Function& function);

}  // namespace lockstep::ir
