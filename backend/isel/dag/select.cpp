#include "backend/isel/dag/select.hpp"

#include "backend/isel/dag/builder.hpp"

namespace lockstep::isel::dag {

void select(const Context& context, mir::Function& function) {
  Skeleton skeleton(context.module, context.source, function);
  Workspace work{context, function};
  Builder builder(work, skeleton);
  for (const ir::BlockId block : skeleton.order()) {
    builder.build(block);
    // Each legaliser may make work for the other.
    while (legalize_operations(work) || legalize_types(work)) {
    }
    if (context.optimize) combine(work);
    match_rules(work);
    emit(work, skeleton.block(block));
  }
  skeleton.finish();
}

}  // namespace lockstep::isel::dag
