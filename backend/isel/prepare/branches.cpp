// A switch becomes a binary search over clusters, each a run of values with one target or a dense jump table.

#include <algorithm>

#include "backend/isel/prepare/rewriter.hpp"

namespace lockstep::isel {
namespace {

using ir::Predicate;

constexpr size_t fewest_table_runs = 4;
constexpr uint64_t most_table_entries_for_a_run = 10;
constexpr size_t longest_linear_search = 3;

/// A narrow value is most often a character or a code, which is loaded with zeros above it.
bool is_ordered_as_signed(unsigned width) { return width > 16; }

bool is_unreachable(const Rewriter& rewriter, ir::BlockId block) {
  const std::vector<ir::InstructionId>& code = rewriter.function()[block].instructions;
  return code.size() == 1 && rewriter.function()[code.front()].opcode == ir::Opcode::Unreachable;
}

/// The values from `low` to `high`.
struct Run {
  ir::WideInt low;
  ir::WideInt high;
  ir::BlockId target;
};

/// One run is compared with; more make a table.
using Cluster = std::span<const Run>;

uint64_t distance(const ir::WideInt& low, const ir::WideInt& high) { return (high - low).at_most(UINT64_MAX); }

std::vector<Run> sorted_runs(const Rewriter& rewriter) {
  std::vector<Run> cases;
  for (size_t index = 2; index < rewriter.operands.size(); index += 2) {
    const ir::WideInt value = rewriter.module().bits(rewriter.operands[index].constant());
    cases.push_back({value, value, rewriter.operands[index + 1].block()});
  }
  std::ranges::sort(cases, [](const Run& left, const Run& right) {
    return is_ordered_as_signed(left.low.width()) ? left.low.slt(right.low) : left.low.ult(right.low);
  });
  std::vector<Run> runs;
  for (const Run& next : cases) {
    if (!runs.empty() && runs.back().target == next.target && distance(runs.back().high, next.low) == 1) {
      runs.back().high = next.high;
    } else {
      runs.push_back(next);
    }
  }
  return runs;
}

// Splitting a sparse stretch at its widest gap would be quadratic on evenly spread values, so this is greedy.
std::vector<Cluster> form_clusters(Cluster runs) {
  std::vector<Cluster> clusters;
  while (!runs.empty()) {
    size_t count = 1;
    while (count < runs.size() && distance(runs.front().low, runs[count].high) <
                                      most_table_entries_for_a_run * std::max(count, fewest_table_runs)) {
      ++count;
    }
    clusters.push_back(runs.first(count < fewest_table_runs ? 1 : count));
    runs = runs.subspan(clusters.back().size());
  }
  return clusters;
}

class SwitchExpander {
 public:
  explicit SwitchExpander(Rewriter& rewriter)
      : rewriter_(rewriter), value_(rewriter.operands[0]), otherwise_(rewriter.operands[1].block()) {}

  void search(std::span<const Cluster> clusters) {
    if (clusters.size() > longest_linear_search) {
      const size_t half = clusters.size() / 2;
      const ir::BlockId lower = rewriter_.add_block();
      const ir::BlockId upper = rewriter_.add_block();
      const Predicate below = is_ordered_as_signed(rewriter_.width(value_)) ? Predicate::Slt : Predicate::Ult;
      rewriter_.branch(rewriter_.compare(below, value_, constant(clusters[half].front().low)), lower, upper);
      rewriter_.set_block(lower);
      search(clusters.first(half));
      rewriter_.set_block(upper);
      search(clusters.subspan(half));
      return;
    }
    if (clusters.empty()) rewriter_.branch(otherwise_);
    for (const Cluster& cluster : clusters) {
      const bool is_last = &cluster == &clusters.back();
      const ir::BlockId miss = is_last ? otherwise_ : rewriter_.add_block();
      test(cluster, miss);
      if (!is_last) rewriter_.set_block(miss);
    }
  }

 private:
  ir::Value constant(const ir::WideInt& bits) const {
    return rewriter_.module().number(rewriter_.type_of(value_), bits);
  }

  void test(Cluster cluster, ir::BlockId miss) {
    const ir::WideInt& low = cluster.front().low;
    const ir::WideInt& high = cluster.back().high;
    const bool cannot_miss = (high - low).is_all_ones() || (miss == otherwise_ && is_unreachable(rewriter_, miss));
    if (cannot_miss && cluster.size() == 1) return rewriter_.branch(cluster.front().target);
    if (low == high) {
      rewriter_.branch(rewriter_.compare(Predicate::Eq, value_, constant(low)), cluster.front().target, miss);
      return;
    }
    const ir::Value index = low.is_zero() ? value_ : rewriter_.binary(ir::Opcode::Sub, value_, constant(low));
    if (!cannot_miss) {
      const ir::BlockId hit = cluster.size() == 1 ? cluster.front().target : rewriter_.add_block();
      rewriter_.branch(rewriter_.compare(Predicate::Ule, index, constant(high - low)), hit, miss);
      if (cluster.size() == 1) return;
      rewriter_.set_block(hit);
    }
    jump_through_table(cluster, rewriter_.resize(index, ir::type::i64, ir::Opcode::ZExt));
  }

  void jump_through_table(Cluster cluster, ir::Value index) {
    std::vector<ir::Value> cases;
    const auto fill_to = [&](uint64_t end, ir::BlockId target) {
      while (cases.size() / 2 < end)
        cases.insert(cases.end(), {rewriter_.integer(ir::type::i64, cases.size() / 2), target});
    };
    for (const Run& run : cluster) {
      fill_to(distance(cluster.front().low, run.low), otherwise_);
      fill_to(distance(cluster.front().low, run.high) + 1, run.target);
    }
    const ir::BlockId impossible = rewriter_.add_block();
    rewriter_.switch_on(index, impossible, cases);
    rewriter_.set_block(impossible);
    rewriter_.append({.opcode = ir::Opcode::Unreachable}, {});
  }

  Rewriter& rewriter_;
  ir::Value value_;
  ir::BlockId otherwise_;
};

bool is_jump_table(const Rewriter& rewriter) {
  const std::vector<ir::Value>& operands = rewriter.operands;
  if (operands.size() == 2 || rewriter.type_of(operands[0]) != ir::type::i64 ||
      !is_unreachable(rewriter, operands[1].block()))
    return false;
  for (size_t index = 2; index < operands.size(); index += 2) {
    if (rewriter.module().signed_value(operands[index]) != static_cast<int64_t>(index / 2 - 1)) return false;
  }
  return true;
}

}  // namespace

Expansion expand_switch(Rewriter& rewriter) {
  if (is_jump_table(rewriter)) return {};
  const std::vector<Run> runs = sorted_runs(rewriter);
  SwitchExpander(rewriter).search(form_clusters(runs));
  return ir::Value();
}

ir::Value expand_indirect_branch(Rewriter& rewriter) {
  for (const ir::Value destination : std::span(rewriter.operands).subspan(1)) {
    const ir::Value address =
        rewriter.module().constants.block_address(rewriter.function().global, destination.block());
    const ir::BlockId miss = rewriter.add_block();
    rewriter.branch(rewriter.compare(Predicate::Eq, rewriter.operands[0], address), destination.block(), miss);
    rewriter.set_block(miss);
  }
  rewriter.append({.opcode = ir::Opcode::Unreachable}, {});
  return {};
}

}  // namespace lockstep::isel
