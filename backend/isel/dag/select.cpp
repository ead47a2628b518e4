#include "backend/isel/dag/select.hpp"

#include <array>

#include "backend/isel/dag/builder.hpp"

namespace lockstep::isel::dag {

void select(const Context& context, mir::Function& function) {
  Skeleton skeleton(context.module, context.source, function);
  constexpr size_t enough_for_most_blocks = 16 << 10;
  std::array<std::byte, enough_for_most_blocks> space;
  std::pmr::monotonic_buffer_resource scratch(space.data(), space.size());
  Workspace work{context, function, &scratch};
  Builder builder(work, skeleton);
  for (const ir::BlockId block : skeleton.order()) {
    builder.build(block);
    // Each legaliser may make work for the other.
    while (legalize_operations(work) || legalize_types(work)) {
    }
    if (context.optimize) combine(work);
    match_rules(work);
    emit(work, schedule(work), skeleton.block(block));
    scratch.release();
  }
  skeleton.finish();
}

}  // namespace lockstep::isel::dag
