#pragma once

#include <functional>

#include "backend/ir/module.hpp"

namespace lockstep::ir {

/// Whether an instruction must stay even when nothing uses its result.
bool has_side_effects(const Function& function, InstructionId id);

/// One pass over the function. To replace many values, use `replace_instructions`.
void replace_uses(Function& function, Value from, Value to);

/// Deletes each instruction that has a replacement, and gives its users that. Chains of replacements are followed.
void replace_instructions(Function& function, IdVector<InstructionId, Value>& replacements);

/// Deletes each instruction that is neither needed for itself nor, at any remove, an operand of one that is. Returns
/// whether there were any.
bool erase_unneeded(Function& function, const std::function<bool(InstructionId)>& is_needed);

/// After terminators have lost edges: drops the blocks that nothing reaches, and the phi inputs of the edges that are
/// gone. A block whose address is taken stays, holding only `unreachable`. Returns whether anything changed.
bool prune_control_flow(Module& module, Function& function);

}  // namespace lockstep::ir
