#include "cli/scheduling_flags.hpp"

#include <algorithm>

#include "backend/support/diagnostic.hpp"

namespace lockstep::cli {
namespace {

using sched::Direction;

std::vector<std::string> choices(std::span<const std::string_view> names) { return {names.begin(), names.end()}; }

template <typename Enum>
std::optional<Enum> named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

}  // namespace

SchedulingFlags::SchedulingFlags(Flags& flags) : flags_(flags) {
  flags.add("--enable-misched", options_.before_allocation, "Schedule before register allocation; on by default");
  flags.add("--enable-post-misched", after_allocation_, "Schedule after allocation; by default, if the model says so");
  flags.add("--misched-postra", post_ra_, "The same, unless -enable-post-misched is given");
  flags.add_choice("--misched", strategy_, choices(sched::strategy_names), "Scheduling strategy");
  flags.add_choice("--misched-prera-direction", direction_before_, choices(sched::direction_names),
                   "The end of a region to schedule from, before allocation");
  flags.add_choice("--misched-postra-direction", direction_after_, choices(sched::direction_names),
                   "The same, after allocation");
  flags.add("--misched-topdown", top_down_, "Older spelling of -misched-prera-direction=topdown");
  flags.add("--misched-bottomup", bottom_up_, "Older spelling of -misched-prera-direction=bottomup");
  flags.add("--misched-cluster", options_.cluster, "Keep accesses to neighbouring memory together; on by default");
  flags.add("--misched-cyclicpath", options_.cyclic_path,
            "Allow for the overlap of a loop's iterations; on by default");
  flags.add("--misched-regpressure", options_.register_pressure, "Avoid running out of registers; on by default");
  flags.add("--misched-fusion", options_.fusion, "Keep pairs that the core fuses together; on by default");
  flags.add("--misched-seed", options_.seed, "Seed of -misched=shuffle");
  flags.add_choice("--misched-drop-dependence", dropped_, choices(sched::dependence_names),
                   "Plant a fault: ignore dependences of this kind");
}

/// As in llc, ruling out one end asks for both.
std::optional<Direction> SchedulingFlags::older_direction() const {
  if (top_down_ && bottom_up_)
    throw InputError(
        "give -misched-topdown or -misched-bottomup; for both ends, -misched-prera-direction=bidirectional");
  if (top_down_ || bottom_up_) return top_down_ ? Direction::TopDown : Direction::BottomUp;
  if (flags_.given("--misched-topdown") || flags_.given("--misched-bottomup")) return Direction::Bidirectional;
  return std::nullopt;
}

sched::Options SchedulingFlags::options() const {
  sched::Options options = options_;
  if (flags_.given("--misched-postra")) options.after_allocation = post_ra_;
  if (flags_.given("--enable-post-misched")) options.after_allocation = after_allocation_;
  options.strategy = *named<sched::StrategyKind>(sched::strategy_names, strategy_);
  options.direction_before = named<Direction>(sched::direction_names, direction_before_);
  options.direction_after = named<Direction>(sched::direction_names, direction_after_);
  options.dropped = named<sched::DependenceKind>(sched::dependence_names, dropped_);

  const std::optional<Direction> older = older_direction();
  if (!options.direction_before) options.direction_before = older;
  if ((top_down_ || bottom_up_) && options.direction_before != older)
    throw InputError("-misched-prera-direction contradicts -misched-topdown or -misched-bottomup; give only one");
  return options;
}

}  // namespace lockstep::cli
