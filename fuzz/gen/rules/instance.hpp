#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "backend/support/random.hpp"
#include "backend/tables/generic_opcodes.hpp"
#include "backend/tables/target_tables.hpp"
#include "fuzz/gen/values.hpp"

namespace lockstep::fuzz::gen {

using tables::Generic;

/// A node of a rule's source pattern, with all that the pattern leaves open filled in but the values of its leaves.
struct Term {
  /// Nothing for a leaf, which is any value of the type.
  std::optional<Generic> operation;
  Type type;
  /// The terms that compute its operands. Two operands that must be equal have one term.
  std::vector<size_t> inputs;
  /// The numbers written in the node itself: a constant's value, a predicate, a lane.
  std::vector<int64_t> immediates;
  /// How much memory it accesses, or zero.
  unsigned bytes = 0;
  /// What a leaf must be, or what a load must read.
  std::optional<__uint128_t> value;
  /// Something outside the pattern uses its value too.
  bool is_shared = false;
};

/// The root is the first.
using Instance = std::vector<Term>;

/// Nothing if the rule has a node that is no generic operation, or if no immediates were found that it accepts.
/// `values` is empty, or has one for each row of the pattern: of a leaf, of an immediate, or what a load reads.
std::optional<Instance> instantiate(const tables::TargetTables& tables, tables::RuleId rule, Random& random,
                                    std::span<const __uint128_t> values = {});

/// Changes one thing, so that the rule may just fail to apply: a constant, an operation, the order of two operands, or
/// the number of uses of a node.
void spoil(Instance& instance, Random& random);

}  // namespace lockstep::fuzz::gen
