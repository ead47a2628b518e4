#pragma once

#include "backend/ir/function.hpp"

namespace lockstep::isel {

/// After blocks have been cut into several: gives each edge into an old block the phi inputs that came from the old
/// block which its source was made from. `owners` names that for every block, and an old block owns itself.
void rebuild_phis(ir::Function& function, const IdVector<ir::BlockId, ir::BlockId>& owners);

}  // namespace lockstep::isel
