#include "backend/isel/match/graph.hpp"

#include "backend/support/bits.hpp"
#include "backend/support/random.hpp"

namespace lockstep::isel {

bool Graph::hook_holds(int64_t hook, Node node, uint8_t operand) const {
  for (const HookOutcome& outcome : hooks) {
    if (outcome.hook == hook && outcome.node == node && outcome.operand == operand) return outcome.holds;
  }
  return Random(hook_seed, hash_combine(hash_combine(hook, node), operand)).one_in(2);
}

}  // namespace lockstep::isel
