#include "fuzz/gen/statements.hpp"
#include "fuzz/gen/vectors/steps.hpp"

namespace lockstep::fuzz::gen {
namespace {

struct Step {
  void (*apply)(VectorPool&);
  uint64_t weight;
  Feature feature = Feature::Vectors;
};

/// Scalar code, which the vectors in the pool must live through.
void interrupt(VectorPool& pool) { write_statements(pool.writer, 1); }

constexpr Step steps[] = {
    {apply_lane_wise, 20},
    {apply_uneven_constant, 2},
    {apply_cast, 4},
    {apply_bitcast, 2},
    {apply_shuffle, 8},
    {blend_in_shorter, 1},
    {replace_lane, 2},
    {extract_lane, 2},
    {reduce_lanes, 3},
    {select_whole, 1},
    {find_active_lane, 1, Feature::Intrinsics},
    {multiply_long, 1, Feature::Intrinsics},
    {look_up_table, 1, Feature::Intrinsics},
    {store_vector, 4, Feature::Memory},
    {gather_through_pointers, 1, Feature::Memory},
    {merge_branches, 3, Feature::Branches},
    {accumulate_in_loop, 3, Feature::Loops},
    {pass_through_call, 5, Feature::Calls},
    {interrupt, 2, Feature::Calls},
};

const Step& choose_step(FunctionWriter& writer) {
  const Step* chosen = steps;
  uint64_t total = 0;
  for (const Step& step : steps) {
    if (!writer.module.has(step.feature)) continue;
    total += step.weight;
    if (writer.random.below(total) < step.weight) chosen = &step;
  }
  return *chosen;
}

}  // namespace

void write_vectors(FunctionWriter& writer) {
  VectorPool pool(writer);
  do {
    choose_step(writer).apply(pool);
  } while (writer.random.one_in(2));
  pool.drain();
}

}  // namespace lockstep::fuzz::gen
