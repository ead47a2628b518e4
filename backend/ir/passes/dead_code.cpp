#include "backend/ir/edit.hpp"
#include "backend/ir/passes/pass.hpp"

namespace lockstep::ir {

/// Keeps what a side effect needs, so a cycle of phis that feed only each other goes too.
Changed remove_dead_code(Module&, Function& function, Analyses&) {
  const auto is_needed = [&](InstructionId id) { return has_side_effects(function, id); };
  return erase_unneeded(function, is_needed) ? Changed::Instructions : Changed::Nothing;
}

}  // namespace lockstep::ir
