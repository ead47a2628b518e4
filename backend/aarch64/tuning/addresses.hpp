#pragma once

#include "backend/aarch64/symbols.hpp"
#include "backend/aarch64/tuning/accesses.hpp"

namespace lockstep::aarch64 {

/// In SSA form: where a variable's address serves only to load or store at one offset, keeps just its page in a
/// register, and has the accesses add the rest.
void fold_page_offsets(mir::Function& function, const Machine& machine, const AccessForms& forms,
                       const ir::Module& module, const Symbols& symbols);

}  // namespace lockstep::aarch64
