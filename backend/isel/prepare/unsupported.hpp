#pragma once

#include <string>

#include "backend/ir/module.hpp"

namespace lockstep::isel {

/// Throws InputError: "`what` is not supported".
[[noreturn]] void refuse(const ir::Module& module, ir::Position position, const std::string& what);

/// Refuses a definition whose signature has a type or an attribute that the selectors do not know.
void refuse_unsupported(const ir::Module& module, const ir::Function& function);
/// Refuses an instruction that neither preparation nor the selectors can deal with.
void refuse_unsupported(const ir::Module& module, const ir::Function& function, ir::InstructionId id);
void refuse_unsupported(const ir::Module& module, ir::Position position, ir::TypeId type);

/// For a type with no vector in it.
bool fits_result_registers(const ir::Types& types, ir::TypeId result);

}  // namespace lockstep::isel
