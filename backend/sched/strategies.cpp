#include <algorithm>
#include <stdexcept>

#include "backend/sched/strategy.hpp"
#include "backend/support/random.hpp"

namespace lockstep::sched {
namespace {

using enum Criterion;

constexpr Direction both_ends[] = {Direction::Bidirectional};
constexpr Direction bottom_up[] = {Direction::BottomUp};
constexpr Direction each_end[] = {Direction::TopDown, Direction::BottomUp};

/// Avoids spills, then stalls, and then works at whichever of latency and resources limits the rest of the region.
class Converge : public Strategy {
 public:
  std::span<const Direction> directions() const override { return both_ends; }

  std::span<const Criterion> criteria(const Frontier& frontier) const override {
    // The source order finishes what it has begun, where the other criteria would begin more.
    static constexpr Criterion for_registers[] = {Fusion, Pressure, Stall, SourceOrder};
    static constexpr Criterion for_recurrence[] = {Fusion, Pressure, Stall, Cluster, CyclicPath, SourceOrder};
    static constexpr Criterion for_latency[] = {Fusion, Pressure, Stall, Cluster, Latency, Resource, SourceOrder};
    static constexpr Criterion for_resources[] = {Fusion, Pressure, Stall, Cluster, Resource, Latency, SourceOrder};
    if (frontier.is_short_of_registers()) return for_registers;
    if (frontier.graph().loop && frontier.graph().loop->overlaps) return for_recurrence;
    return frontier.is_latency_bound() ? for_latency : for_resources;
  }
};

/// The best of converging from the top, converging from the bottom, and leaving the region alone.
class BestOfThree final : public Converge {
 public:
  std::span<const Direction> directions() const override { return each_end; }
  bool is_cautious() const override { return true; }
};

/// Goes by the parallelism of the tree of values that ends in each instruction: its size over its depth.
class Parallelism final : public Strategy {
 public:
  explicit Parallelism(bool maximizes) : sign_(maximizes ? -1 : 1) {}

  std::span<const Direction> directions() const override { return bottom_up; }

  void enter(const Graph& graph) override {
    constexpr int scale = 100;
    // A value that is read twice counts towards its first reader.
    std::vector<int> sizes(graph.nodes.size(), 1);
    std::vector<bool> is_counted(graph.nodes.size());
    for (const Edge& edge : graph.edges) {
      if (!edge.carries_value || is_counted[edge.from]) continue;
      is_counted[edge.from] = true;
      sizes[edge.to] += sizes[edge.from];
    }
    scores_.clear();
    for (size_t node = 0; node < sizes.size(); ++node)
      scores_.push_back(sign_ * scale * sizes[node] / (graph.nodes[node].depth + 1));
  }

  std::span<const Criterion> criteria(const Frontier& /*frontier*/) const override {
    static constexpr Criterion list[] = {Preference, SourceOrder};
    return list;
  }
  int preference(NodeIndex node) override { return scores_[node]; }

 private:
  int sign_;
  std::vector<int> scores_;
};

/// Any legal order. It is for testing the dependences.
class Shuffle final : public Strategy {
 public:
  explicit Shuffle(uint64_t seed) : seed_(seed), random_(seed) {}

  std::span<const Direction> directions() const override { return both_ends; }
  void enter(const Graph& graph) override { random_ = Random(seed_, graph.nodes.front().instruction.index); }
  std::span<const Criterion> criteria(const Frontier& /*frontier*/) const override {
    static constexpr Criterion list[] = {Preference, SourceOrder};
    return list;
  }
  int preference(NodeIndex /*node*/) override { return random_.below(max_region_size * max_region_size); }

 private:
  uint64_t seed_;
  Random random_;
};

}  // namespace

std::unique_ptr<Strategy> make_strategy(StrategyKind kind, uint64_t seed) {
  switch (kind) {
    case StrategyKind::Default: return std::make_unique<BestOfThree>();
    case StrategyKind::Converge: return std::make_unique<Converge>();
    case StrategyKind::IlpMax: return std::make_unique<Parallelism>(true);
    case StrategyKind::IlpMin: return std::make_unique<Parallelism>(false);
    case StrategyKind::Shuffle: return std::make_unique<Shuffle>(seed);
  }
  throw std::logic_error("no such strategy");
}

}  // namespace lockstep::sched
