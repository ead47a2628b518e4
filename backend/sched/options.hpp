#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lockstep::sched {

// Each list of names is in the order of its enumerators, and spells them as the flags do.

enum class StrategyKind : uint8_t { Default, Converge, IlpMax, IlpMin, Shuffle };
inline constexpr std::array<std::string_view, 5> strategy_names = {"default", "converge", "ilpmax", "ilpmin",
                                                                   "shuffle"};

enum class Direction : uint8_t { TopDown, BottomUp, Bidirectional };
inline constexpr std::array<std::string_view, 3> direction_names = {"topdown", "bottomup", "bidirectional"};

/// `Flags` is any dependence through an implicit register. `Order` keeps what ends a region at its end.
enum class DependenceKind : uint8_t { True, Anti, Output, Flags, Memory, Order };
inline constexpr std::array<std::string_view, 6> dependence_names = {"true",  "anti",   "output",
                                                                     "flags", "memory", "order"};

class Observer;

struct Options {
  bool before_allocation = true;
  /// By default, the model's PostRAScheduler.
  std::optional<bool> after_allocation;
  StrategyKind strategy = StrategyKind::Default;
  /// By default, the strategy's own.
  std::optional<Direction> direction_before;
  std::optional<Direction> direction_after;
  bool cluster = true;
  bool cyclic_path = true;
  bool register_pressure = true;
  bool fusion = true;
  /// Of the shuffle.
  uint64_t seed = 0;
  /// The feature set that chooses the fusions; by default, the processor's.
  std::optional<uint64_t> features;
  /// A planted fault, to show that it is caught: dependences of this kind are left out.
  std::optional<DependenceKind> dropped;
  Observer* observer = nullptr;
};

/// The flags of llc that give these options, each after a space.
std::string describe_flags(const Options& options);

}  // namespace lockstep::sched
