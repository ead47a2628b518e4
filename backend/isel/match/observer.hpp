#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "backend/isel/match/graph.hpp"
#include "backend/tables/selection.hpp"

namespace lockstep::isel {

/// One question that a selector put to its table, and the answer.
struct Selection {
  tables::Selector selector = tables::Selector::GlobalISel;
  Graph graph;
  /// False if no rule matched.
  tables::RuleId rule;
  /// The identity of each captured operand.
  std::vector<uint32_t> captures;
  /// The index of the IR instruction that the root came from, if the selector knows one.
  std::optional<uint32_t> origin;
};

class SelectionObserver {
 public:
  virtual ~SelectionObserver() = default;

  /// How many levels of nodes it wants to see, the root being the first. Zero to skip the selection.
  virtual unsigned depth(tables::Opcode root) const = 0;
  virtual void observe(const Selection& selection) = 0;
};

struct MatchOptions {
  tables::MatchLayout layout = tables::MatchLayout::Nested;
  tables::FeatureSet features = ~tables::FeatureSet{0};
  SelectionObserver* observer = nullptr;
};

}  // namespace lockstep::isel
