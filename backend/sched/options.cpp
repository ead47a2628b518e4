#include "backend/sched/options.hpp"

#include <fmt/core.h>

namespace lockstep::sched {

std::string describe_flags(const Options& options) {
  std::string flags;
  const auto add = [&](std::string_view name, auto value) { flags += fmt::format(" -{}={}", name, value); };
  const auto add_choice = [&](std::string_view name, auto choice, const auto& names) {
    if (choice) add(name, names[static_cast<size_t>(*choice)]);
  };
  if (!options.before_allocation) add("enable-misched", false);
  if (options.after_allocation) add("enable-post-misched", *options.after_allocation);
  if (options.strategy != StrategyKind::Default) add_choice("misched", &options.strategy, strategy_names);
  add_choice("misched-prera-direction", options.direction_before, direction_names);
  add_choice("misched-postra-direction", options.direction_after, direction_names);
  if (!options.cluster) add("misched-cluster", false);
  if (!options.cyclic_path) add("misched-cyclicpath", false);
  if (!options.register_pressure) add("misched-regpressure", false);
  if (!options.fusion) add("misched-fusion", false);
  if (options.seed != 0) add("misched-seed", options.seed);
  add_choice("misched-drop-dependence", options.dropped, dependence_names);
  return flags;
}

}  // namespace lockstep::sched
