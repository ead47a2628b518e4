#include "fuzz/outside/steering.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace lockstep::fuzz {
namespace {

/// Wrong code costs little, but it hides any other bug in its program.
constexpr uint64_t wrong_code_cost = 2;
constexpr uint64_t crash_cost = 50;
constexpr uint64_t hang_cost = 500;
constexpr uint64_t least_failures = 2;
/// One in so many times a failure's cost goes through, which keeps the rate measured.
constexpr uint64_t probe_spacing = 4;

}  // namespace

Steering::Steering(std::span<const reports::Finding> causes, const Compiler& compiler, const SharedArray<Odds>& odds) {
  const std::string prefix = fmt::format("{}: ", compiler.family());
  for (const reports::Finding& cause : causes) {
    const uint64_t cost = is_wrong_code(cause.kind) ? wrong_code_cost : cause.kind == "hang" ? hang_cost : crash_cost;
    for (const std::string& text : cause.patterns) {
      std::optional<Pattern> pattern = text.starts_with(prefix) ? parse_pattern(text) : std::nullopt;
      if (!pattern) continue;
      hazards_.push_back(
          {std::move(*pattern), cost, odds[std::hash<std::string>()(compiler.command + text) % odds.size()]});
    }
  }
}

bool Steering::avoids(const Shape& shape) {
  for (const auto& [pattern, cost, odds] : hazards_) {
    const bool is_wasteful = odds.failed >= least_failures && odds.failed * cost > odds.tried;
    if (is_wasteful && shape.contains(pattern.shape) && ++odds.avoided % (probe_spacing * cost) != 0) return true;
  }
  return false;
}

bool Steering::expects(const Shape& shape, std::string_view context) const {
  return std::ranges::any_of(hazards_, [&](const Hazard& hazard) {
    return hazard.pattern.context == context && shape.contains(hazard.pattern.shape);
  });
}

void Steering::record(const Shape& shape, std::string_view context) {
  for (const Hazard& hazard : hazards_) {
    if (!shape.contains(hazard.pattern.shape)) continue;
    ++hazard.odds.tried;
    hazard.odds.failed += context == hazard.pattern.context ? 1 : 0;
  }
}

}  // namespace lockstep::fuzz
